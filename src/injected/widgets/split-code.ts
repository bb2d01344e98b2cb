import type { FieldValue, TargetQuery } from '../../model/target-query.ts';
import { isSameName } from '../../shared/text.ts';
import { filterOutermostElements, getAncestors, getFocusedElement, getParent, queryAll } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';
import { getLatestActionId, getOrigin } from '../pending-work/async-context.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import { findAdjacentLabel } from '../read/adjacent-labels.ts';
import { CONTROL_SELECTOR } from '../read/form-items.ts';
import {
  CODE_BOX_SELECTOR,
  findCodeBoxes,
  getBoxLength,
  getCodeGroupLabel,
  MIN_BOX_COUNT,
} from '../read/split-codes.ts';
import { textWidget } from './text.ts';
import { replaceText } from './text-editing.ts';
import { requireSingleValue } from './values.ts';
import { waitForWidgetUpdate } from './waiting.ts';
import type { InputActions, Widget } from './widget.ts';

const FIRST_BOX_NAME_PATTERN = /(?<!\d)[01](?!\d)|\bfirst\b/i;
const MIN_DRAWN_BOX_SIZE_PX = 20;
/** The active box may have a thicker border, or be scaled. */
const DRAWN_BOX_TOLERANCE_RATIO = 0.15;

/** For each field whose code was typed completely, returns true if the app has reacted to the last character. */
const submissionChecks = new WeakMap<Element, () => boolean>();

const listBoxes = (field: Element): HTMLInputElement[] => findCodeBoxes(field) ?? [field as HTMLInputElement];

function readCode(field: Element): string {
  return listBoxes(field)
    .map(({ value }) => value)
    .join('');
}

/** Ignores case, which boxes often convert, and the separators that are drawn between them. */
function isSameCode(leftCode: FieldValue, rightCode: FieldValue): boolean {
  return removeSeparators(String(leftCode)).toUpperCase() === removeSeparators(String(rightCode)).toUpperCase();
}

function removeSeparators(code: string): string {
  return code.replace(/[\s-]/g, '');
}

/** Returns true for an invisible input that receives the keys for the boxes that its parent draws. */
function isOverDrawnBoxes(field: Element): boolean {
  if (!field.matches('[autocomplete=one-time-code],[maxlength]:is([inputmode=numeric],[type=tel])')) return false;
  const { position, opacity, color } = getComputedStyle(field);
  return position === 'absolute' && (opacity === '0' || color === 'rgba(0, 0, 0, 0)') && field.checkVisibility();
}

/** A code that is displayed one box per character or segment. The field is its first or only input. */
export const splitCodeWidget: Widget = {
  selector: CODE_BOX_SELECTOR,
  matchesElement: (field) => findCodeBoxes(field) !== undefined || isOverDrawnBoxes(field),
  getType: textWidget.getType,
  readValue: readCode,
  getHitTarget: (field) => (findCodeBoxes(field) ? field : findDrawnBoxContainer(field)),
  getAliases: getGroupNames,
  getFallbackNames: getGroupNames,
  equalsValue: (field, value) => removeSeparators(readCode(field)) === removeSeparators(String(value)),
  selectWidgetForQuery(field, query, value) {
    if (!findCodeBoxes(field) || isGroupQuery(field, query)) return splitCodeWidget;
    const { target, nth } = query;
    const isBoxName = typeof target !== 'string' || nth !== undefined || FIRST_BOX_NAME_PATTERN.test(target);
    return (value ? value.length <= getBoxLength(field) : isBoxName) ? textWidget : splitCodeWidget;
  },
  async fillValue(field, value, input) {
    const characters = [...removeSeparators(requireSingleValue(value, input))];
    const boxes = listBoxes(field);
    const boxLength = boxes.length > 1 ? getBoxLength(field) : getMaxLength(field);
    const maxLength = boxes.length * boxLength;
    // Checked before any input, because the app may submit the code as soon as its last box is filled.
    if (characters.length > maxLength)
      input.failStep(`holds ${maxLength} characters, but the value has ${characters.length}`);
    // Some apps allow two characters in a box, so that a new digit can replace the old one.
    const charactersPerBox = characters.length === boxes.length ? 1 : boxLength;
    const isDrawn = boxes.length === 1;
    const boxCount = isDrawn ? countDrawnBoxes(field) : boxes.length;
    const filledBoxCount = Math.ceil(characters.length / (isDrawn ? 1 : charactersPerBox));
    // An app that submits automatically ignores an incomplete code, so a later absence check would pass.
    if (input.shouldVerify && filledBoxCount > 0 && filledBoxCount < boxCount)
      input.failStep(
        `has ${boxCount} ${isDrawn ? 'boxes' : 'inputs'}, but the value fills only ${filledBoxCount}. To enter an incomplete code, add \`verify: false\``,
      );
    submissionChecks.delete(field);
    await clearBoxes(boxes, input);
    for (const [index, character] of characters.entries()) {
      const box = (field.isConnected ? listBoxes(field) : boxes)[Math.floor(index / charactersPerBox)];
      if (box?.isConnected && getFocusedElement() !== box) box.focus();
      // A key must not reach another field if the app removes or disables the boxes early.
      if (!box || getFocusedElement() !== box) input.failStep(`did not accept character ${index + 1} of the value`);
      const isCompleting =
        index === characters.length - 1 && isSameCode(readCode(field), characters.slice(0, -1).join(''));
      await (isCompleting ? typeLastCharacter(field, character, input) : input.typeText(character));
      await waitForWidgetUpdate(input);
    }
  },
  // An app that submits the code automatically may then clear the boxes, whether it accepts the code or not.
  hasValue: (field, value) =>
    isSameCode(readCode(field), value) || (readCode(field) === '' && (submissionChecks.get(field)?.() ?? false)),
};

