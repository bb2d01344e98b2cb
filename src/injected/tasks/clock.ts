import { StepFailure } from '../../shared/failure.ts';
import { setUnloadingState } from '../event-buffer.ts';
import { setLatestActionId } from '../pending-work/async-context.ts';
import { getDateNow, getDateOffsetMs, isClockReplaced, setDateOffset } from '../pending-work/clock.ts';
import { TimerReplay } from '../pending-work/timer-replay.ts';
import type { Task } from '../task.ts';

/** Returns the offset from the real time at which `Date` shows `dateTime`, by default the current offset. */
export async function getClockOffset(_task: Task, { dateTime }: { dateTime?: string }): Promise<number> {
  if (isClockReplaced()) {
    throw new StepFailure({
      kind: 'page-error',
      message: "The page's clock cannot be changed, because the test or the app has replaced `Date`",
      hint: "Use either Playwright's `page.clock`, or `setClock` and `advanceClock`.",
    });
  }
  return getDateOffsetMs() + (dateTime === undefined ? 0 : Date.parse(dateTime) - getDateNow());
}

export async function setClockOffset(_task: Task, offsetMs: number): Promise<void> {
  setDateOffset(offsetMs);
}

export interface TimerReplayResult {
  isComplete: boolean;
  skippedDelayMs?: number;
}

export async function replayTimers(
  task: Task,
  { durationMs, budgetMs, actionId }: { durationMs: number; budgetMs: number; actionId: number },
): Promise<TimerReplayResult> {
  // Unlike `Task.beginAction`, this does not make the site of a third-party frame first-party.
  setLatestActionId(actionId);
  setUnloadingState(false);
  const replay = new TimerReplay(task, durationMs, budgetMs);
  return { isComplete: await replay.runTimers(), skippedDelayMs: replay.skippedDelayMs };
}
