import type { ElementHandle, Frame } from '@playwright/test';
import {
  type DriverRequest,
  INJECTED_GLOBAL,
  type InjectedApi,
  type InjectedReply,
  type InjectedRequest,
  type InputRequest,
  type SyncRequest,
  type SyncResponse,
  type TaskOutcome,
  type TaskStart,
  type WaitSettings,
} from '../injected/protocol.ts';
import { StepFailure } from '../shared/failure.ts';
import { PAGE_LOAD_TIMEOUT_MS } from '../shared/settings.ts';
import { type AgentRestrictions, createOriginDeniedFailure, isUrlAllowed } from './agent-restrictions.ts';
import { isDocumentDestroyedError } from './browser-errors.ts';
import type { BrowserWork } from './browser-work.ts';
import { Deadline } from './deadline.ts';
import { callWithEmptyStack } from './empty-stack.ts';
import type { EventLog } from './event-log.ts';
import type { InputDispatcher } from './input-dispatcher.ts';
import { INJECTED_SCRIPT_SOURCE } from './install-script.ts';
import type { NavigationTracker } from './navigation-tracker.ts';
import type { OverlayHook, RunContext } from './run-context.ts';

/** The time that a page has to respond after the step's deadline, before it is reported as unresponsive. */
export const RESPONSE_GRACE_PERIOD_MS = 5000;
/** The grace period for a child frame. A frame without a document is skipped, and queried again on the next attempt. */
const FRAME_GRACE_PERIOD_MS = 1000;

/** The waits for pending work in one step total at most this many step timeouts, or `MIN_IDLE_LIMIT_MS` if that is longer. */
const MAX_IDLE_TIMEOUT_COUNT = 4;
const MIN_IDLE_LIMIT_MS = 10_000;

/** A frame's ancestors, innermost first, each with the `ref` of the frame element that it contains. */
export type FramePath = { frame: Frame; ref: number }[];

/** The per-step state that is shared by the step's tasks. */
export interface TaskContext {
  deadline: Deadline;
  /** The timeout of each request that the task waits for. By default the duration of `deadline`. */
  requestTimeoutMs?: number;
  /** The timeline index of the action step. */
  actionId?: number;
  /** Dispatches `input`. Resolves to the failure reason if the input was blocked. */
  performInput?(input: InputRequest, frame: Frame, framePath: FramePath): Promise<string | undefined>;
  inputDispatcher?: InputDispatcher;
  overlayHook?: OverlayHook;
  /** True once a drag holds the pointer, which an overlay's steps would release. */
  isDragging?: boolean;
  /** Set if the action must start on an idle page. It throws the failures of earlier actions before the input. */
  earlierActions?: { hasFailure(): boolean; throwFailure(): Promise<void> };
}

/** The TaskContext of an action step, which always has an `inputDispatcher`. */
export type ActionTaskContext = TaskContext & { inputDispatcher: InputDispatcher };

type OutgoingMessage = Partial<InjectedRequest>;

/** Runs tasks in the injected script, and handles the driver requests that they send. */
export class InjectedClient {
  /** Set while model-generated steps run. No task then runs in a document of a disallowed origin. */
  agentRestrictions?: AgentRestrictions;
  private readonly eventLog: EventLog;
  private readonly navigationTracker: NavigationTracker;
  private readonly childFrames = new WeakMap<Frame, Map<string, Frame>>();
  private readonly browserWork: BrowserWork;
  private static lastTaskId = 0;

  constructor(
    eventLog: EventLog,
    navigationTracker: NavigationTracker,
    browserWork: BrowserWork,
    private readonly runContext: Pick<RunContext, 'testIdAttribute' | 'skipsInferredRowEvents'>,
  ) {
    this.browserWork = browserWork;
    this.eventLog = eventLog;
    this.navigationTracker = navigationTracker;
  }

