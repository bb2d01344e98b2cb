// Acknowledges the driver's input before the app receives it. The page can change between the hit test and the click,
// so a click that misses its target is blocked, which lets the driver dispatch another.
import { recordEvent } from '../event-buffer.ts';
import { setLatestActionId, setTypingState } from '../pending-work/async-context.ts';
import type { InputStatus } from '../protocol.ts';
import { RETRY } from '../retry.ts';
import type { Task } from '../task.ts';

const CLICK_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
/** The events that acknowledge a key, a drop, or the click of an execution mode. */
const COMPLETION_EVENTS = ['keydown', 'pointerup', 'drop', 'dragend', 'click', 'contextmenu'];
/**
 * If the script is injected after page load, the app's listeners run before the guard's, so the guard cannot block
 * their events.
 */
const isFirstListener = document.readyState === 'loading' || location.href === 'about:blank';

type HitTest = (hitElement: Element) => boolean;

let activeGuard: { isAcceptedHit: HitTest; status?: InputStatus } | undefined;
let isDriverInput = false;

/** Idempotent. Runs again before each click, because `document.open` removes every listener. */
export function installInputGuard(): void {
  for (const type of CLICK_EVENTS) window.addEventListener(type, handleClickEvent, true);
  window.addEventListener('keydown', trackExternalInput, true);
  for (const type of ['keydown', 'beforeinput', 'input', 'pointerdown', 'submit'])
    window.addEventListener(type, trackInputKind, true);
}

/**
 * Runs `sendInput` and attributes its events to the driver. Other input, such as a test's `page.click`, belongs to no
 * action.
 */
export async function sendDriverInput<Result>(sendInput: () => Promise<Result>): Promise<Result> {
  isDriverInput = true;
  try {
    return await sendInput();
  } finally {
    isDriverInput = false;
  }
}

/** Like `sendDriverInput`, and acknowledges the input regardless of which element receives it. */
export function sendAcknowledgedInput<Result>(sendInput: () => Promise<Result>): Promise<Result> {
  const acknowledgeInput = (): void => recordEvent({ type: 'input', status: 'received' });
  return runWithListener(COMPLETION_EVENTS, acknowledgeInput, () => sendDriverInput(sendInput));
}

/** Like `sendDriverInput`, and blocks the click unless `isAcceptedHit` returns true for its event target. */
export function sendGuardedClick<Result>(isAcceptedHit: HitTest, sendInput: () => Promise<Result>): Promise<Result> {
  installInputGuard();
  activeGuard = { isAcceptedHit };
  return sendDriverInput(sendInput).finally(deactivateInputGuard);
}

/** Resolves to a failure reason unless this document receives the mouse movement that `movePointer` dispatches. */
export async function checkPointerRouting(movePointer: () => Promise<string | null>): Promise<string | undefined> {
  let isReceived = false;
  const reason = await runWithListener(['pointermove'], () => (isReceived = true), movePointer);
  // The app may stop the event's propagation, and a document with scripting disabled only exposes `:hover`.
  return isReceived || document.querySelector(':root:hover')
    ? undefined
    : (reason ?? 'is in a frame that does not receive pointer events');
}

/** Waits for the guarded click event or the step timeout. The reply includes the input acknowledgement, if any. */
export async function waitForGuardedClick(task: Task): Promise<void> {
  await task.retryUntil(() => !activeGuard || activeGuard.status || task.isExpired || RETRY);
}

/** Stops blocking clicks, so that the user can operate the page manually. */
export async function deactivateInputGuard(): Promise<void> {
  activeGuard = undefined;
}

async function runWithListener<Result>(
  eventTypes: string[],
  onEvent: () => void,
  runOperation: () => Promise<Result>,
): Promise<Result> {
  for (const type of eventTypes) window.addEventListener(type, onEvent, true);
  try {
    return await runOperation();
  } finally {
    for (const type of eventTypes) window.removeEventListener(type, onEvent, true);
  }
}

function trackExternalInput(event: Event): void {
  if (event.isTrusted && !isDriverInput) setLatestActionId(undefined);
}

function trackInputKind({ type }: Event): void {
  setTypingState(type !== 'pointerdown' && type !== 'submit');
}

function handleClickEvent(event: Event): void {
  if (event.type === 'pointerdown') trackExternalInput(event);
  if (!activeGuard || !event.isTrusted) return;
  if (!activeGuard.status) {
    const [hitElement] = event.composedPath();
    const missStatus = isFirstListener ? 'blocked' : 'misdirected';
    activeGuard.status =
      hitElement instanceof Element && activeGuard.isAcceptedHit(hitElement) ? 'received' : missStatus;
    recordEvent({ type: 'input', status: activeGuard.status });
  }
  if (activeGuard.status !== 'received') {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
