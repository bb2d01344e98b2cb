import type { Page } from '@playwright/test';
import type { TimerReplayResult } from '../injected/tasks/clock.ts';
import { formatDuration } from '../shared/duration.ts';
import { StepFailure } from '../shared/failure.ts';
import { PAGE_LOAD_TIMEOUT_MS } from '../shared/settings.ts';
import { ActionExecutor } from './action-executor.ts';
import { throwActionFailure } from './action-failures.ts';
import type { ActionOptions } from './action-record.ts';
import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import { listLoadedFrames } from './loaded-frames.ts';
import type { PageDriver } from './page-driver.ts';
import { waitForPendingWork } from './page-waits.ts';

/** Once the step's timeout has elapsed, a tab that keeps reloading itself is followed through this many documents. */
const MIN_DOCUMENT_COUNT = 10;

interface Advance {
  durationMs: number;
  /** The real time after which loops are throttled. */
  budgetMs: number;
  actionId: number;
}

/** Returns the real time after which an `advanceClock` step with `timeoutMs` fails. */
export function getAdvanceLimitMs(timeoutMs: number): number {
  return timeoutMs + 2 * PAGE_LOAD_TIMEOUT_MS;
}

/** Advances the clock of every document of the scenario by `durationMs`, as an action of each driver. */
export async function advanceClock(
  step: ConstructorParameters<typeof ActionExecutor>[0],
  durationMs: number,
  options: ActionOptions,
): Promise<void> {
  const { session: activeDriver, record, timeoutMs } = step;
  const { clock } = activeDriver;
  for (const driver of options.waitForIdle === false ? [] : clock.drivers) {
    await waitForPendingWork(driver, 'action');
    await throwActionFailure(driver);
  }
  const advance = { durationMs, budgetMs: timeoutMs, actionId: record.index };
  const executor = new ActionExecutor(step, options);
  let offsetMs = 0;
  await Promise.all(
    clock.drivers.flatMap((driver) => {
      const { actionRecord } = driver === activeDriver ? executor : new ActionExecutor({ ...step, session: driver });
      driver.beginAction(actionRecord);
      return driver.tabs.map(async (tab) => {
        const isActiveTab = tab === activeDriver.page;
        const endOffsetMs = await advanceTab(driver, tab, advance);
        if (isActiveTab) offsetMs = endOffsetMs;
      });
    }),
  );
  await clock.setOffset(offsetMs);
  for (const driver of clock.drivers) await waitForPendingWork(driver, 'action');
  await executor.finishAction();
}

/** Resolves to the tab's new offset from the real time. If a timer navigates, the next document gets the remainder. */
async function advanceTab(driver: PageDriver, tab: Page, advance: Advance): Promise<number> {
  const deadline = new Deadline(getAdvanceLimitMs(advance.budgetMs));
  const budget = new Deadline(advance.budgetMs);
  const readOffset = (): Promise<number> => driver.runQuery('getClockOffset', {}, driver.settings.stepTimeout, tab);
  const endEpochMs = (await readOffset()) + Date.now() + advance.durationMs;
  try {
    let { durationMs } = advance;
    for (let documentCount = 1; !(await advanceDocuments(driver, tab, { ...advance, durationMs }, deadline));) {
      if (budget.isExpired && ++documentCount > MIN_DOCUMENT_COUNT) {
        driver.addWarning(
          `advanceClock skipped the remaining timers of ${tab.url()}, which keeps loading new documents.`,
        );
        return endEpochMs - Date.now();
      }
      await driver.runQuery('finishPendingWork', { level: 'action' }, driver.settings.stepTimeout, tab);
      durationMs = Math.max(0, endEpochMs - (await readOffset()) - Date.now());
    }
    return await readOffset();
  } catch (error) {
    // A timer may close its tab.
    if (tab.isClosed() && driver.tabs.length > 0) return endEpochMs - Date.now();
    throw error;
  }
}

/** Runs the timers of the tab's current documents. Resolves to false if its main frame navigates first. */
async function advanceDocuments(driver: PageDriver, tab: Page, advance: Advance, deadline: Deadline): Promise<boolean> {
  const childFrames = listLoadedFrames(tab).filter((frame) => frame.parentFrame());
  const taskContext = { deadline, requestTimeoutMs: advance.budgetMs };
  const outcomes = await Promise.all([
    driver.attemptTask('replayTimers', advance, taskContext, tab),
    ...childFrames.map((frame) =>
      driver[INTERNALS].injectedClient.runTask(frame, 'replayTimers', advance, taskContext),
    ),
  ]);
  if (deadline.isExpired) {
    throw new StepFailure({
      kind: 'page-error',
      message: `The page's timers were still running after ${formatDuration(deadline.durationMs)}`,
      hint: 'Advance the clock by a shorter duration, or raise `timeout`. `setClock` changes the time without running timers.',
    });
  }
  const results = outcomes.map((outcome) =>
    outcome && 'result' in outcome ? (outcome.result as TimerReplayResult) : undefined,
  );
  const skippedDelayMs = results.find((result) => result?.skippedDelayMs !== undefined)?.skippedDelayMs;
  if (skippedDelayMs !== undefined) {
    driver.addWarning(
      `advanceClock skipped ticks of a repeating timer of ${formatDuration(skippedDelayMs)}, because running all of them takes longer than ${formatDuration(advance.budgetMs)}. If the page counts them, raise the step's \`timeout\`.`,
    );
  }
  return results[0]?.isComplete ?? false;
}