  async runTask(
    frame: Frame,
    task: string,
    args: unknown,
    taskContext: TaskContext,
    { framePath = [], prefetchQueries }: { framePath?: FramePath; prefetchQueries?: TaskStart['prefetchQueries'] } = {},
  ): Promise<TaskOutcome> {
    if (!isUrlAllowed(this.agentRestrictions, frame.url())) {
      return frame.parentFrame() ? { isDocumentDestroyed: true } : { failure: createOriginDeniedFailure(frame.url()) };
    }
    const taskId = ++InjectedClient.lastTaskId;
    let reply = await this.exchangeMessage(
      frame,
      taskId,
      {
        taskName: task,
        args,
        actionId: taskContext.actionId,
        prefetchQueries,
        overlayConditions: taskContext.overlayHook?.conditions,
        testIdAttribute: this.runContext.testIdAttribute,
        skipsInferredRowEvents: this.runContext.skipsInferredRowEvents,
        waitSettings: this.getWaitSettings(taskContext),
        idleWait: taskContext.earlierActions && { isSyncRequired: taskContext.earlierActions.hasFailure() },
      },
      taskContext.deadline,
    );
    // Aborts the suspended task, whose input guard would otherwise remain active.
    const abortTask = (): void =>
      void this.sendMessage(frame, { abort: true, taskId, isExpired: true }).catch(() => {});
    while (reply && 'driverRequest' in reply) {
      const { driverRequest } = reply;
      const inputCount = taskContext.inputDispatcher?.inputCount;
      let driverResponse: TaskOutcome | SyncResponse | string | boolean | undefined;
      try {
        if (driverRequest.type === 'sync')
          driverResponse = await this.synchronizeWait(frame, driverRequest, taskContext);
        else if (driverRequest.type === 'frame')
          driverResponse = await this.runTaskInChildFrame(frame, driverRequest, taskContext, framePath);
        else if (driverRequest.type === 'overlay') driverResponse = await taskContext.overlayHook?.handleOverlays();
        else driverResponse = await taskContext.performInput?.(driverRequest, frame, framePath);
      } catch (error) {
        abortTask();
        throw error;
      }
      // Resuming the parent task would repeat the child frame's input, so the destroyed document is reported to
      // `inputDispatcher` instead.
      if (
        typeof driverResponse === 'object' &&
        'isDocumentDestroyed' in driverResponse &&
        taskContext.inputDispatcher?.inputCount !== inputCount
      ) {
        abortTask();
        return driverResponse;
      }
      reply = await this.exchangeMessage(
        frame,
        taskId,
        { driverResponse: driverResponse ?? null },
        taskContext.deadline,
      );
    }
    if (reply && 'errorStack' in reply)
      throw new Error(`The injected script failed in ${frame.url()}\n${reply.errorStack}`);
    return reply ?? { isDocumentDestroyed: true };
  }

  async getElementHandle(frame: Frame, ref: number): Promise<ElementHandle<Element> | null> {
    const handle = await frame.evaluateHandle(
      ([globalName, elementRef]) => (Reflect.get(window, globalName) as InjectedApi).getElement(elementRef),
      [INJECTED_GLOBAL, ref] as const,
    );
    return handle.asElement() as ElementHandle<Element> | null;
  }

  private getWaitSettings({ deadline, requestTimeoutMs = deadline.durationMs }: TaskContext): WaitSettings {
    return this.browserWork.getWaitSettings(requestTimeoutMs);
  }

  /** Completes the page's wait with the work that only the browser observes. Neither wait consumes the step timeout. */
  private async synchronizeWait(
    frame: Frame,
    syncRequest: SyncRequest,
    taskContext: TaskContext,
  ): Promise<SyncResponse> {
    const { deadline } = taskContext;
    const { timeoutMs } = this.getWaitSettings(taskContext);
    const maxTotalMs = Math.max(MIN_IDLE_LIMIT_MS, MAX_IDLE_TIMEOUT_COUNT * timeoutMs);
    const startMs = performance.now();
    deadline.extendTimer(syncRequest.waitedMs, maxTotalMs);
    if (!deadline.isExpired) {
      await this.browserWork.waitForWork(frame.page(), syncRequest, timeoutMs);
      if (syncRequest.level === 'action') await taskContext.earlierActions?.throwFailure();
      deadline.extendTimer(performance.now() - startMs, maxTotalMs);
      const pendingNavigation = this.navigationTracker.getPendingNavigation(frame.page());
      if (pendingNavigation) await this.waitForPageLoad(pendingNavigation, deadline);
    }
    return { settings: this.getWaitSettings(taskContext), waitedMs: performance.now() - startMs };
  }

