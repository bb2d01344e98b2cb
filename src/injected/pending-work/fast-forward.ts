// Shortens waits by advancing the app's clock. Timers, animations, `Date` and `performance.now` advance together, and
// never past the next timer, so the app observes the same order of events as in real time.
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { getTimestampMs } from '../natives.ts';
import { advanceAnimations, getAncestorAnimations, getRemainingMs, getRunningAnimations } from './animations.ts';
import { getClockTimeMs, isClockReplaced, shiftClock } from './clock.ts';
import { getMessageExpiryMs } from './messages.ts';
import { getWaitSettings, hasPendingResponse } from './registry.ts';
import { getNextTimerDueMs, rescheduleTimers } from './timers.ts';

/** Longer animations run normally, because they may act as timers, such as one that dismisses a toast. */
const MAX_SKIPPED_ANIMATION_MS = 1000;

let hasBrowserWork = false;
let animationBudgetMs = 0;

/** Records whether the driver has seen work that the page cannot observe, such as an import or a worker's request. */
export function setBrowserWorkState(hasWork: boolean): void {
  hasBrowserWork = hasWork;
}

export function hasPendingBrowserWork(): boolean {
  return hasBrowserWork;
}

/** Called for each task and field, so that a page that animates forever cannot race ahead of a failing step. */
export function resetAnimationBudget(): void {
  animationBudgetMs = 2 * MAX_SKIPPED_ANIMATION_MS;
}

export function canFastForward(): boolean {
  // Messages between windows cannot be observed, and each window has its own clock.
  const hasOtherWindows = window.length > 0 || window !== top || window.opener !== null;
  return (
    getWaitSettings().canFastForward &&
    document.readyState === 'complete' &&
    !hasOtherWindows &&
    !isClockReplaced() &&
    !hasPendingResponse() &&
    getMessageExpiryMs() <= getTimestampMs()
  );
}

/** Returns the time until the next timer runs or the next animation ends. */
export function getNextEventDelayMs(): number {
  return Math.min(getNextTimerDueMs() - getClockTimeMs(), ...getRunningAnimations().map(getRemainingMs));
}

/** Advances the clock by at most `maxDurationMs`. Returns the skipped time. A timer that is then due runs in a later task. */
export function advanceClock(maxDurationMs: number): number {
  const durationMs = Math.ceil(Math.min(maxDurationMs, getNextTimerDueMs() - getClockTimeMs()));
  if (durationMs <= 0) return 0;
  advanceAnimations(getRunningAnimations(), durationMs);
  shiftClock(durationMs);
  rescheduleTimers();
  invalidateLayoutCache();
  return durationMs;
}

/**
 * Advances the clock toward the end of the short animations of `element` and its ancestors, or of the whole document.
 * Returns true if there were any, in which case a timer may be due before they end.
 */
export function skipAnimations(element?: Element): boolean {
  const remainingDurationsMs = (element ? getAncestorAnimations(element) : getRunningAnimations())
    .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= MAX_SKIPPED_ANIMATION_MS)
    .map(getRemainingMs)
    .filter((remainingMs) => remainingMs <= animationBudgetMs);
  if (remainingDurationsMs.length === 0 || hasBrowserWork || !canFastForward()) return false;
  animationBudgetMs -= Math.max(1, advanceClock(Math.max(1, ...remainingDurationsMs)));
  return true;
}
