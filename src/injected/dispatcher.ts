import { StepFailure } from '../shared/failure.ts';
import { notifyChange } from './change-notifier.ts';
import { acknowledgeEvents, isDocumentUnloading, recordDriverCall, takeEventBatch } from './event-buffer.ts';
import { detectReplacedMethods } from './native-methods.ts';
import { isScriptingDisabled, parseJson, stringifyJson } from './natives.ts';
import { clearUnreportedActivity } from './pending-work/async-context.ts';
import { resetAnimationBudget, setBrowserWorkState } from './pending-work/fast-forward.ts';
import { setWaitSettings } from './pending-work/registry.ts';
import type { DriverRequest, InjectedRequest, TaskOutcome, TaskStart } from './protocol.ts';
import { setTestIdAttribute } from './read/annotations.ts';
import { SingleAttemptTask, Task } from './task.ts';
import { getTaskName, type TaskName, tasks } from './tasks/index.ts';
import { createOverlayHandler, mayHaveOverlay } from './tasks/overlays.ts';
import { createIdlePageWait } from './tasks/wait.ts';
import { setInferredRowEventsEnabled } from './watchers/entities.ts';
import { flushMutations } from './watchers/index.ts';

type ReplyBody = TaskOutcome | { driverRequest: DriverRequest } | { errorStack: string };

interface RunningTask {
  task: Task;
  sendReply(replyBody: ReplyBody): void;
  resumeTask?(response: unknown): void;
  abortTask?(reason: Error): void;
}

const runningTasks = new Map<number, RunningTask>();

export async function handleCall(requestJson: string): Promise<string> {
  detectReplacedMethods();
  const request = parseJson(requestJson) as InjectedRequest;
  recordDriverCall();
  setBrowserWorkState(request.hasBrowserWork);
  if (request.acknowledged) acknowledgeEvents(request.acknowledged.documentId, request.acknowledged.seq);
  const replyBody = await new Promise<ReplyBody>((sendReply) => dispatchRequest(request, sendReply));
  flushMutations();
  // The driver ignores the reply to an `expire` or `abort` message.
  if (!('isDocumentDestroyed' in replyBody)) clearUnreportedActivity();
  return stringifyJson({ ...replyBody, batch: takeEventBatch() });
}

function dispatchRequest(request: InjectedRequest, sendReply: RunningTask['sendReply']): void {
  if ('taskName' in request) {
    runTask(request, sendReply);
    return;
  }
  const runningTask = runningTasks.get(request.taskId);
  if (runningTask) runningTask.task.isExpired = request.isExpired;
  if (runningTask && 'driverResponse' in request) {
    runningTask.sendReply = sendReply;
    runningTask.resumeTask?.(request.driverResponse);
  } else {
    if ('abort' in request) runningTask?.abortTask?.(new Error('The driver aborted the task'));
    notifyChange();
    sendReply({ isDocumentDestroyed: true });
  }
}

async function runTask(request: InjectedRequest & TaskStart, sendReply: RunningTask['sendReply']): Promise<void> {
  const sendDriverRequest = <DriverResponse>(driverRequest: DriverRequest): Promise<DriverResponse> =>
    new Promise((resolve, reject) => {
      runningTask.resumeTask = resolve as RunningTask['resumeTask'];
      runningTask.abortTask = reject;
      runningTask.sendReply({
        driverRequest:
          driverRequest.type === 'frame' || driverRequest.type === 'sync' || driverRequest.type === 'overlay'
            ? driverRequest
            : { ...driverRequest, fieldIndex: runningTask.task.fieldIndex, isScriptingDisabled },
      });
    });
  setWaitSettings(request.waitSettings);
  setTestIdAttribute(request.testIdAttribute);
  setInferredRowEventsEnabled(!request.skipsInferredRowEvents);
  resetAnimationBudget();
  const { actionId, idleWait, overlayConditions } = request;
  const handleOverlays = overlayConditions && createOverlayHandler(overlayConditions);
  const waitForIdlePage = idleWait && createIdlePageWait(idleWait.isSyncRequired);
  const runningTask: RunningTask = {
    task: new Task({ sendDriverRequest, getTaskName, waitForIdlePage, handleOverlays }, actionId),
    sendReply,
  };
  runningTask.task.isExpired = runningTask.task.isCondition = request.isExpired;
  runningTasks.set(request.taskId, runningTask);
  try {
    const result = await tasks[request.taskName as TaskName](runningTask.task, request.args as never);
    const prefetchedResults = await runPrefetchQueries(request);
    runningTask.sendReply({ result: result ?? null, prefetchedResults });
  } catch (error) {
    runningTask.sendReply(
      error instanceof StepFailure ? { failure: error.failure } : { errorStack: String((error as Error).stack) },
    );
  } finally {
    runningTasks.delete(request.taskId);
  }
}

async function runPrefetchQueries({ prefetchQueries = [], overlayConditions }: TaskStart): Promise<unknown[]> {
  const results: unknown[] = [];
  try {
    const shouldCheckOverlays = overlayConditions && prefetchQueries.length > 0;
    if (shouldCheckOverlays && (await mayHaveOverlay(new SingleAttemptTask(), overlayConditions))) return [];
    const handleOverlays = overlayConditions && createOverlayHandler(overlayConditions);
    for (const { task, args } of prefetchQueries)
      results.push((await tasks[task as TaskName](new SingleAttemptTask({ handleOverlays }), args as never)) ?? null);
  } catch {
    // A query that does not pass at once ends the prefetch. Its own step retries it and reports the failure.
  }
  // Results from an unloading document are not valid for later steps.
  return isDocumentUnloading() ? [] : results;
}
