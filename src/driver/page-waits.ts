// The waits that end in a verdict: before an absence check, before a `request` step, and before the page unloads.

import { BUSY_PAGE_HINT, type WaitLevel } from '../injected/protocol.ts';
import type { Scope } from '../model/target-query.ts';
import { formatDuration } from '../shared/duration.ts';
import { StepFailure } from '../shared/failure.ts';
import { throwActionFailure } from './action-failures.ts';
import { assertExpectedErrorsRemain } from './action-outcome.ts';
import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import type { PageDriver } from './page-driver.ts';

/** Waits in every tab for the work at `level`. */
export async function waitForPendingWork(driver: PageDriver, level: WaitLevel, isNavigation?: boolean): Promise<void> {
  const { browserWork, requestTracker } = driver[INTERNALS];
  requestTracker.settleDetachedRequests();
  for (const tab of driver.tabs.filter((candidate) => candidate.url() !== 'about:blank')) {
    const args = {
      level,
      isSyncRequired: browserWork.hasPendingMutation,
      isNavigation: isNavigation && tab === driver.page,
    };
    await driver.runQuery('finishPendingWork', args, new Deadline(driver.settings.stepTimeout), tab).catch((error) => {
      if (!tab.isClosed()) throw error;
    });
  }
  requestTracker.settleDetachedRequests();
}

/** Waits until the page is idle, and throws the failure of any action. Timers longer than a debounce keep running. */
export async function verifyActions(driver: PageDriver): Promise<void> {
  await waitForPendingWork(driver, 'idle');
  await throwActionFailure(driver);
  await driver.throwIfFailed();
}

/** Like `verifyActions`, and also fails a mutating request that has outlasted the wait, which another actor would race. */
export async function requireCompletedActions(driver: PageDriver): Promise<void> {
  await verifyActions(driver);
  driver[INTERNALS].requestTracker.settleOpenRequests();
  await throwActionFailure(driver, { shouldWaitForRetries: false });
}

/** Waits for all work that the steps started, before a navigation or the end of a scenario. Throws its failures. */
export async function finishActions(
  driver: PageDriver,
  { isNavigation }: { isNavigation?: boolean } = {},
): Promise<void> {
  // A failure that is already certain is thrown first, while the page still shows it.
  if (driver[INTERNALS].failureMonitor.listFailedActions().length > 0) await verifyActions(driver);
  await waitForPendingWork(driver, 'unload', isNavigation);
  driver[INTERNALS].requestTracker.settleOpenRequests();
  await throwActionFailure(driver, { shouldWaitForRetries: false });
  assertExpectedErrorsRemain(driver);
  await driver.throwIfFailed();
}

/** Waits until the page is idle, or throws a failure that says why `subject` cannot be evaluated. */
export async function requireIdlePage(driver: PageDriver, subject: string, timeoutMs: number): Promise<void> {
  if (await driver.waitForPageIdle(timeoutMs)) return;
  const busyReason = (await driver.runQuery('getBusyReasonInFrames', null, 0)) ?? 'it was still busy';
  throw new StepFailure({
    kind: 'expectation-failed',
    message: `Cannot evaluate ${subject}: the page did not become idle within ${formatDuration(timeoutMs)}, because ${busyReason}`,
    hint: BUSY_PAGE_HINT,
  });
}

/** What an absence check looked for, and where. */
export interface AbsenceTarget {
  scopes?: Scope[];
  target?: unknown;
}

/** Throws if the page cannot show the content that an absence check looked for. */
export async function assertPageHealthy(driver: PageDriver, { scopes, target }: AbsenceTarget = {}): Promise<void> {
  const { pageHealth } = driver[INTERNALS];
  const targetText = typeof target === 'string' ? target : undefined;
  const replacedContent = pageHealth.hasReplacedContent
    ? await driver.runQuery('findReplacedContent', { scopes, targetText }, driver.settings.stepTimeout)
    : [];
  pageHealth.assertHealthy(driver.page, replacedContent);
}
