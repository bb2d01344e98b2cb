import { getElementRef } from '../../element-refs.ts';
import { interceptMethod } from '../../intercept.ts';
import { waitForDelay } from '../../natives.ts';
import { REF_GLOBAL } from '../protocol.ts';
import { findPopupOwner, getActiveField, recordFieldValue, setTypingState, startFieldEdit } from './active-field.ts';
import { trackHovers } from './hover.ts';
import { recordKeys } from './keyboard.ts';
import { recordNavigation } from './navigation.ts';
import { recordPointerInput } from './pointer.ts';
import { trackPointerState } from './pointer-release.ts';
import { findEnclosingField, hasPopup, SECRET_NAME_PATTERN } from './target-field.ts';
import { addUserInputListener, recordUserInput } from './user-input.ts';

/** A widget displays its new value after it renders, or after its list's closing animation. */
const VALUE_READ_DELAYS_MS = [0, 60, 400];

function scheduleValueReads(): void {
  const field = getActiveField();
  const delaysMs = field && hasPopup(field) ? VALUE_READ_DELAYS_MS : VALUE_READ_DELAYS_MS.slice(0, 1);
  for (const delayMs of delaysMs)
    void waitForDelay(delayMs).then(() => getActiveField() === field && recordFieldValue());
}

/** Also handles edits without a key press or click: paste, drop, autofill and native dropdowns. */
function handleEditEvent(event: Event, target: Element): void {
  const field = findPopupOwner(target) ?? findEnclosingField(target);
  const isImplicitSubmit = (event as InputEvent).inputType === 'insertLineBreak' && target.matches('input');
  if (!field || isImplicitSubmit) return;
  startFieldEdit(field, event.type === 'beforeinput');
  setTypingState(event instanceof InputEvent && field === target);
  if (event.type === 'input' && !hasPopup(field)) recordFieldValue();
  scheduleValueReads();
}

function recordNativeDialogs(): void {
  interceptMethod(window, 'alert', (callOriginal, args) => {
    recordUserInput({ type: 'dialog-response', dialog: 'accept' });
    callOriginal(...args);
  });
  interceptMethod(window, 'confirm', (callOriginal, args) => {
    const isAccepted = callOriginal(...args);
    recordUserInput({ type: 'dialog-response', dialog: isAccepted ? 'accept' : 'dismiss' });
    return isAccepted;
  });
  interceptMethod(window, 'prompt', (callOriginal, args) => {
    const answer = callOriginal(...args);
    recordUserInput({
      type: 'dialog-response',
      dialog: answer === null ? 'dismiss' : { answer },
      isSecret: SECRET_NAME_PATTERN.test(String(args[0])),
    });
    return answer;
  });
}

/** A click that opens the file chooser is not recorded, because `fillForm` sets the files on the input directly. */
function recordFileChoosers(): void {
  interceptMethod(HTMLElement.prototype, 'click', (callOriginal, _args, element) => {
    if (element.matches('input[type=file]') && !getActiveField()) recordUserInput({ type: 'cancel-click' });
    callOriginal();
  });
}

export function startRecording(): void {
  // A new tab or frame keeps its window and listeners when its first document loads.
  if (REF_GLOBAL in window) return;
  Object.defineProperty(window, REF_GLOBAL, { value: getElementRef });
  trackPointerState();
  recordNavigation();
  trackHovers();
  recordPointerInput();
  recordKeys();
  recordNativeDialogs();
  recordFileChoosers();
  addUserInputListener('beforeinput', handleEditEvent);
  addUserInputListener('input', handleEditEvent);
  for (const type of ['pointerup', 'click', 'keyup'] as const) addUserInputListener(type, scheduleValueReads);
}