  private async runTaskInChildFrame(
    parent: Frame,
    driverRequest: DriverRequest & { type: 'frame' },
    taskContext: TaskContext,
    framePath: FramePath,
  ): Promise<TaskOutcome> {
    const child = await this.findChildFrame(parent, driverRequest.ref);
    if (!child) return { isDocumentDestroyed: true };
    const childContext = driverRequest.isProbe ? { deadline: new Deadline(0) } : taskContext;
    return this.runTask(child, driverRequest.task, driverRequest.args, childContext, {
      framePath: [{ frame: parent, ref: driverRequest.ref }, ...framePath],
    });
  }

  private async findChildFrame(parent: Frame, ref: number): Promise<Frame | undefined> {
    const frameCache = this.childFrames.get(parent) ?? new Map<string, Frame>();
    this.childFrames.set(parent, frameCache);
    const key = `${this.eventLog.getAcknowledgedSequence(parent)?.documentId} ${ref}`;
    if (frameCache.get(key)?.isDetached() !== false) {
      const contentFrame = await this.getElementHandle(parent, ref).then(
        (handle) => handle?.contentFrame(),
        () => null,
      );
      // A lazy-loaded frame has no URL and no document until it loads.
      if (!contentFrame?.url()) return undefined;
      frameCache.set(key, contentFrame);
    }
    return frameCache.get(key);
  }

  /** Sends `message` and waits for the reply. Resolves to undefined if the document is destroyed first. */
  private async exchangeMessage(
    frame: Frame,
    taskId: number,
    message: OutgoingMessage,
    deadline: Deadline,
  ): Promise<InjectedReply | undefined> {
    const { isExpired } = deadline;
    const pendingReply = this.sendMessage(frame, { ...message, taskId, isExpired }).then((reply) => ({
      reply,
    }));
    for (let isExpiryNotified = isExpired; ;) {
      const response = await (isExpiryNotified
        ? new Deadline(frame.parentFrame() ? FRAME_GRACE_PERIOD_MS : RESPONSE_GRACE_PERIOD_MS)
        : deadline
      ).racePromise(pendingReply);
      if (response) return response.reply;
      const pendingNavigation =
        deadline.durationMs > 0 ? this.navigationTracker.getPendingNavigation(frame.page()) : undefined;
      if (pendingNavigation) {
        await this.waitForPageLoad(pendingNavigation, deadline);
        isExpiryNotified = false;
      } else if (isExpiryNotified) {
        if (frame.parentFrame()) return undefined;
        throw new StepFailure({
          kind: 'page-error',
          message: 'The page has stopped responding: a script may be in an infinite loop',
        });
      } else {
        isExpiryNotified = true;
        this.sendMessage(frame, { expire: true, taskId, isExpired: true }).catch(() => {});
      }
    }
  }

  /** Waits for `pendingNavigation` under the page load timeout, and then restarts `deadline`. */
  async waitForPageLoad(pendingNavigation: Promise<void>, deadline: Deadline): Promise<void> {
    if (
      !(await new Deadline(Math.max(PAGE_LOAD_TIMEOUT_MS, deadline.durationMs)).racePromise(
        pendingNavigation.then(() => true),
      ))
    ) {
      throw new StepFailure({
        kind: 'navigation-failed',
        message: `The navigation timed out after ${Math.max(PAGE_LOAD_TIMEOUT_MS, deadline.durationMs)} ms`,
      });
    }
    deadline.restartTimer();
  }

  private async sendMessage(frame: Frame, request: OutgoingMessage): Promise<InjectedReply | undefined> {
    const json = JSON.stringify({
      ...request,
      hasBrowserWork: this.browserWork.hasWork,
      acknowledged: this.eventLog.getAcknowledgedSequence(frame),
    } satisfies OutgoingMessage);
    const callInjectedScript = (): Promise<string | undefined> =>
      callWithEmptyStack(() => frame.evaluate(`window.${INJECTED_GLOBAL}?.call(${JSON.stringify(json)})`));
    try {
      // A document that loaded before the driver started does not have the injected script yet.
      const replyJson =
        (await callInjectedScript()) ?? (await frame.evaluate(INJECTED_SCRIPT_SOURCE).then(callInjectedScript));
      if (replyJson === undefined) return undefined;
      const reply = JSON.parse(replyJson) as InjectedReply;
      this.eventLog.receiveBatch(frame, reply.batch);
      return reply;
    } catch (error) {
      // Chromium may garbage-collect the pending reply of an unloaded document before it reports the destroyed
      // execution context.
      if (isDocumentDestroyedError(error as Error) || /garbage collected/.test((error as Error).message))
        return undefined;
      throw error;
    }
  }
}
