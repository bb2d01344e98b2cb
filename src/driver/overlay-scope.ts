import type { OverlayQuery } from '../injected/protocol.ts';
import type { TimelineStep } from '../model/timeline.ts';
import { throwActionFailure } from './action-failures.ts';
import { type ActionRecord, createActionRecord } from './action-record.ts';
import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import { listLoadedFrames } from './loaded-frames.ts';
import type { PageDriver } from './page-driver.ts';
import { waitForPendingWork } from './page-waits.ts';

function createOverlayAction(timelineStep: TimelineStep): ActionRecord {
  return { ...createActionRecord(timelineStep, {}), isOverlay: true };
}

async function runInAllFrames(driver: PageDriver, task: string, args: unknown): Promise<void> {
  const deadline = new Deadline(driver.settings.stepTimeout);
  await Promise.all(listLoadedFrames(driver.page).map((frame) => driver.runFrameTask(frame, task, args, deadline)));
}

/** Resolves to true if `query` passes now. It is false in a document that is being replaced. */
export async function isOverlayPresent(driver: PageDriver, query: NonNullable<OverlayQuery>): Promise<boolean> {
  const deadline = new Deadline(driver.settings.stepTimeout);
  const outcome = await driver.runFrameTask(driver.page.mainFrame(), 'isOverlayPresent', query, deadline);
  return 'result' in outcome && outcome.result === true;
}

/** Calls `evaluateCheck`, whose passing does not declare the failure of the scenario's action as expected. */
export async function runIsolatedCheck<Result>(
  driver: PageDriver,
  timelineStep: TimelineStep,
  evaluateCheck: () => Promise<Result>,
): Promise<Result> {
  using _suspension = driver[INTERNALS].failureMonitor.suspendAction(createOverlayAction(timelineStep));
  driver.setPrefetchSource();
  return await evaluateCheck();
}

/**
 * Suspends the running step while `runSteps` runs the steps of the overlay `timelineStep`. The step then has the same
 * remaining timeout, dispatched inputs and signal window as before.
 */
export async function runInOverlayScope(
  driver: PageDriver,
  timelineStep: TimelineStep,
  { waitForIdle }: { waitForIdle: boolean },
  runSteps: () => Promise<void>,
): Promise<void> {
  const internals = driver[INTERNALS];
  const { failureMonitor, inputDispatcher } = internals;
  const { onFieldFilled, agentRestrictions } = driver;
  const overlayAction = createOverlayAction(timelineStep);
  using _pause = driver.pauseDeadlines();
  // What the scenario's pending requests render must count for the scenario.
  if (waitForIdle) await waitForPendingWork(driver, 'action');
  failureMonitor.registerAction(overlayAction);
  await runInAllFrames(driver, 'suspendStep', timelineStep.index);
  using _suspension = failureMonitor.suspendAction(overlayAction);
  // The author wrote these steps, also when they interrupt a model's.
  driver.agentRestrictions = undefined;
  try {
    await runSteps();
    if (waitForIdle) await waitForPendingWork(driver, 'action');
    await throwActionFailure(driver);
  } finally {
    internals.inputDispatcher = inputDispatcher;
    Object.assign(driver, { onFieldFilled, agentRestrictions });
    // A page that no longer responds fails the suspended step, and must not hide the overlay's own failure.
    await runInAllFrames(driver, 'resumeStep', timelineStep.index).catch(() => {});
  }
}
