// Reads a closed dropdown: its text, its chips and their remove buttons.

import { isSameName, normalizeWhitespace } from '../../../shared/text.ts';
import { getVisibleLines, getVisibleText } from '../../dom/text.ts';
import { containsElement, filterOutermostElements, getAncestors, queryAll } from '../../dom/tree.ts';
import { getVisibility, isVisible } from '../../dom/visibility.ts';
import { getFieldLabels } from '../../read/field-labels.ts';
import { getFieldWrappers } from '../../read/form-items.ts';
import { getLayoutLabels } from '../../read/inferred-labels.ts';
import { LIBRARY_LIST_SELECTOR, LIBRARY_PLACEHOLDER_SELECTOR } from '../../read/select-libraries.ts';
import { getCaptionState, getValuesOutsideControl, PLACEHOLDER_SELECTOR } from './caption.ts';

const REMOVE_BUTTON_SELECTOR = ['remove', 'delete', 'deselect', 'clear', 'close']
  .flatMap((word) => [`[aria-label*=${word} i]`, `[class*=${word} i]`, `[title^=${word} i]`])
  .join();
const LIST_SELECTOR = `[role=listbox],[role=menu],[role=option],${LIBRARY_LIST_SELECTOR}`;
const NON_VALUE_SELECTOR = `${LIST_SELECTOR},label,legend,[aria-live],[role=alert],${PLACEHOLDER_SELECTOR},${LIBRARY_PLACEHOLDER_SELECTOR},[data-placeholder]:not([data-placeholder=false]),[class*=helper i]`;
const PROMPT_PATTERN =
  /^(please )?(select|choose|pick)( (an?|one|your)\b.*|\b.*(…|\.{3}))$|^(choose|please select)$|^--/i;
const DECORATION_PATTERN = /^[\s×✕✖▾▼▲▴⌄˅↓✓✔]+|[\s×✕✖▾▼▲▴⌄˅↓✓✔]+$/g;
const MAX_CONTAINER_DEPTH = 5;

export interface Chip {
  label: string;
  removeButton: Element;
}

/**
 * Returns the visual boundary of the field. Libraries render a bordered container around a borderless input and its
 * value.
 */
export function getFieldContainer(control: Element): Element {
  // A visually hidden button is displayed by the label around it.
  if (!(control instanceof HTMLInputElement))
    return (control.matches('label button') && !isVisible(control) && control.closest('label')) || control;
  const wrappers = getFieldWrappers(control)
    .slice(0, MAX_CONTAINER_DEPTH)
    .filter((wrapper) => !wrapper.matches('label') && !wrapper.querySelector('label'));
  return wrappers.find(hasBorder) ?? wrappers.at(-1) ?? control;
}

/** Also finds chips outside the field's container. */
export function getChips(control: Element): Chip[] {
  return findRemoveButtons(control).flatMap((removeButton) => {
    const chip = getAncestors(removeButton).find(
      (element) => containsElement(element, control) || getChipLabel(element, removeButton),
    );
    if (!chip || containsElement(chip, control)) return [];
    const label = getChipLabel(chip, removeButton);
    const isNamed =
      chip !== removeButton || (removeButton.ariaLabel !== label && removeButton.ariaLabel?.includes(label));
    return isNamed && !chip.querySelector('label') ? [{ label, removeButton }] : [];
  });
}

export function findClearButton(control: Element): Element | undefined {
  const chipRemoveButtons = getChips(control).map(({ removeButton }) => removeButton);
  return findRemoveButtons(control).find((removeButton) => !chipRemoveButtons.includes(removeButton));
}

/** Returns the displayed labels: the chips, else the input's value, else the container's text. */
export function getDisplayedValues(control: Element): string[] {
  const chips = getChips(control).map(({ label }) => label);
  if (chips.length > 0)
    return [
      ...new Set([...chips, ...getVisibleLines(getFieldContainer(control), LIST_SELECTOR).filter(parseOverflowCount)]),
    ];
  if (control instanceof HTMLInputElement && control.value) return [normalizeWhitespace(control.value)];
  if (control.matches('[data-placeholder=""],[data-placeholder=true]')) return [];
  const { caption, isDisplayed } = getCaptionState(control);
  const outsideValues = isDisplayed ? getValuesOutsideControl(control) : undefined;
  // Where the layout supplies a label, the text in the control may be a value that the list has not loaded.
  if (outsideValues && (outsideValues.length > 0 || getLayoutLabels(control).length === 0)) return outsideValues;
  const [name = ''] = getFieldLabels(control);
  const prefixes = (caption ? [name, caption] : [name]).map((label) => `${label}:`);
  const removePrefix = (line: string): string => line.slice(prefixes.find((prefix) => line.startsWith(prefix))?.length);
  const container = getFieldContainer(control);
  return getVisibleLines(container, getNonValueSelector(control, container))
    .map((line) => removePrefix(line).replace(DECORATION_PATTERN, ''))
    .filter((line) => line && !PROMPT_PATTERN.test(line) && !isSameName(line, name));
}

export function hasNoRole(control: Element): boolean {
  return !control.matches('input,button,[role],[aria-haspopup]');
}

/** Returns the number of values that a text such as "+2" represents, or 0 for another text. */
export function parseOverflowCount(text: string): number {
  return Number(/^\(?\+ ?(\d+)( (more|others?))?\W*$/i.exec(text)?.[1] ?? 0);
}

function getNonValueSelector(control: Element, container: Element): string {
  // The name of a hidden button includes the value, so the displayed copy is `aria-hidden`.
  if (container.matches('label')) return NON_VALUE_SELECTOR;
  return `${NON_VALUE_SELECTOR},[aria-hidden=true],${hasNoRole(control) ? 'ul,[class*=menu i],[class*=options i]' : 'button'}`;
}

function hasBorder(element: Element): boolean {
  return Number.parseFloat(getComputedStyle(element).borderBottomWidth) > 0;
}

function findRemoveButtons(control: Element): Element[] {
  const isRemoveButton = (element: Element): boolean =>
    !containsElement(element, control) &&
    !element.closest(`${LIST_SELECTOR},[role=alert]`) &&
    (element.matches(REMOVE_BUTTON_SELECTOR)
      ? !element.querySelector('button')
      : /(^|\s)[×✕✖x]$/.test(element.textContent.trim())) &&
    getVisibility(element) !== 'hidden';
  const candidates = queryAll(
    `${REMOVE_BUTTON_SELECTOR},button,[role=button]`,
    getFieldWrappers(control).at(-1),
  ).filter(isRemoveButton);
  // A chip's own class may match the selector, as in "removable".
  const containsRemoveButton = (element: Element): boolean =>
    /\p{L}{2}/u.test(element.textContent) &&
    candidates.some((candidate) => candidate !== element && element.contains(candidate));
  return filterOutermostElements(candidates.filter((element) => !containsRemoveButton(element)));
}

function getChipLabel(chip: Element, removeButton: Element): string {
  const buttonText = getVisibleText(removeButton);
  const text =
    chip === removeButton
      ? buttonText
      : getVisibleText(chip).replace(new RegExp(`${buttonText.replace(/\W/g, '.')}$`), '');
  const label = text.replace(DECORATION_PATTERN, '');
  return chip === removeButton && /^(x|remove|delete|clear)$/i.test(label) ? '' : label;
}
