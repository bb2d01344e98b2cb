// Throws the failures that actions caused. They are held until the app can no longer retry and the scenario can no
// longer declare them as expected: until the next action step, a failed check, or the end of the scenario.

import type { WaitLevel } from '../injected/protocol.ts';
import type { ActionRecord } from './action-record.ts';
import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import type { PageDriver } from './page-driver.ts';

interface ThrowOptions {
  /** The running action, whose own failures a later check may still expect. */
  runningAction?: ActionRecord;
  /** False if the caller has already waited, or cannot. */
  shouldWaitForRetries?: boolean;
}

/** Throws the failure of the earliest action that failed unexpectedly, if any. */
export async function throwActionFailure(
  driver: PageDriver,
  { runningAction, shouldWaitForRetries = true }: ThrowOptions = {},
): Promise<void> {
  const { failureMonitor } = driver[INTERNALS];
  const listFailedActions = (): ActionRecord[] =>
    failureMonitor.listFailedActions().filter((action) => action !== runningAction);
  if (listFailedActions().length === 0) return;
  await matchInlineErrorTexts(driver, listFailedActions());
  // The shorter wait comes first, because the longer one dismisses the toasts that explain a failure.
  for (const level of shouldWaitForRetries ? (['idle', 'unload'] as const) : []) {
    const failedActions = listFailedActions();
    if (failedActions.length > 0 && failedActions.every(({ evidence }) => evidence.canRecover))
      await waitInMainFrame(driver, level, new Deadline(driver.settings.stepTimeout));
  }
  for (const action of listFailedActions()) failureMonitor.throwActionFailure(action);
}

/** Throws the failure of an action, if any, because that is the likely cause of the running step's failure. */
export function throwCauseOfStepFailure(driver: PageDriver): Promise<void> {
  driver[INTERNALS].requestTracker.settleOpenRequests(driver.settings.stepTimeout);
  return throwActionFailure(driver, { shouldWaitForRetries: false });
}

/**
 * Calls `runCheck`. Once an action has failed unexpectedly and the page is idle, the check gets a last attempt instead of
 * waiting for its timeout.
 */
export async function runCheckUntilActionFailure<Result>(
  driver: PageDriver,
  runCheck: () => Promise<Result>,
): Promise<Result> {
  const { eventLog, failureMonitor } = driver[INTERNALS];
  let waitDeadline: Deadline | undefined;
  const watchFailures = async (): Promise<void> => {
    if (waitDeadline || failureMonitor.listFailedActions().length === 0) return;
    const deadline = new Deadline(driver.settings.stepTimeout);
    const canRecover = failureMonitor.listFailedActions().every(({ evidence }) => evidence.canRecover);
    waitDeadline = deadline;
    const isIdle = await waitInMainFrame(driver, canRecover ? 'unload' : 'idle', deadline, true);
    waitDeadline = undefined;
    if (isIdle && !deadline.isExpired && failureMonitor.listFailedActions().length > 0) driver.cancelDeadlines();
  };
  const removeListener = eventLog.addEventListener(watchFailures);
  void watchFailures();
  try {
    return await runCheck();
  } finally {
    removeListener();
    waitDeadline?.cancelTimer();
  }
}

/** Calls `runCheck`, which gets its last attempt once the page is idle and `graceMs` more have passed. */
export async function runCheckUntilIdle<Result>(
  driver: PageDriver,
  graceMs: number,
  runCheck: () => Promise<Result>,
): Promise<Result> {
  const deadline = new Deadline(driver.settings.stepTimeout);
  const { failureMonitor } = driver[INTERNALS];
  let timer: NodeJS.Timeout | undefined;
  // The wait starts late, so that a check that passes at once pays nothing for it.
  const scheduleWait = (): void => {
    timer = setTimeout(async () => {
      const isIdle = await waitInMainFrame(driver, 'idle', deadline, true);
      if (isIdle && !deadline.isExpired) timer = setTimeout(endCheck, graceMs / 2);
    }, graceMs / 2);
  };
  // The steps of an overlay that interrupts the check keep their own timeouts.
  const wasOverlayRunning = failureMonitor.isOverlayRunning;
  const endCheck = (): void =>
    failureMonitor.isOverlayRunning && !wasOverlayRunning ? scheduleWait() : driver.cancelDeadlines();
  scheduleWait();
  try {
    return await runCheck();
  } finally {
    clearTimeout(timer);
    deadline.cancelTimer();
  }
}

/** A text check also expects a failure if it matches an error message that is not a toast or banner. */
async function matchInlineErrorTexts(driver: PageDriver, failedActions: ActionRecord[]): Promise<void> {
  const checkedActions = failedActions.filter(({ evidence }) => evidence.checkedTexts.length > 0);
  if (checkedActions.length === 0) return;
  const errorTexts = await driver.tryTask('listErrorTexts', null);
  for (const { evidence } of checkedActions)
    evidence.isFailureExpected = evidence.hasCheckedErrorText(errorTexts?.result ?? []);
}

/** Resolves to false if the document was replaced during the wait. */
async function waitInMainFrame(
  driver: PageDriver,
  level: WaitLevel,
  deadline: Deadline,
  isRealTime?: boolean,
): Promise<boolean> {
  return (await driver.tryTask('waitForPendingWork', { level, isRealTime }, deadline)) !== undefined;
}
