// Elements that act as a select without the role: a labelled button that opens a dialog, or a styled box.
import { getVisibleLines } from '../dom/text.ts';
import { findClosest, getReferencedElements } from '../dom/tree.ts';
import { CONTROL_SELECTOR } from './form-items.ts';
import { findExplicitLabel, getNativeLabels } from './labels.ts';

const LABEL_SELECTOR = ':is(label,[class*=label i])';
const SELECT_CLASS_PATTERN = /(^|[-_]|[a-z](?=[SD]))([sS]elect|[dD]rop-?[dD]own|[cC]ombo)([-_]?[bB]ox)?$/;
const OTHER_WIDGET_SELECTOR = `${CONTROL_SELECTOR},[aria-haspopup=listbox],[contenteditable],[role=radio],[role=spinbutton]`;
const ARROW_SELECTOR =
  ':is([class*=caret i],[class*=chevron i],[class*=arrow i]):is([class*=down i],[class*=select i],[class$=caret],[class$=chevron],[class=arrow])';

export const SELECT_TRIGGER_SELECTOR = `[aria-haspopup]:not([aria-haspopup=false],input,select,textarea),label + :is(div,span,button),[class*=label i] + :is(div,span,button):is([class*=select i],[class*=dropdown i])`;

/** Returns true if `element`, which matches `SELECT_TRIGGER_SELECTOR`, has a label and displays a value. */
export function isSelectTrigger(element: Element): boolean {
  if (element.matches(OTHER_WIDGET_SELECTOR) || element.querySelector(OTHER_WIDGET_SELECTOR)) return false;
  const hasOwnLabel =
    getNativeLabels(element).length > 0 ||
    findExplicitLabel(element) !== undefined ||
    getReferencedElements(element, 'aria-labelledby').some((label) => label.matches('label')) ||
    // A menu button with such a name, as in "Account: Kim", offers commands.
    (element.ariaHasPopup === 'dialog' && findNameBeforeValue(element) !== undefined);
  if (element.matches('[aria-haspopup]') && hasOwnLabel) return true;
  const isStyledAsSelect =
    hasSelectAppearance(element) &&
    (element.matches('button,[tabindex],:has(> :is(button,[tabindex]))') ||
      getComputedStyle(element.firstElementChild ?? element).cursor === 'pointer');
  return isStyledAsSelect && !findClosest(element, 'label') && (hasOwnLabel || hasAdjacentLabel(element));
}

function hasSelectAppearance(element: Element): boolean {
  return (
    [...element.classList].some((className) => SELECT_CLASS_PATTERN.test(className)) ||
    /[▾▼⌄˅]/.test(element.textContent) ||
    element.querySelector(ARROW_SELECTOR) !== null
  );
}

/** Returns true if a label that belongs to no other control directly precedes `element`. */
export function hasAdjacentLabel({ previousElementSibling: label }: Element): boolean {
  return Boolean(
    label?.matches(LABEL_SELECTOR) && /\p{L}/u.test(label.textContent) && !(label as HTMLLabelElement).control,
  );
}

/** Returns "Fruit" for a popup trigger that has the `aria-label` "Fruit, Apple" and displays "Apple". */
export function findNameBeforeValue(element: Element): string | undefined {
  const name = element.matches('[aria-haspopup]:not(input)') ? (element.ariaLabel ?? '') : '';
  const separators = [...name.matchAll(/[,:] /g)];
  const lines = separators.length > 0 ? getVisibleLines(element.closest('label') ?? element) : [];
  const separator = separators.find(({ index }) => lines.includes(name.slice(index + 2)));
  return separator && name.slice(0, separator.index);
}
