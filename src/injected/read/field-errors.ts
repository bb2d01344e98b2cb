import { getVisibleText } from '../dom/text.ts';
import { getReferencedElements } from '../dom/tree.ts';
import { getFieldWrappers } from './form-items.ts';
import { getNativeLabels } from './labels.ts';

export const INVALID_FIELD_SELECTOR =
  '[aria-invalid=true],:is([data-ai-field],[data-ai-role=field])[data-ai-state*=error]';

const LIBRARY_MESSAGE_SELECTORS = { 'Bootstrap 3': '.has-error > .help-block', 'Fomantic UI': '.ui.prompt.label' };
const ERROR_MESSAGE_SELECTOR = `[role=alert],[data-ai-feedback],[class*=error i],[class*=invalid i],${Object.values(LIBRARY_MESSAGE_SELECTORS)}`;
/** Matches every element for which `hasInvalidStyle` can be true. */
export const INVALID_STYLE_SELECTOR = '[class*=error i],[class*=invalid i],[data-invalid]';
/** Matches `error`, `is-invalid`, `has-error` and Rails's `field_with_errors`. Angular's `ng-invalid` precedes any input. */
const INVALID_CLASS_PATTERN = /^(?!(ng|no|not|without|hide)[-_])([\w-]*[-_])?(errors?|invalid)$/i;
const FIELD_CONTROL_SELECTOR = 'input:not([type=hidden]),select,textarea,[role=combobox],[role=textbox]';

/**
 * Fields that failed native constraint validation. An empty required field counts as invalid only after validation
 * runs.
 */
export const nativelyInvalidFields = new WeakSet<Element>();

/**
 * Returns the error message of `field`: an empty string if it is invalid without a message, undefined if it is valid.
 */
export function getFieldError(field: Element): string | undefined {
  const wrappers = getFieldWrappers(field);
  const isMarkedInvalid =
    wrappers.some((wrapper) => wrapper.matches(INVALID_FIELD_SELECTOR) || hasInvalidStyle(wrapper)) ||
    wrappers[1]?.querySelector(INVALID_FIELD_SELECTOR) ||
    getNativeLabels(field).some((label) => hasInvalidStyle(label) && getVisibleText(label) !== '');
  const { validity, validationMessage } = field as HTMLInputElement;
  const isNativelyInvalid =
    validity?.valid === false && (nativelyInvalidFields.has(field) || field.matches(':user-invalid'));
  if (!isMarkedInvalid && !isNativelyInvalid) return undefined;
  return findErrorMessage(field, wrappers) || (validity?.valid === false ? validationMessage : '');
}

export function hasInvalidStyle(element: Element): boolean {
  // Shoelace sets `data-invalid` before any input, and `data-user-invalid` after it.
  const invalidAttribute = element.localName.startsWith('sl-') ? 'data-user-invalid' : 'data-invalid';
  return (
    (element.getAttribute(invalidAttribute) ?? 'false') !== 'false' ||
    [...element.classList].some((className) => INVALID_CLASS_PATTERN.test(className))
  );
}

/** True if `message` describes one field, by reference or by sharing its wrapper, and not the outcome of an action. */
export function isFieldMessage(message: Element): boolean {
  const container = message.closest('form,fieldset,dialog,[role=dialog]') ?? message.parentElement;
  return [...(container?.querySelectorAll(FIELD_CONTROL_SELECTOR) ?? [])].some((field) =>
    [
      ...getReferencedElements(field, 'aria-describedby'),
      ...getReferencedElements(field, 'aria-errormessage'),
      ...getFieldWrappers(field).filter((wrapper) => !wrapper.querySelector('button:not([type=button]),[type=submit]')),
    ].some((element) => element.contains(message)),
  );
}

function findErrorMessage(field: Element, wrappers: Element[]): string {
  const describedByElements = getReferencedElements(field, 'aria-describedby');
  const nearbyMessages = [...(wrappers.at(-1)?.querySelectorAll(ERROR_MESSAGE_SELECTOR) ?? [])].filter(
    (message) =>
      !message.contains(field) &&
      !message.closest('label,legend') &&
      !field.contains(message) &&
      !describedByElements.includes(message),
  );
  const joinTexts = (elements: Element[]): string =>
    [...new Set(elements.map((element) => getVisibleText(element)))].join(' ').trim();
  // `aria-describedby` also references hints, and the placeholder of an empty widget.
  const descriptions = describedByElements.filter((element) => !element.matches('[id*=placeholder i]'));
  const isErrorMessage = (element: Element): boolean =>
    element.matches(`${ERROR_MESSAGE_SELECTOR},[id*=error i]`) ||
    element.querySelector(ERROR_MESSAGE_SELECTOR) !== null;
  const errorMessageElements = getReferencedElements(field, 'aria-errormessage');
  return (
    joinTexts(errorMessageElements) ||
    joinTexts(descriptions.filter(isErrorMessage)) ||
    [joinTexts(descriptions), joinTexts(nearbyMessages)].join(' ').trim()
  );
}
