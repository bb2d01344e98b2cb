import { notifyChange } from '../../change-notifier.ts';
import { waitForDelay } from '../../natives.ts';
import { isToast, TOAST_SELECTOR } from '../../read/toasts.ts';
import type { Task } from '../../task.ts';
import { addUserInputListener, recordUserInput } from './user-input.ts';

/** Delay for the `click` event that follows a pointer release, and for the app's first DOM update. */
const CLICK_REACTION_DELAY_MS = 50;

let isPointerDown = false;

/** Toast mutations are ignored: a timer removes the toast, and its insertion is recorded as a separate event. */
function isToastMutation({ target, removedNodes }: MutationRecord): boolean {
  return [target, ...removedNodes]
    .flatMap((node) => (node instanceof Element && node.closest(TOAST_SELECTOR)) || [])
    .some(isToast);
}

function observeDomReaction(): void {
  const observer = new MutationObserver((changes) => {
    if (changes.every(isToastMutation)) return;
    observer.disconnect();
    recordUserInput({ type: 'dom-change' });
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  void waitForDelay(2 * CLICK_REACTION_DELAY_MS).then(() => observer.disconnect());
}

export function trackPointerState(): void {
  for (const type of ['pointerup', 'keydown', 'contextmenu'] as const) addUserInputListener(type, observeDomReaction);
  const createStateSetter = (isDown: boolean) => (): void => {
    isPointerDown = isDown;
    notifyChange();
  };
  addUserInputListener('pointerdown', createStateSetter(true));
  for (const type of ['pointerup', 'dragend', 'contextmenu'] as const)
    addUserInputListener(type, createStateSetter(false));
}

/** Waits for `pointerup`, because the app handles a click only after the mouse button is released. */
export async function waitForPointerRelease(task: Task): Promise<void> {
  await task.pollWithTimeout(Infinity, () => !isPointerDown);
  await waitForDelay(CLICK_REACTION_DELAY_MS);
}
