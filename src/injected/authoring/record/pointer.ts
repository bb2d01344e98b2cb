import type { ModifierKey } from '../../../shared/modifier-keys.ts';
import { isGeneratedId } from '../../../shared/text.ts';
import { getVisibleLines } from '../../dom/text.ts';
import { containsElement, findClosest, getAncestors, getElementAtPoint, queryAll } from '../../dom/tree.ts';
import { getCachedBox, invalidateLayoutCache, isVisible } from '../../dom/visibility.ts';
import { getElementRef } from '../../element-refs.ts';
import { getActionTarget } from '../../input/action-target.ts';
import { ACTION_SELECTOR } from '../../read/actions.ts';
import { getTestIds } from '../../read/annotations.ts';
import { getContainerKind } from '../../read/containers.ts';
import { DIALOG_SELECTOR, isDialog } from '../../read/dialogs.ts';
import { findClosestEntity } from '../../read/entities.ts';
import { isDisabled } from '../../read/states.ts';
import { findFloatingLayer, getClickTarget, getNameableElement, hasPointerCursor } from '../click-target.ts';
import { getElementNames } from '../generate-query.ts';
import type { RecordedClickOrKey, RecordedTarget } from '../protocol.ts';
import {
  findFieldOpenedByButton,
  findPopupOwner,
  hasAppearedDuringEdit,
  isPopupOpen,
  isTypingInField,
  recordFieldValue,
  setTypingState,
  startFieldEdit,
  stopFieldEdit,
} from './active-field.ts';
import { clearHoverHistory, recordHovers } from './hover.ts';
import { findEnclosingField, trackPasswordInputs } from './target-field.ts';
import { addUserInputListener, beginUserAction, createRecordedTarget, recordUserInput } from './user-input.ts';

const MIN_DRAG_DISTANCE_PX = 12;

/** The current pointer-down, which may become a drag. */
let activePointer: { target: Element; from: RecordedTarget; x: number; y: number } | undefined;

export function recordClick(target: Element, overrides: Partial<RecordedClickOrKey> = {}): RecordedTarget {
  const recordedTarget = createRecordedTarget(target, 'action');
  const row = findClosestEntity(target);
  recordUserInput({
    type: 'click',
    target: recordedTarget,
    policyTarget: getActionTarget(target),
    rowTexts: row && getVisibleLines(row, 'button'),
    ...overrides,
  });
  return recordedTarget;
}

function isBackgroundElement(element: Element): boolean {
  const { width, height } = getCachedBox(element);
  return (
    element.matches('html,body') || (!hasPointerCursor(element) && width * height > (innerWidth * innerHeight) / 4)
  );
}

/** A click outside a menu or dialog has no nameable target, so it is recorded as Escape, which also closes it. */
function recordOutsideClick(hitElement: Element): void {
  const openOverlays = queryAll(`${DIALOG_SELECTOR},[role=menu]`).filter(
    (candidate) => (candidate.role === 'menu' || isDialog(candidate)) && isVisible(candidate),
  );
  if (openOverlays.some((candidate) => !containsElement(candidate, hitElement) || candidate === hitElement))
    recordUserInput({ type: 'key', key: 'Escape', requiresEffect: true });
}

/** Returns true if the click only operates a field or its popup. */
function handleClickInField(hitElement: Element): boolean {
  const popupOwner = findPopupOwner(hitElement);
  if (popupOwner) {
    recordFieldValue();
    beginUserAction();
    if (!isBackgroundElement(hitElement))
      recordClick(getClickTarget(hitElement), { popupOwnerRef: getElementRef(popupOwner) });
    setTypingState(false);
    return true;
  }
  const field = findEnclosingField(hitElement) ?? findFieldOpenedByButton(hitElement);
  if (field) {
    startFieldEdit(field);
    beginUserAction();
  }
  return field !== undefined;
}

/** The platform's command key is recorded as `ControlOrMeta`, so that the step also runs on other platforms. */
function listModifiers(event: PointerEvent): ModifierKey[] | undefined {
  const commandKey = navigator.platform.startsWith('Mac') ? 'Meta' : 'Control';
  const keys = (['Shift', 'Control', 'Meta', 'Alt'] as const).filter((key) => event.getModifierState(key));
  return keys.length > 0 ? keys.map((key) => (key === commandKey ? 'ControlOrMeta' : key)) : undefined;
}

