import { isDocumentUnloading } from '../event-buffer.ts';
import { getTimestampMs, waitForNextFrame } from '../natives.ts';
import type { Task } from '../task.ts';
import { advanceAnimations, getRunningAnimations } from './animations.ts';
import { createRootContext, getLatestActionId } from './async-context.ts';
import { getClockTimeMs, shiftClock } from './clock.ts';
import { flushRendering } from './idle.ts';
import { PendingWorkWait } from './pending-work-wait.ts';
import { MIN_LOOP_OCCURRENCE_COUNT } from './recurrence.ts';
import { getPendingWork } from './registry.ts';
import { listTimers, resumeTimers, runSuspendedTimer, type Timer } from './timers.ts';

/** A loop runs at least this many ticks, however slow the machine: an hour at one tick a second. */
const MIN_TICK_COUNT = 3600;
/** A tick that waits for a response counts as this many ticks. */
const REQUEST_TICK_WEIGHT = 60;

interface Loop {
  tickCount: number;
  weightedTickCount: number;
  /** `throttled`: its ticks are skipped, except one at the end. `finished`: that tick has run. */
  state?: 'throttled' | 'finished';
}

/**
 * Advances this document's clock for `advanceClock`, and runs each timer that falls due, in order, as work of the latest
 * action. After `budgetMs` of real time, a loop with many ticks is throttled, as in a tab that was suspended.
 */
export class TimerReplay {
  /** The delay of a timer whose ticks were skipped, if any. */
  skippedDelayMs?: number;
  private readonly loopsBySignature = new Map<string, Loop>();
  private readonly endMs: number;
  private readonly budgetEndMs: number;

  constructor(
    private readonly task: Task,
    private readonly durationMs: number,
    budgetMs: number,
  ) {
    this.endMs = getClockTimeMs() + durationMs;
    this.budgetEndMs = getTimestampMs() + budgetMs;
  }

  /** Resolves to false if a navigation or the deadline stopped the clock before its end. */
  async runTimers(): Promise<boolean> {
    const animations = getRunningAnimations();
    try {
      for (let timer = this.findNextTimer(); timer; timer = this.findNextTimer()) {
        await this.runTimer(timer);
        if (isDocumentUnloading() || this.task.isExpired) return false;
      }
      shiftClockTo(this.endMs);
    } finally {
      this.markLoopsAsBackground();
      resumeTimers();
    }
    advanceAnimations(animations, this.durationMs);
    // Animation frame loops and the end events of animations observe the new time in the next frame.
    await waitForNextFrame();
    return true;
  }

  private getDueMs({ signature, dueMs }: Timer): number {
    const state = this.loopsBySignature.get(signature)?.state;
    return state === 'finished' ? Infinity : Math.max(dueMs, state ? this.endMs : 0);
  }

  private findNextTimer(): Timer | undefined {
    let nextTimer: Timer | undefined;
    for (const timer of listTimers())
      if (!nextTimer || this.getDueMs(timer) < this.getDueMs(nextTimer)) nextTimer = timer;
    return nextTimer && this.getDueMs(nextTimer) <= this.endMs ? nextTimer : undefined;
  }

  private async runTimer(timer: Timer): Promise<void> {
    const dueMs = this.getDueMs(timer);
    if (dueMs > timer.dueMs) this.skippedDelayMs = timer.delayMs;
    const loop = this.loopsBySignature.get(timer.signature) ?? { tickCount: 0, weightedTickCount: 0 };
    this.loopsBySignature.set(timer.signature, loop);
    shiftClockTo(dueMs);
    // Each tick has a root context, so that the requests of a loop are not background work.
    runSuspendedTimer(timer, dueMs, createRootContext({ actionId: getLatestActionId() }));
    await flushRendering();
    loop.tickCount++;
    loop.weightedTickCount++;
    // A response must not lose a race against a later timer, such as the request's own timeout.
    if (getPendingWork('action').some(({ kind }) => kind === 'request' || kind === 'operation')) {
      loop.weightedTickCount += REQUEST_TICK_WEIGHT;
      this.markLoopsAsBackground();
      resumeTimers();
      await new PendingWorkWait(this.task, 'action', { isRealTime: true }).waitForCompletion();
    }
    if (loop.state) loop.state = 'finished';
    else if (loop.weightedTickCount > MIN_TICK_COUNT && getTimestampMs() > this.budgetEndMs) loop.state = 'throttled';
  }

  /** Otherwise later waits would include the next timer of each loop, as new work of the action. */
  private markLoopsAsBackground(): void {
    for (const { signature, context } of listTimers())
      if ((this.loopsBySignature.get(signature)?.tickCount ?? 0) >= MIN_LOOP_OCCURRENCE_COUNT)
        context.isBackground = true;
  }
}

function shiftClockTo(timeMs: number): void {
  const durationMs = Math.ceil(timeMs - getClockTimeMs());
  if (durationMs > 0) shiftClock(durationMs);
}
