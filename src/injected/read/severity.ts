// Classifies a message as an error or a success by its markup.
import { getVisibleText } from '../dom/text.ts';
import { getAncestors, queryAll } from '../dom/tree.ts';

/** `danger` is a color, with which libraries style both errors and warnings about destructive actions. */
export type Severity = 'error' | 'danger' | 'success';

const SEVERITY_WORDS: Record<Severity, string[]> = {
  // `errornote`: Django.
  error: ['error', 'errors', 'errornote', 'failure', 'failed'],
  // Bootstrap and Bulma, Fomantic UI and Quasar, shadcn/ui, Polaris.
  danger: ['danger', 'negative', 'destructive', 'critical'],
  // `positive`: Fomantic UI and Quasar.
  success: ['success', 'positive'],
};
/** Sonner, our annotations, Chakra UI, shadcn/ui, MUI, and web components such as Shoelace and Ionic. */
const SEVERITY_ATTRIBUTES = [
  'data-type',
  'data-ai-state',
  'data-status',
  'data-variant',
  'data-severity',
  'variant',
  'color',
];
/** The list of a rejected form's errors: Rails, the GOV.UK Design System and ASP.NET. */
export const ERROR_SUMMARY_SELECTOR =
  '#error_explanation,#errorExplanation,.error-summary,.govuk-error-summary,.validation-summary-errors';
/** Class names that mention a severity without asserting it. Angular sets `ng-invalid` on untouched fields. */
const NEUTRAL_CLASS_PATTERN = /[:[]|^(ng|no|not|without|hide)[-_]|boundary/i;
const ERROR_WORDING_PATTERN =
  /error|exception|wrong|fail|crash|unable|\b(can)?not\b|n['’]t\b|sorry|oops|invalid|incorrect|denied|forbidden|expired|already|taken|required|must|too (long|short|many|large)|try again/i;
const CONTROL_SELECTOR = 'a,button,input,select,textarea,[role=button],svg';
/** A toast's live region is often nested in the element that has the severity class. */
const MAX_WRAPPER_DEPTH = 2;

const CANDIDATE_SELECTOR = [
  ERROR_SUMMARY_SELECTOR,
  ...Object.values(SEVERITY_WORDS).flatMap((words) => words.map((word) => `[class*=${word} i]`)),
  ...SEVERITY_ATTRIBUTES.map((attribute) => `[${attribute}]`),
].join();

/** Returns the lowercase words of the class names of `element`, such as `mui`, `alert`, `color` and `error`. */
function listClassWords(element: Element): string[] {
  return [...element.classList]
    .filter((className) => !NEUTRAL_CLASS_PATTERN.test(className))
    .flatMap((className) => className.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/))
    .map((word) => word.toLowerCase());
}

export function getSeverity(element: Element): Severity | undefined {
  if (element.matches(ERROR_SUMMARY_SELECTOR)) return 'error';
  const words = [
    ...listClassWords(element),
    ...SEVERITY_ATTRIBUTES.flatMap((attribute) => element.getAttribute(attribute)?.split(' ') ?? []),
  ];
  return (Object.keys(SEVERITY_WORDS) as Severity[]).find((severity) =>
    SEVERITY_WORDS[severity].some((word) => words.includes(word)),
  );
}

/** Returns the elements in or around the toast `region` whose severity applies to a whole message. */
export function findClassifiedMessages(region: Element): Element[] {
  const wrappers = getAncestors(region)
    .slice(1, 1 + MAX_WRAPPER_DEPTH)
    .filter((wrapper) => !wrapper.matches('body,html') && wrapper.textContent.length <= region.textContent.length + 20);
  const isWholeLine = (element: Element): boolean =>
    getComputedStyle(element).display !== 'inline' ||
    getVisibleText(element) === getVisibleText(element.parentElement ?? element, CONTROL_SELECTOR);
  const descendants = [...region.querySelectorAll(CANDIDATE_SELECTOR)].filter(
    (element) => !element.closest(CONTROL_SELECTOR) && isWholeLine(element),
  );
  return [...wrappers, region, ...descendants].filter(getSeverity);
}

/**
 * Returns the error messages of the document, inside toasts or not. A red badge or a `failed` status is not a message, so
 * outside a form or alert only the word `error` counts. `invalid-feedback` is Bootstrap's field message.
 */
export function findErrorElements(): Element[] {
  const isErrorMessage = (element: Element): boolean => {
    const severity = getSeverity(element);
    // Libraries also announce a success with `role=alert`, so an alert without a severity must read as an error.
    if (!severity)
      return (
        element.matches('.invalid-feedback') ||
        (element.matches('[role=alert]') && hasErrorWording(element.textContent))
      );
    return (
      severity !== 'success' &&
      (element.closest(`form,[role=alert],${ERROR_SUMMARY_SELECTOR}`) !== null ||
        listClassWords(element).includes('error'))
    );
  };
  return queryAll(`${CANDIDATE_SELECTOR},.invalid-feedback,[role=alert]`).filter(
    (element) =>
      !element.matches(`${CONTROL_SELECTOR},[class*=badge i]`) &&
      !element.closest('tr,[role=row]') &&
      isErrorMessage(element),
  );
}

/** True if `text` has the wording of an English error message. Only supporting evidence, never the sole one. */
export function hasErrorWording(text: string): boolean {
  return ERROR_WORDING_PATTERN.test(text);
}