function isGroupQuery(field: Element, { target }: TargetQuery): boolean {
  return typeof target === 'string' && getGroupNames(field).some((name) => isSameName(name, target));
}

/** Returns the label of the whole code, or else the text before the element that contains only its boxes. */
function getGroupNames(field: Element): string[] {
  const boxes = findCodeBoxes(field);
  if (!boxes) return [];
  const container = getAncestors(field).find((ancestor) => ancestor.contains(boxes.at(-1) as Element)) as Element;
  const hasOnlyBoxes = container.querySelectorAll(CONTROL_SELECTOR).length === boxes.length;
  const name = getCodeGroupLabel(field) ?? (hasOnlyBoxes ? findAdjacentLabel(container, container) : undefined);
  return name ? [name] : [];
}

function getMaxLength(field: Element): number {
  const { maxLength } = field as HTMLInputElement;
  return maxLength < 0 ? Infinity : maxLength;
}

/** The input may have a wrapper of its own that ignores pointer events. */
function findDrawnBoxContainer(field: Element): Element {
  const parent = getParent(field) ?? field;
  return parent.childElementCount === 1 ? (getParent(parent) ?? parent) : parent;
}

/** Counts the boxes of equal size that are drawn for `field`. Without any, returns its `maxlength`, or else 0. */
function countDrawnBoxes(field: Element): number {
  const candidates = queryAll('*', findDrawnBoxContainer(field)).filter((element) => {
    const { width, height } = getCachedBox(element);
    return Math.min(width, height) >= MIN_DRAWN_BOX_SIZE_PX && width < 2 * height && !element.contains(field);
  });
  const rects = candidates.map(getCachedBox);
  const sizeGroups = Map.groupBy(rects, ({ width, height }) => `${Math.round(width)} ${Math.round(height)}`);
  const [typicalRect] = [...sizeGroups.values()].sort((left, right) => right.length - left.length)[0] ?? [];
  const hasTypicalSize = (element: Element): boolean =>
    (['width', 'height'] as const).every(
      (side) => Math.abs(getCachedBox(element)[side] / (typicalRect?.[side] ?? 0) - 1) <= DRAWN_BOX_TOLERANCE_RATIO,
    );
  const drawnBoxes = filterOutermostElements(candidates.filter(hasTypicalSize));
  const boxCount = new Set(drawnBoxes.map((box) => Math.round(getCachedBox(box).left))).size;
  const length = Math.min(boxCount >= MIN_BOX_COUNT ? boxCount : Infinity, getMaxLength(field));
  return Number.isFinite(length) ? length : 0;
}

async function clearBoxes(boxes: HTMLInputElement[], input: InputActions): Promise<void> {
  for (const box of boxes.toReversed()) {
    if (box.value === '') continue;
    replaceText(box, '');
    await waitForWidgetUpdate(input);
    if (box.value === '') continue;
    // Some apps update their state only on `keydown`.
    box.focus();
    await input.pressKey('Backspace');
  }
}

/** Types `character`, and records how to detect a submission: a `submit` event, a new request or a text change. */
async function typeLastCharacter(field: Element, character: string, input: InputActions): Promise<void> {
  let isSubmitted = false;
  const recordSubmission = (): void => {
    isSubmitted = true;
  };
  submissionChecks.set(field, () => isSubmitted);
  observeTextChange(findCodeBoxes(field) ? undefined : findDrawnBoxContainer(field), recordSubmission);
  const previousWork = new Set(getPendingWork());
  const root = field.getRootNode();
  root.addEventListener('submit', recordSubmission, true);
  await input.typeText(character).finally(() => root.removeEventListener('submit', recordSubmission, true));
  isSubmitted ||= getPendingWork().some((work) => work.kind === 'request' && !previousWork.has(work));
}

/**
 * Calls `listener` once if the current action changes the page's text outside `excludedElement`. Digits are ignored,
 * because a countdown that restarts its timer on each render is attributed to the action.
 */
function observeTextChange(excludedElement: Element | undefined, listener: () => void): void {
  const getPageText = (): string =>
    document.body.textContent.replace(excludedElement?.textContent ?? '', '').replace(/\d/g, '');
  const actionId = getLatestActionId();
  let previousText = getPageText();
  const observer = new MutationObserver(() => {
    if (getLatestActionId() !== actionId) return observer.disconnect();
    const [text, origin] = [getPageText(), getOrigin()];
    if (text !== previousText && origin.actionId === actionId && !origin.isBackground) {
      observer.disconnect();
      listener();
    }
    previousText = text;
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
}
