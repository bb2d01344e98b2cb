// Attributes asynchronous work to steps. Timers and requests capture the current context and restore it for their
// callbacks. Other code is attributed to the latest action, which favors reporting a failure over missing one.
import type { EventOrigin } from '../protocol.ts';
import { RecurrenceTracker } from './recurrence.ts';
import { MAX_DEBOUNCE_DELAY_MS } from './wait-rules.ts';

export interface AsyncContext extends EventOrigin {
  /** Shared by all work of one step. */
  recurrences: RecurrenceTracker;
  /** True if the chain began with the input of a value or a key. */
  isTyping?: boolean;
  /** True if the chain began with a scroll event or an intersection, and so may load rows. */
  isScrollWork?: boolean;
  /** Set in a tick of an interval. Work that the tick starts is background work, unless the tick clears the interval. */
  interval?: { isRepeating: boolean };
  /** The number of consecutive animation frames at the end of this chain. */
  frameCount: number;
  /** The total delay of the consecutive short timers and animation frames at the end of this chain. */
  renderingMs: number;
  /** The endpoint key of the request whose response is being handled, with no timer in between. */
  lastEndpointKey?: string;
}

/** No hook signals that a task's microtasks have drained, so a context stays active for this many microtask turns. */
const CONTEXT_MICROTASK_COUNT = 100;

export const createRootContext = (origin: EventOrigin): AsyncContext => ({
  ...origin,
  recurrences: new RecurrenceTracker(),
  frameCount: 0,
  renderingMs: 0,
});
export const BACKGROUND_CONTEXT = createRootContext({ isBackground: true });

/** The contexts of objects that invoke callbacks through events, such as XMLHttpRequest. */
export const contextByEventTarget = new WeakMap<EventTarget, AsyncContext>();
let latestActionContext = createRootContext({ isPageLoad: true });
let activeContext: AsyncContext | undefined;
let lastMessageContext: AsyncContext | undefined;
let remainingMicrotaskCount = 0;
let hasCallbackRun = false;

function beginRootContext(origin: Parameters<typeof createRootContext>[0]): void {
  latestActionContext = createRootContext(origin);
  lastMessageContext = undefined;
}

export function setLatestActionId(actionId: number | undefined): void {
  beginRootContext({ actionId });
}

/** Returns a function that makes the current action the latest one again. */
export function saveLatestAction(): () => void {
  const savedContext = latestActionContext;
  return () => {
    latestActionContext = savedContext;
    lastMessageContext = undefined;
  };
}

export function beginPageLoadContext(): void {
  beginRootContext({ isPageLoad: true });
}

/** Called for an input that a step repeats, so that the work which each one starts is not classified as an endless loop. */
export function resetRecurrences(): void {
  latestActionContext = { ...latestActionContext, recurrences: new RecurrenceTracker() };
  lastMessageContext = undefined;
}

export function getLatestActionId(): number | undefined {
  return latestActionContext.actionId;
}

/** Records whether the latest input of the current action enters a value, as opposed to a click or a submit. */
export function setTypingState(isTyping: boolean): void {
  latestActionContext = { ...latestActionContext, isTyping };
  recordActivity();
}

/** Saves the context for the next MessagePort callback, which schedulers such as React's use to continue work. */
export function captureMessageContext(): void {
  lastMessageContext = getCurrentContext();
}

export function getCurrentContext(): AsyncContext {
  if (activeContext) return activeContext;
  const { target, type } = window.event ?? {};
  if (!target) return latestActionContext;
  if (type === 'scroll' || type === 'scrollend') return { ...latestActionContext, isScrollWork: true };
  const isStream = target instanceof WebSocket || target instanceof EventSource;
  if (isStream && type !== 'open' && !(target instanceof WebSocket && type === 'message')) return BACKGROUND_CONTEXT;
  if (target instanceof MessagePort) return lastMessageContext ?? latestActionContext;
  return (
    contextByEventTarget.get((target instanceof IDBRequest && target.transaction) || target) ?? latestActionContext
  );
}

export function isBackgroundContext({ isBackground, interval }: AsyncContext): boolean {
  return isBackground ?? interval?.isRepeating ?? false;
}

export function getOrigin(context = getCurrentContext()): EventOrigin {
  const { actionId, isPageLoad } = context;
  return { actionId, isPageLoad, isBackground: isBackgroundContext(context) || undefined };
}

/** True if a step's input or callbacks ran since the last reply, and may have started work that only the driver sees. */
export function hasUnreportedActivity(): boolean {
  return hasCallbackRun;
}

export function recordActivity(): void {
  hasCallbackRun = true;
}

export function clearUnreportedActivity(): void {
  hasCallbackRun = false;
}

/** Activates `context` for the running callback and the promise callbacks that it schedules. */
export function enterContext(context: AsyncContext): void {
  activeContext = context;
  // An endless animation would otherwise require another `sync` request after each one.
  hasCallbackRun ||= !isBackgroundContext(context) && context.renderingMs <= MAX_DEBOUNCE_DELAY_MS;
  const isCountingDown = remainingMicrotaskCount > 0;
  remainingMicrotaskCount = CONTEXT_MICROTASK_COUNT;
  if (!isCountingDown) void expireContext();
}

/** For the reactions to scrolling that `window.event` does not identify: observers, and listeners in shadow trees. */
export function enterScrollContext(): void {
  const hadCallbackRun = hasCallbackRun;
  enterContext({ ...getCurrentContext(), isScrollWork: true });
  // Only attribution changes, so no additional `sync` request is required.
  hasCallbackRun = hadCallbackRun;
}

async function expireContext(): Promise<void> {
  while (--remainingMicrotaskCount > 0) await undefined;
  activeContext = undefined;
}
