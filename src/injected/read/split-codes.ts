// A one-time code, PIN or license key that is split over a run of short inputs, called boxes here.
import { memoizeQuery } from '../dom/query-cache.ts';
import { getAncestors } from '../dom/tree.ts';
import { CONTROL_SELECTOR } from './form-items.ts';
import { findExplicitLabel, getNativeLabels } from './labels.ts';
import { getAriaName, getLabelText } from './names.ts';

const SINGLE_CHARACTER_SELECTOR =
  '[maxlength="1"],[size="1"],[autocomplete=one-time-code],[aria-label*=digit i],[aria-label*=character i]';
export const CODE_BOX_SELECTOR = `input:is(:not([type]),[type=text],[type=tel],[type=number],[type=password]):is([maxlength],${SINGLE_CHARACTER_SELECTOR})`;
const GROUP_SELECTOR = 'fieldset,form,tr,[role=row],[role=group]:is([aria-label],[aria-labelledby])';
export const MIN_BOX_COUNT = 3;
const MAX_BOX_LENGTH = 8;
const MAX_WRAPPER_DEPTH = 5;
/** Matches the label of a box after the first, such as "Digit 2". */
const LATER_BOX_LABEL_PATTERN = /^\D*([2-9]|1\d)|\b(second|third|fourth|fifth|sixth|seventh|eighth|last)\b/i;

/** Returns the number of characters that `box` holds. */
export function getBoxLength(box: Element): number {
  return box.matches(SINGLE_CHARACTER_SELECTOR) ? 1 : (box as HTMLInputElement).maxLength;
}

function isBox(element: Element): boolean {
  return element.matches(CODE_BOX_SELECTOR) && getBoxLength(element) <= MAX_BOX_LENGTH;
}

function getBoxLabel(box: Element): string {
  return getAriaName(box) || getNativeLabels(box).map(getLabelText).join(' ');
}

/** Returns true if `box` continues the code of `previousBox`, the control before it. */
function isContinuation(previousBox: Element, box: Element): boolean {
  if (getBoxLength(previousBox) !== getBoxLength(box) || !isBox(previousBox)) return false;
  if (previousBox.closest(GROUP_SELECTOR) !== box.closest(GROUP_SELECTOR)) return false;
  const label = getBoxLabel(box);
  // Longer inputs with names of their own, such as "2024" or "Height", are separate fields.
  if (LATER_BOX_LABEL_PATTERN.test(label)) return getBoxLength(box) === 1 || /\p{L}/u.test(label);
  const [placeholder, previousPlaceholder] = [box, previousBox].map((input) => input.getAttribute('placeholder') ?? '');
  if (placeholder !== previousPlaceholder && /\p{L}/u.test(`${placeholder}`)) return false;
  if (label !== '' && label !== getBoxLabel(previousBox)) return false;
  const gap = new Range();
  gap.setStartAfter(previousBox);
  gap.setEndBefore(box);
  return !/[\p{L}\p{N}]/u.test(gap.toString());
}

/** Maps the first box of each code in `group` to all of its boxes. */
const indexCodes = memoizeQuery((group: ParentNode) => {
  const runs: HTMLInputElement[][] = [];
  let previousControl: Element | undefined;
  for (const control of group.querySelectorAll<HTMLInputElement>(CONTROL_SELECTOR)) {
    if (isBox(control)) {
      if (!previousControl || !isContinuation(previousControl, control)) runs.push([]);
      runs.at(-1)?.push(control);
    }
    previousControl = control;
  }
  return new Map(runs.filter(({ length }) => length >= MIN_BOX_COUNT).map((boxes) => [boxes[0] as Element, boxes]));
});

/** Returns the boxes of the code that starts at `firstBox`, or undefined if no code starts there. */
export function findCodeBoxes(firstBox: Element): HTMLInputElement[] | undefined {
  if (!isBox(firstBox)) return undefined;
  return indexCodes(firstBox.closest(GROUP_SELECTOR) ?? (firstBox.getRootNode() as ParentNode)).get(firstBox);
}

/** Returns the label of the innermost labelled wrapper that contains only the code that starts at `firstBox`. */
export function getCodeGroupLabel(firstBox: Element): string | undefined {
  const boxes: Element[] | undefined = findCodeBoxes(firstBox);
  if (!boxes) return undefined;
  const wrappers = getAncestors(firstBox).filter((ancestor) => ancestor.contains(boxes.at(-1) as Element));
  const isUnassociatedLabel = (element: Element | null): element is Element =>
    element instanceof HTMLLegendElement || (element instanceof HTMLLabelElement && !element.control);
  const getTextOfLabel = (label: Element | null): string => (isUnassociatedLabel(label) ? getLabelText(label) : '');
  let label = getTextOfLabel(firstBox.previousElementSibling);
  for (const wrapper of wrappers.slice(0, MAX_WRAPPER_DEPTH)) {
    if (label || [...wrapper.querySelectorAll(CONTROL_SELECTOR)].some((control) => !boxes.includes(control))) break;
    if (wrapper.matches('form,body,dialog,[role=dialog]')) break;
    label =
      getAriaName(wrapper) ||
      getTextOfLabel(findExplicitLabel(wrapper) ?? wrapper.querySelector(':scope > legend')) ||
      getTextOfLabel(wrapper.previousElementSibling);
  }
  return label || undefined;
}

/** Returns only the first of `elements` if they are the boxes of one code, which then share a name. */
export function collapseCodeBoxes(elements: Element[]): Element[] {
  const boxes = elements.length >= MIN_BOX_COUNT ? findCodeBoxes(elements[0] as Element) : undefined;
  return boxes?.length === elements.length && boxes.at(-1) === elements.at(-1) ? elements.slice(0, 1) : elements;
}
