import { StepFailure } from '../../shared/failure.ts';
import { getChangeVersion } from '../change-notifier.ts';
import { queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { hasUnsentEvents } from '../event-buffer.ts';
import { beginPageLoadContext } from '../pending-work/async-context.ts';
import { getBusyReason, getBusyReasonSync, isDocumentLoaded } from '../pending-work/idle.ts';
import { PendingWorkWait } from '../pending-work/pending-work-wait.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import { BUSY_PAGE_HINT, type WaitLevel } from '../protocol.ts';
import { FRAME_SELECTOR } from '../read/containers.ts';
import { RETRY, RetryResult } from '../retry.ts';
import type { Task, TaskFunction } from '../task.ts';
import { hasUnresolvedValidationErrors, recordUnresolvedValidationErrors } from '../watchers/forms.ts';
import { flushAllWatchers, flushEntityWatcher } from '../watchers/index.ts';
import { hasVisiblePasswordField } from './login-state.ts';

export async function runInVisibleFrames<Args, Value>(
  task: Task,
  taskFunction: TaskFunction<Args, Value>,
  args: NoInfer<Args>,
): Promise<(Value | undefined)[]> {
  const results: (Value | undefined)[] = [];
  for (const frame of queryAll(FRAME_SELECTOR).filter(isVisible))
    results.push(await task.runInFrame(frame, taskFunction, args));
  return results;
}

/**
 * Waits for the work at `level` in this document and its frames. Resolves to the label of a request that was still
 * pending at the deadline, if any. `isRealTime` prevents fast-forwarding.
 */
export async function waitForPendingWork(
  task: Task,
  { level, ...options }: { level: WaitLevel; isRealTime?: boolean; isSyncRequired?: boolean },
): Promise<string | undefined> {
  const waitInDocument = (waitOptions: typeof options): Promise<string | undefined> =>
    new PendingWorkWait(task, level, waitOptions).waitForCompletion();
  const pendingLabel = await waitInDocument(options);
  const frameLabels = await runInVisibleFrames(task, waitForPendingWork, { level });
  // A frame's work may have started work in this document.
  return pendingLabel ?? frameLabels.find(Boolean) ?? (frameLabels.length > 0 ? waitInDocument({}) : undefined);
}

/** Creates the wait that precedes each attempt of an action's task. */
export function createIdlePageWait(isSyncRequired: boolean): (task: Task) => Promise<void> {
  let idleVersion: number | undefined;
  return async (task) => {
    const isFirstWait = idleVersion === undefined;
    const isUnchanged = idleVersion === getChangeVersion() && getPendingWork('action').length === 0;
    if (isUnchanged || (task.isExpired && !isFirstWait)) return;
    const pendingLabel = await waitForPendingWork(task, {
      level: 'action',
      isSyncRequired: isSyncRequired && isFirstWait,
    });
    idleVersion = getChangeVersion();
    if (pendingLabel) {
      throw new StepFailure({
        kind: 'not-actionable',
        message: `The page did not become idle before the step: it is still waiting for ${pendingLabel}`,
        hint: 'To act on a loading page, add `waitForIdle: false`. To exclude a request from all waits, add it to `ignore.requests`.',
      });
    }
  };
}

/** Waits for the work at `level`, then records the changes that it caused. `isNavigation` means that a step navigates next. */
export async function finishPendingWork(
  task: Task,
  { isNavigation, ...options }: Parameters<typeof waitForPendingWork>[1] & { isNavigation?: boolean },
): Promise<void> {
  await waitForPendingWork(task, options);
  flushAllWatchers();
  // A navigation within the document starts work that does not belong to the previous action.
  if (isNavigation) beginPageLoadContext();
}

/** Waits for pending work, then returns the reason why this document or one of its frames is still not idle, if any. */
export async function getBusyReasonInFrames(task: Task, _args?: null): Promise<string | undefined> {
  await new PendingWorkWait(task, 'idle').waitForCompletion();
  return (
    getBusyReasonSync(task.isExpired) ??
    (await runInVisibleFrames(task, getBusyReasonInFrames, null)).find(Boolean) ??
    undefined
  );
}

/** Resolves to true when this document and its frames are idle, or to false at the step's timeout. */
export function waitForIdleFrames(task: Task): Promise<boolean> {
  return task.retryUntil(async () => !(await getBusyReasonWithoutOverlays(task)) || (task.isExpired ? false : RETRY));
}

/** Like `getBusyReasonInFrames`, and handles the overlays that appear meanwhile, since they may hide the page. */
async function getBusyReasonWithoutOverlays(task: Task): Promise<string | undefined> {
  for (;;) {
    const busyReason = await getBusyReasonInFrames(task);
    if (!(await task.handleOverlays())) return busyReason;
  }
}

/** Defers `evaluateAssertion` until the page is idle, so that a negative assertion cannot pass prematurely. */
export async function evaluateWhenIdle(
  task: Task,
  assertionDescription: string,
  evaluateAssertion: () => Promise<true | RetryResult>,
): Promise<true | RetryResult> {
  const busyReason = await getBusyReasonWithoutOverlays(task);
  if (!busyReason) {
    const result = await evaluateAssertion();
    // An overlay may have appeared while a list was scrolled or a frame was searched.
    const isHidden = result === true && (await task.handleOverlays(0, true));
    return isHidden ? evaluateWhenIdle(task, assertionDescription, evaluateAssertion) : result;
  }
  return new RetryResult(async () => {
    const result = await evaluateAssertion();
    if (result instanceof RetryResult) return result.explainFailure();
    return {
      kind: 'expectation-failed',
      message: `Cannot verify that ${assertionDescription}: the page did not become idle, because ${busyReason}`,
      hint: BUSY_PAGE_HINT,
    };
  });
}

export function waitForPageIdle(task: Task): Promise<boolean> {
  return task.retryUntil(async () => {
    const busyReason = await getBusyReasonWithoutOverlays(task);
    if (busyReason && !task.isExpired) return RETRY;
    await collectEvents(task);
    return !busyReason;
  });
}

/** If `detectsLoginForm`, resolves to true if the loaded page shows a password field. */
export async function waitForPageLoad(
  task: Task,
  { detectsLoginForm }: { detectsLoginForm?: boolean },
): Promise<boolean> {
  await task.retryUntil(
    () =>
      isDocumentLoaded() ||
      new RetryResult(() => ({ kind: 'navigation-failed', message: `${location.href} did not finish loading` })),
  );
  return detectsLoginForm === true && hasVisiblePasswordField();
}

/** Records pending entity changes in this document and its frames. The replies deliver the buffered events. */
export async function collectEvents(task: Task, _args?: null): Promise<void> {
  flushEntityWatcher();
  await runInVisibleFrames(task, collectEvents, null);
}

/** Resolves when the event buffer has unsent events, or when the step times out. */
export async function waitForEvents(task: Task): Promise<void> {
  await task.retryUntil(async () => {
    if (hasUnresolvedValidationErrors() && !(await getBusyReason())) recordUnresolvedValidationErrors();
    flushEntityWatcher();
    if (hasUnsentEvents()) return true;
    await runInVisibleFrames(task, collectEvents, null);
    return task.isExpired || RETRY;
  });
}
