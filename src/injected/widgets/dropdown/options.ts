import { getVisibleText } from '../../dom/text.ts';
import { includesTextNode } from '../../dom/text-nodes.ts';
import { filterInnermostElements, filterOutermostElements, findClosest, queryAll } from '../../dom/tree.ts';
import { getCachedBox } from '../../dom/visibility.ts';
import { LIBRARY_OPTION_SELECTOR } from '../../read/select-libraries.ts';
import { isDisabled } from '../../read/states.ts';
import { createToggle, getToggleHitTarget, isChecked } from '../toggles.ts';
import { type Choice, findChoice, isSameChoice } from '../values.ts';
import { getOptionButtons, OPTION_DIALOG_SELECTOR } from './option-dialog.ts';
import { getOptionTextSegments } from './option-text.ts';

/** The options of a listbox or menu. */
export const FLAT_OPTION_SELECTOR = '[role=option],[role^=menuitem]';
export const OPTION_SELECTOR = `${FLAT_OPTION_SELECTOR},[role=treeitem]`;

const NON_OPTION_SELECTOR = 'input,[role=presentation],[class*=empty i],[class*=no-result i],[class*=group-result i]';

const TOGGLE_SELECTOR = 'input:is([type=radio],[type=checkbox]):not([aria-hidden=true]),[role=radio],[role=checkbox]';

/** `toggle` is the radio button or checkbox that a click on `element` operates. */
export type Option = Choice & { element: Element; toggle?: Element };

/** Returns the rendered options of `list`, including disabled ones and those scrolled out of view. */
export function getListOptions(list: Element): Option[] {
  const ariaOptions = queryAll(`${OPTION_SELECTOR},${LIBRARY_OPTION_SELECTOR}`, list).filter(hasLayoutBox);
  const toggleOptions = ariaOptions.length === 0 && list.matches(OPTION_DIALOG_SELECTOR) ? getToggleOptions(list) : [];
  if (toggleOptions.length > 0) return toggleOptions;
  return (ariaOptions.length > 0 ? ariaOptions : inferOptions(list)).map((element) => ({
    element,
    label: getVisibleText(element) || getClippedLabel(element),
    value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? undefined,
  }));
}

export function isOptionEnabled({ element, toggle = element }: Option): boolean {
  const hasDisabledAttribute = element.matches('[disabled],[data-disabled]:not([data-disabled=false])');
  const hasDisabledClass = [...element.classList].some((name) => /(^|[-_])disabled($|-)/i.test(name));
  return !isDisabled(toggle) && !hasDisabledAttribute && !hasDisabledClass;
}

/** Returns the option with that label or value, else the only one with a text segment equal to `expectedValue`. */
export function findOption(options: Option[], expectedValue: string): Option | undefined {
  const fullMatch = findChoice(options.filter(isOptionEnabled), expectedValue) ?? findChoice(options, expectedValue);
  if (fullMatch) return fullMatch;
  const [firstWord = ''] = expectedValue.toLowerCase().match(/[\p{L}\p{N}]+/u) ?? [];
  const segmentMatches = options
    .filter(({ label }) => label.toLowerCase().includes(firstWord))
    .map((option) => ({
      option,
      segmentIndex: getOptionTextSegments(option.element).findIndex((segment) => isSameChoice(segment, expectedValue)),
    }));
  const firstSegmentMatches = segmentMatches.filter(({ segmentIndex }) => segmentIndex === 0);
  const matches =
    firstSegmentMatches.length > 0
      ? firstSegmentMatches
      : segmentMatches.filter(({ segmentIndex }) => segmentIndex > 0);
  return matches.length === 1 ? matches[0]?.option : undefined;
}

/** Returns undefined outside a multi-select, where `aria-selected` follows the pointer and not the selection. */
export function getCheckedState({ element, toggle }: Option): boolean | undefined {
  if (toggle) return isChecked(toggle);
  const checkbox = element.querySelector<HTMLInputElement>('input[type=checkbox]');
  const isMultiple = findClosest(element, '[aria-multiselectable=true]') && !element.matches('[class*=highlighted]');
  const checkedState =
    element.ariaChecked ?? checkbox?.checked ?? (isMultiple ? element.ariaSelected === 'true' : undefined);
  return checkedState === undefined ? undefined : String(checkedState) === 'true';
}

function getToggleOptions(dialog: Element): Option[] {
  return filterOutermostElements(queryAll(TOGGLE_SELECTOR, dialog))
    .map((toggle) => ({ ...createToggle(toggle), element: getToggleHitTarget(toggle), toggle }))
    .filter(({ element }) => hasLayoutBox(element));
}

function hasLayoutBox(element: Element): boolean {
  const { width, height } = getCachedBox(element);
  return width > 1 && height > 1 && element.checkVisibility({ visibilityProperty: true });
}

/** A list that scrolls by script clips its options, so they have no visible text. */
function getClippedLabel(option: Element): string {
  return getOptionTextSegments(option).join(' ') || (option.ariaLabel ?? '');
}

function inferOptions(list: Element): Element[] {
  const hasText = (element: Element): boolean =>
    /\S/.test(element.textContent) && hasLayoutBox(element) && !element.matches(NON_OPTION_SELECTOR);
  const items = filterInnermostElements(queryAll('li,[role=row]', list).filter(hasText));
  if (items.length > 0) return items;
  const hasClickCursor = (element: Element): boolean => /pointer|not-allowed/.test(getComputedStyle(element).cursor);
  const clickableElements = hasClickCursor(list)
    ? []
    : queryAll('*', list).filter((element) => hasText(element) && hasClickCursor(element));
  const buttons = list.matches(OPTION_DIALOG_SELECTOR) ? getOptionButtons(list).filter(hasText) : [];
  if (buttons.length > 1) return buttons;
  if (clickableElements.length > 0) return filterOutermostElements(clickableElements);
  let rows = [...list.children].filter(hasText);
  const isWrapperOnly = (row: Element): boolean =>
    !includesTextNode(row.childNodes) &&
    [...row.children].every((child) => !getComputedStyle(child).display.startsWith('inline'));
  while (rows.length === 1 && rows[0] && isWrapperOnly(rows[0])) rows = [...rows[0].children].filter(hasText);
  return rows;
}
