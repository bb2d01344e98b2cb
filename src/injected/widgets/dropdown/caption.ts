// A dropdown without a label may display a caption, such as "Milestone", and its value outside the control.

import { isSameName, normalizeWhitespace } from '../../../shared/text.ts';
import { getVisibleLines, getVisibleText } from '../../dom/text.ts';
import { containsElement, getReferencedElements, queryAll } from '../../dom/tree.ts';
import { getFieldLabels, hasVisibleLabel } from '../../read/field-labels.ts';
import { getFieldWrappers } from '../../read/form-items.ts';
import { LIBRARY_LIST_SELECTOR, LIBRARY_OPTION_SELECTOR } from '../../read/select-libraries.ts';
import { FLAT_OPTION_SELECTOR } from './options.ts';

const LIST_SELECTOR = `[role=listbox],[role=menu],${LIBRARY_LIST_SELECTOR}`;
// Element Plus renders the selected value in the placeholder element.
export const PLACEHOLDER_SELECTOR = '[class*=placeholder i]:not([class*=selected-item]:not([class*=transparent]))';
const MAX_PLACEHOLDER_DEPTH = 6;

/** A caption that is a placeholder disappears with the first selection, but later steps still use it as the name. */
const initialCaptions = new WeakMap<Element, string>();
/** The option labels of lists that are in the DOM only while open. */
const renderedOptionLabels = new WeakMap<Element, string[]>();

export function recordOptionLabels(control: Element, labels: string[]): void {
  renderedOptionLabels.set(control, labels);
}

/** Returns the text that a `control` without a visible label displays, or first displayed, if that is not one of its options. */
export function getCaption(control: Element): string | undefined {
  return initialCaptions.get(control) ?? readAndRecordCaption(control);
}

/** Returns the result of `getCaption`, and whether a `control` without a label displays that caption at present. */
export function getCaptionState(control: Element): { caption?: string; isDisplayed: boolean } {
  if (control.matches('input') || getFieldLabels(control).length > 0)
    return { caption: getCaption(control), isDisplayed: false };
  const currentCaption = readAndRecordCaption(control);
  const caption = initialCaptions.get(control);
  return { caption, isDisplayed: caption !== undefined && caption === currentCaption };
}

function readAndRecordCaption(control: Element): string | undefined {
  const caption = readCaption(control);
  if (caption && !initialCaptions.has(control)) initialCaptions.set(control, caption);
  return caption;
}

/**
 * Returns the selected labels of a control that displays only its caption: the options that are named beside it, else
 * those that ARIA marks as selected. Undefined if its options are unknown, so that the caption may be a value.
 */
export function getValuesOutsideControl(control: Element): string[] | undefined {
  const labels = getOptionLabels(control);
  if (labels.length === 0) return undefined;
  const lists = getLists(control);
  const labelSet = new Set(labels);
  const displayedLabels = queryAll('*', getFieldWrappers(control).at(-1))
    .filter((element) => ![control, ...lists].some((part) => containsElement(part, element)))
    .filter((element) => labelSet.has(normalizeWhitespace(element.textContent)))
    .map((element) => getVisibleText(element))
    .filter(Boolean);
  if (displayedLabels.length > 0) return [...new Set(displayedLabels)];
  return getOptionElements(control)
    .filter((option) => (option.ariaChecked ?? option.ariaSelected) === 'true')
    .map((option) => normalizeWhitespace(option.textContent));
}

function readCaption(control: Element): string | undefined {
  if (hasVisibleLabel(control)) return undefined;
  if (control.matches('input')) return readDrawnPlaceholder(control);
  const [firstLine, ...otherLines] = getVisibleLines(control, LIST_SELECTOR);
  // A filter displays its name before its value, as in "State: Active".
  const [, prefix] = /^([^:\d]+):(?: |$)/.exec(firstLine ?? '') ?? [];
  if (prefix) return prefix;
  const text = firstLine?.replace(/[^\p{L}\p{N})]+$/u, '');
  // A number indicates a summary of the value, such as "2 selected".
  if (!text || otherLines.length > 0 || /\d/.test(text)) return undefined;
  const isValue = (label: string): boolean =>
    isSameName(label, text) || label.startsWith(`${text} (`) || text.split(/\s*[(),:;]\s*/).includes(label);
  return getOptionLabels(control).some(isValue) ? undefined : text;
}

/** A searchable select draws its placeholder beside its input. */
function readDrawnPlaceholder(input: Element): string | undefined {
  const placeholders = queryAll(PLACEHOLDER_SELECTOR, getFieldWrappers(input).slice(0, MAX_PLACEHOLDER_DEPTH).at(-1));
  return placeholders.map((placeholder) => getVisibleText(placeholder)).find(Boolean);
}

function getLists(control: Element): Element[] {
  return [control, ...['aria-controls', 'aria-owns'].flatMap((name) => getReferencedElements(control, name))];
}

export function getOptionElements(control: Element): Element[] {
  return [
    ...new Set(
      getLists(control).flatMap((list) => queryAll(`${FLAT_OPTION_SELECTOR},${LIBRARY_OPTION_SELECTOR}`, list)),
    ),
  ];
}

function getOptionLabels(control: Element): string[] {
  const labels = getOptionElements(control).map((option) => normalizeWhitespace(option.textContent));
  return [...labels, ...(renderedOptionLabels.get(control) ?? [])].filter(Boolean);
}
