import { interceptMethod } from '../intercept.ts';
import { clearNativeTimeout, reportNativeError, setNativeInterval, setNativeTimeout } from '../natives.ts';
import { type AsyncContext, enterContext, getCurrentContext, recordActivity } from './async-context.ts';
import { getClockOffsetMs, getClockTimeMs } from './clock.ts';
import { recordHandlerScripts } from './handler-scripts.ts';
import { createWorkContext, registerPendingWork } from './registry.ts';
import { FRAME_DURATION_MS, MAX_RENDERING_DELAY_MS } from './wait-rules.ts';

/** Browsers delay nested timers by at least this long. */
const MIN_NESTED_DELAY_MS = 4;
const SIGNATURE_SOURCE_LENGTH = 200;

export interface Timer {
  /** Equal for the timers of one loop. */
  readonly signature: string;
  readonly delayMs: number;
  readonly context: AsyncContext;
  /** The next run, on the app's clock. */
  dueMs: number;
  /** Differs from the app's timer id once the timer has been rescheduled. */
  nativeId: number;
  /**
   * Runs the callback, by default in the timer's own context. `isRescheduled` means that no native interval is running
   * for this timer.
   */
  runCallback(isRescheduled?: boolean, callbackContext?: AsyncContext): void;
  completeWork(): void;
  /** Set while the callback of an interval runs. */
  runningTick?: AsyncContext['interval'];
}

const timersById = new Map<number, Timer>();
const getFunctionSource = Function.prototype.toString;
/** While defined, only `runSuspendedTimer` runs timers, and delays count from this time, so that a loop does not drift. */
let suspendedTimeMs: number | undefined;

export function listTimers(): Timer[] {
  return [...timersById.values()];
}

/** Suspends all timers until `resumeTimers`, and runs `timer` in `context` as if the time were `timeMs`. */
export function runSuspendedTimer(timer: Timer, timeMs: number, context: AsyncContext): void {
  suspendedTimeMs = timeMs;
  clearNativeTimeout(timer.nativeId);
  try {
    timer.runCallback(false, context);
  } catch (error) {
    reportNativeError(error);
  }
}

export function resumeTimers(): void {
  suspendedTimeMs = undefined;
  rescheduleTimers();
}

/** Returns the time of the next timer or interval on the app's clock, or Infinity if there is none. */
export function getNextTimerDueMs(): number {
  return timersById.values().reduce((earliestMs, { dueMs }) => Math.min(earliestMs, dueMs), Infinity);
}

/** Moves the native timers to their due times after the clock was shifted, and keeps their order. */
export function rescheduleTimers(): void {
  const nowMs = getClockTimeMs();
  for (const timer of [...timersById.values()].sort((left, right) => left.dueMs - right.dueMs)) {
    clearNativeTimeout(timer.nativeId);
    timer.nativeId = setNativeTimeout(() => timer.runCallback(true), Math.ceil(timer.dueMs - nowMs));
  }
}

export function trackTimers(): void {
  for (const method of ['setTimeout', 'setInterval'] as const) {
    interceptMethod(window, method, (callOriginal, [callback, rawDelay, ...callbackArgs]) =>
      typeof callback === 'function'
        ? (startTimer(callback, Math.max(0, Number(rawDelay) | 0), callbackArgs, method === 'setInterval') as never)
        : callOriginal(callback, rawDelay, ...callbackArgs),
    );
  }
  for (const method of ['clearTimeout', 'clearInterval'] as const) {
    interceptMethod(window, method, (callOriginal, [id]) => {
      const timer = timersById.get(Number(id));
      timersById.delete(Number(id));
      timer?.completeWork();
      if (timer?.runningTick) {
        timer.runningTick.isRepeating = false;
        recordActivity();
      }
      callOriginal(timer?.nativeId ?? id);
    });
  }
  trackFrameCallbacks('requestAnimationFrame', 'cancelAnimationFrame');
  if ('requestIdleCallback' in window) trackFrameCallbacks('requestIdleCallback', 'cancelIdleCallback');
}

function createTimerContext(signature: string, delayMs: number): AsyncContext {
  const parentContext = getCurrentContext();
  const renderingMs =
    delayMs <= MAX_RENDERING_DELAY_MS ? parentContext.renderingMs + Math.max(delayMs, MIN_NESTED_DELAY_MS) : 0;
  return { ...createWorkContext(parentContext, signature), renderingMs, frameCount: 0, lastEndpointKey: undefined };
}

/**
 * The ticks of an interval are background work, except the one that clears it. That is the end of a countdown, or a
 * one-shot timer as RxJS implements it.
 */
function startTimer(callback: CallableFunction, delayMs: number, args: unknown[], isInterval: boolean): number {
  recordHandlerScripts();
  // The signature has only the delay's magnitude, because loops add jitter or correct their drift.
  const signature = `${Math.clz32(delayMs)} ${getFunctionSource.call(callback).slice(0, SIGNATURE_SOURCE_LENGTH)}`;
  const context = createTimerContext(signature, delayMs);
  const runCallback: Timer['runCallback'] = (isRescheduled, callbackContext) => {
    if (suspendedTimeMs !== undefined && !callbackContext) return;
    timer.completeWork();
    timer.dueMs = (suspendedTimeMs ?? getClockTimeMs()) + Math.max(delayMs, MIN_NESTED_DELAY_MS);
    if (!isInterval) timersById.delete(id);
    else if (isRescheduled) timer.nativeId = setNativeInterval(runCallback, delayMs);
    timer.runningTick = isInterval ? { isRepeating: true } : undefined;
    enterContext(callbackContext ?? { ...context, interval: timer.runningTick ?? context.interval });
    try {
      Reflect.apply(callback, window, args);
    } finally {
      timer.runningTick = undefined;
    }
  };
  const id = (isInterval ? setNativeInterval : setNativeTimeout)(() => runCallback(), delayMs);
  const completeWork = registerPendingWork({ kind: 'timer', context, delayMs, label: `a timer of ${delayMs} ms` });
  const dueMs = (suspendedTimeMs ?? getClockTimeMs()) + delayMs;
  const timer: Timer = { signature, delayMs, context, dueMs, nativeId: id, runCallback, completeWork };
  timersById.set(id, timer);
  return id;
}

function trackFrameCallbacks(
  requestMethod: 'requestAnimationFrame' | 'requestIdleCallback',
  cancelMethod: 'cancelAnimationFrame' | 'cancelIdleCallback',
): void {
  const completionsById = new Map<number, () => void>();
  const completeWork = (id: number): void => {
    completionsById.get(id)?.();
    completionsById.delete(id);
  };
  interceptMethod(window, requestMethod as 'requestAnimationFrame', (callOriginal, [callback, ...options]) => {
    if (typeof callback !== 'function') return callOriginal(callback);
    const parentContext = getCurrentContext();
    const context = {
      ...parentContext,
      frameCount: parentContext.frameCount + 1,
      renderingMs: parentContext.renderingMs + FRAME_DURATION_MS,
    };
    const id = callOriginal(
      (argument) => {
        completeWork(id);
        enterContext(context);
        callback(typeof argument === 'number' ? argument + getClockOffsetMs() : argument);
      },
      ...options,
    );
    completionsById.set(id, registerPendingWork({ kind: 'animation-frame', context, label: 'an animation frame' }));
    return id;
  });
  interceptMethod(window, cancelMethod, (callOriginal, [id]) => {
    completeWork(id);
    callOriginal(id);
  });
}
