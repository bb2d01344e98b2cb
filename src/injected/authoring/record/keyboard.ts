import { findClosest } from '../../dom/tree.ts';
import { getElementRef } from '../../element-refs.ts';
import { getKeyActionTarget } from '../../input/action-target.ts';
import { ACTION_SELECTOR } from '../../read/actions.ts';
import {
  findPopupOwner,
  isPopupOpen,
  recordFieldValue,
  setTypingState,
  startFieldEdit,
  stopFieldEdit,
} from './active-field.ts';
import { clearHoverHistory } from './hover.ts';
import { recordClick } from './pointer.ts';
import { findEnclosingField, hasPopup, trackPasswordInputs } from './target-field.ts';
import { addUserInputListener, beginUserAction, createRecordedTarget, recordUserInput } from './user-input.ts';

const IGNORED_KEY_PATTERN = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Tab|Dead|Process|Unidentified|F5|F11|F12)$/;
/** Shortcuts that a text field or the browser handles, and that are not recorded. */
const EDITING_SHORTCUT_PATTERN = /^([acvxyz]|Arrow\w+|Backspace|Delete|Home|End)$/i;
const BROWSER_SHORTCUT_PATTERN = /^([acflnrtw0=+[\]-]|ArrowLeft|ArrowRight)$/i;

function formatKeyCombination({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isShifted = shiftKey && (key.length > 1 || ctrlKey || metaKey);
  const modifiers = [(ctrlKey || metaKey) && 'ControlOrMeta', altKey && 'Alt', isShifted && 'Shift'];
  return [...modifiers.filter(Boolean), key === ' ' ? 'Space' : key].join('+');
}

const isShortcut = (event: KeyboardEvent): boolean => (event.ctrlKey && !event.altKey) || event.metaKey;

function recordKeyPress(event: KeyboardEvent, target: Element, field?: Element): void {
  const key = formatKeyCombination(event);
  const focusedControl =
    field ?? (key === 'Escape' || isShortcut(event) ? undefined : findClosest(target, ACTION_SELECTOR));
  const recordedTarget = focusedControl && createRecordedTarget(focusedControl, 'element');
  stopFieldEdit();
  beginUserAction();
  recordUserInput({
    type: 'key',
    key,
    target: recordedTarget,
    policyTarget: getKeyActionTarget(key, target),
    requiresEffect: !field && !isShortcut(event),
  });
}

function handleKeyInField(event: KeyboardEvent, target: Element, field: Element): void {
  const { key } = event;
  startFieldEdit(field);
  const targetsPopup = isPopupOpen() || (hasPopup(field) && !target.matches('input:read-write'));
  if (targetsPopup && key === 'Enter') {
    recordFieldValue();
    beginUserAction();
    recordUserInput({
      type: 'key',
      key,
      popupOwnerRef: getElementRef(field),
      target: createRecordedTarget(field, 'element'),
    });
    setTypingState(false);
    return;
  }
  const isMultiline = target.matches('textarea') || (target as HTMLElement).isContentEditable;
  const isImplicitSubmit = key === 'Enter' && !isMultiline && !target.matches('button,[type=file]');
  if (
    isImplicitSubmit ||
    (key === 'Escape' && !isPopupOpen()) ||
    (isShortcut(event) && !EDITING_SHORTCUT_PATTERN.test(key))
  ) {
    recordKeyPress(event, target, field);
  } else if (key === 'Enter' && !event.shiftKey) detectSubmitOnEnter(event, field);
  else beginUserAction();
}

/**
 * In a chat input, Enter submits the text. This is detectable only because the page calls `preventDefault` on the key
 * event.
 */
function detectSubmitOnEnter(event: KeyboardEvent, field: Element): void {
  const recordedTarget = createRecordedTarget(field, 'element');
  recordFieldValue();
  beginUserAction();
  const handleBubbledKeyDown = (): void => {
    if (!event.defaultPrevented || !field.matches('textarea')) return;
    stopFieldEdit();
    recordUserInput({ type: 'key', key: 'Enter', target: recordedTarget });
  };
  window.addEventListener('keydown', handleBubbledKeyDown, { once: true });
}

function handleKeyDown(event: KeyboardEvent, target: Element): void {
  if (!event.key || IGNORED_KEY_PATTERN.test(event.key) || event.isComposing) return;
  trackPasswordInputs();
  clearHoverHistory();
  const field = findPopupOwner(target) ?? findEnclosingField(target);
  const action = findClosest(target, ACTION_SELECTOR);
  if (field) handleKeyInField(event, target, field);
  else if (action && /^(Enter| )$/.test(event.key) && !isShortcut(event)) {
    stopFieldEdit();
    beginUserAction();
    recordClick(action);
  } else if (
    !((isShortcut(event) || event.altKey) && BROWSER_SHORTCUT_PATTERN.test(event.key)) &&
    !(action && isMenuNavigation(event, action))
  ) {
    recordKeyPress(event, target);
  }
}

/** Keyboard navigation in a menu is not recorded, because the selected item is recorded as a click. */
function isMenuNavigation({ key }: KeyboardEvent, action: Element): boolean {
  return action.matches('[role^=menuitem]') && key !== 'Escape' && key !== 'ArrowRight';
}

export function recordKeys(): void {
  addUserInputListener('keydown', handleKeyDown);
}