function handlePointerDown(event: PointerEvent, hitElement: Element): void {
  const { button, clientX: x, clientY: y } = event;
  activePointer = undefined;
  trackPasswordInputs();
  if (button > 2 || handleClickInField(hitElement) || isDisabled(hitElement)) return;
  const isSuggestion = isTypingInField() && hasAppearedDuringEdit(hitElement);
  const wasPopupOpen = isPopupOpen();
  const target = getClickTarget(hitElement);
  stopFieldEdit();
  beginUserAction();
  if (!target.matches(ACTION_SELECTOR) && isBackgroundElement(hitElement)) {
    if (!wasPopupOpen) recordOutsideClick(hitElement);
    return;
  }
  recordHovers(target);
  const isControl =
    target.matches(ACTION_SELECTOR) ||
    hasPointerCursor(hitElement) ||
    findClosest(hitElement, '[onclick]') !== undefined;
  const click = button === 2 ? 'right' : undefined;
  const sourceTarget = recordClick(target, {
    click,
    modifiers: listModifiers(event),
    isSuggestion,
    requiresEffect: !isSuggestion && (!isControl || button === 2),
  });
  activePointer = { target, from: sourceTarget, x, y };
}

/** Returns the row under `hitElement`, else the nearest named container. */
function findDropTarget(hitElement: Element): Element {
  const row = findClosest(hitElement, '[draggable=true]') ?? findClosestEntity(hitElement);
  const isNamedContainer = (candidate: Element): boolean =>
    Boolean(
      getTestIds(candidate).length > 0 ||
        candidate.matches('[data-ai-id]') ||
        (getContainerKind(candidate) && getElementNames(candidate).name),
    );
  const area = isBackgroundElement(hitElement)
    ? getAncestors(hitElement).find((candidate) => candidate.id && !isGeneratedId(candidate.id))
    : undefined;
  return row
    ? getNameableElement(row)
    : (getAncestors(hitElement).find(isNamedContainer) ?? area ?? getNameableElement(hitElement));
}

function handlePointerRelease({ type, clientX, clientY }: MouseEvent): void {
  const dragStart = activePointer;
  activePointer = undefined;
  if (!dragStart || Math.hypot(clientX - dragStart.x, clientY - dragStart.y) < MIN_DRAG_DISTANCE_PX) return;
  invalidateLayoutCache();
  // The dragged element or its preview often follows the pointer, and obscures the drop target.
  const draggedText = dragStart.target.textContent.trim();
  const isDragPreview = (element: Element): boolean =>
    draggedText !== '' && findFloatingLayer(element) === element && element.textContent.trim() === draggedText;
  const isDraggedElement = (candidate: Element): boolean =>
    (containsElement(candidate, dragStart.target) && candidate.textContent === dragStart.target.textContent) ||
    getAncestors(candidate).some(isDragPreview);
  const topElement = getElementAtPoint(clientX, clientY);
  const elementBelow = document.elementsFromPoint(clientX, clientY).find((candidate) => !isDraggedElement(candidate));
  if (
    type === 'pointerup' &&
    topElement &&
    containsElement(dragStart.target, topElement) &&
    dragStart.target.matches(ACTION_SELECTOR)
  )
    return;
  const isSelecting = type === 'pointerup' && getSelection()?.isCollapsed === false;
  if (
    isSelecting ||
    !elementBelow ||
    (type === 'pointerup' &&
      dragStart.target.matches(ACTION_SELECTOR) &&
      !dragStart.target.matches('[aria-roledescription]'))
  ) {
    if (!dragStart.target.matches('[aria-haspopup]')) recordUserInput({ type: 'cancel-click' });
  } else
    recordUserInput({
      type: 'drop',
      from: dragStart.from,
      to: createRecordedTarget(findDropTarget(elementBelow), 'element'),
    });
}

export function recordPointerInput(): void {
  addUserInputListener('pointerdown', (event, hitElement) => {
    handlePointerDown(event, hitElement);
    clearHoverHistory();
  });
  addUserInputListener('pointerup', handlePointerRelease);
  addUserInputListener('drop', handlePointerRelease);
  addUserInputListener(
    'dblclick',
    (_event, hitElement) => findEnclosingField(hitElement) || recordUserInput({ type: 'double-click' }),
  );
}
