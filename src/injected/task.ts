import { StepFailure } from '../shared/failure.ts';
import { getChangeVersion, waitForChange } from './change-notifier.ts';
import { invalidateLayoutCache } from './dom/visibility.ts';
import { getElementRef } from './element-refs.ts';
import { recordEvent, setUnloadingState } from './event-buffer.ts';
import { clearRowMemory } from './locate/row-memory.ts';
import { getTimestampMs, waitForDelay, waitForNextTask } from './natives.ts';
import { assertPageSize } from './page-size.ts';
import { setLatestActionId } from './pending-work/async-context.ts';
import { skipAnimations } from './pending-work/fast-forward.ts';
import type { DriverRequest, TaskOutcome } from './protocol.ts';
import { type Attempt, RETRY, RetryResult } from './retry.ts';
import { flushAllWatchers, flushMutations } from './watchers/index.ts';

export type TaskFunction<Args = never, Result = unknown> = (task: Task, args: Args) => Promise<Result>;

/** The services that the dispatcher provides to a task. */
interface TaskHost {
  sendDriverRequest<DriverResponse>(request: DriverRequest): Promise<DriverResponse>;
  /** Returns the name under which `taskFunction` is registered. */
  getTaskName(taskFunction: TaskFunction): string;
  /** Waits for the work that precedes an input. Undefined unless the task's action must start on an idle page. */
  waitForIdlePage?(task: Task): Promise<void>;
  /** Runs the steps of the overlays that are present. Undefined if the scenario declares none. */
  handleOverlays?(task: Task, stalledMs: number, isFinal: boolean): Promise<boolean>;
  /** True for a task that runs in the middle of another, whose state it must keep. */
  isNested?: boolean;
}

/** One operation of a step in this document. The driver tracks the deadline and sets `isExpired`. */
export class Task {
  isExpired = false;
  /** The task had no time from its start, as for an `if` condition. */
  isCondition = false;
  /** The index of the `fillForm` entry that the task's inputs currently belong to. */
  fieldIndex?: number;
  /** True during a sequence of inputs that an overlay's steps would disturb, such as picking an option. */
  isMidInput = false;
  private readonly host: TaskHost;
  private readonly actionId?: number;

  constructor(host: TaskHost, actionId?: number) {
    this.host = host;
    this.actionId = actionId;
    if (!host.isNested) clearRowMemory();
  }

  /** Sends `request` to the driver and resolves to its response. */
  sendDriverRequest<DriverResponse = void>(request: DriverRequest): Promise<DriverResponse> {
    return this.host.sendDriverRequest(request);
  }

  /** Calls `runAttempt` immediately and after each page change until it returns no `RetryResult`. Throws on timeout. */
  async retryUntil<Value>(runAttempt: Attempt<Value>): Promise<Value> {
    for (let firstFailureMs: number | undefined; ; firstFailureMs ??= getTimestampMs()) {
      const stalledMs = firstFailureMs === undefined ? 0 : getTimestampMs() - firstFailureMs;
      // Repeated for each attempt, because the work that renders the target may also attach its listeners later.
      if (this.actionId !== lastStartedActionId) await this.waitForIdlePage(stalledMs);
      else if (this.host.handleOverlays) await this.handleOverlays(stalledMs);
      const startMs = getTimestampMs();
      const isLastAttempt = this.isExpired;
      assertPageSize();
      flushMutations();
      invalidateLayoutCache();
      const changeVersion = getChangeVersion();
      const result = await runAttempt();
      if (!(result instanceof RetryResult)) return result;
      if (isLastAttempt) throw new StepFailure(await result.explainFailure());
      const attemptDurationMs = getTimestampMs() - startMs;
      if (!skipAnimations() && !this.isExpired) await waitForChange(changeVersion);
      // After a slow attempt, sleep for `attemptDurationMs` (at most 100 ms) to yield the main thread to the app.
      await (attemptDurationMs > 4 && !this.isExpired
        ? waitForDelay(Math.min(attemptDurationMs, 100))
        : waitForNextTask());
    }
  }

  /** Waits for the work that must precede an input, unless the step has `waitForIdle: false`, and handles overlays. */
  async waitForIdlePage(stalledMs = 0): Promise<void> {
    do await this.host.waitForIdlePage?.(this);
    while (this.host.handleOverlays && (await this.handleOverlays(stalledMs)));
  }

  /** Resolves to true if an overlay was present, and its steps have run. `isFinal` if a pass depends on the result. */
  async handleOverlays(stalledMs = 0, isFinal = false): Promise<boolean> {
    return (await this.host.handleOverlays?.(this, stalledMs, isFinal)) ?? false;
  }

  /** Creates a task that evaluates a query once, in the middle of this one, without waiting or scrolling. */
  createProbeTask(): Task {
    const probeTask = new SingleAttemptTask({
      sendDriverRequest: (request) => this.sendDriverRequest({ ...request, isProbe: true } as DriverRequest),
      getTaskName: this.host.getTaskName,
      isNested: true,
    });
    return Object.assign(probeTask, { isExpired: true });
  }

  /** Resolves to the first truthy result of `runAttempt`, or to undefined after `timeoutMs` or the step's timeout. */
  pollWithTimeout<Value>(timeoutMs: number, runAttempt: () => Value | undefined | false): Promise<Value | undefined> {
    const deadlineMs = getTimestampMs() + timeoutMs;
    return this.retryUntil(
      () => runAttempt() || (this.isExpired || getTimestampMs() >= deadlineMs ? undefined : RETRY),
    );
  }

  /** Records the start of the action, after which events count as its signals. Call it just before the first input. */
  beginAction(): void {
    if (this.actionId === undefined || this.actionId === lastStartedActionId) return;
    lastStartedActionId = this.actionId;
    flushAllWatchers();
    setUnloadingState(false);
    setLatestActionId(this.actionId);
    recordEvent({ type: 'action-start', actionId: this.actionId });
  }

  /**
   * Runs the registered `taskFunction` in the child `frame`. Resolves to undefined if the frame has no document. An
   * undefined result of the task arrives as null.
   */
  async runInFrame<Args, Value>(
    frame: Element,
    taskFunction: TaskFunction<Args, Value>,
    args: NoInfer<Args>,
  ): Promise<Value | undefined> {
    const outcome = await this.sendDriverRequest<TaskOutcome<Value>>({
      type: 'frame',
      ref: getElementRef(frame),
      task: this.host.getTaskName(taskFunction),
      args,
    });
    if ('failure' in outcome) throw new StepFailure(outcome.failure);
    return 'result' in outcome ? outcome.result : undefined;
  }
}

/** A task that rejects instead of retrying or, without `host`, sending a driver request. */
export class SingleAttemptTask extends Task {
  constructor(host?: Partial<TaskHost>) {
    super({ sendDriverRequest: (request) => Promise.reject(request), getTaskName: () => '', ...host });
  }

  override async retryUntil<Value>(runAttempt: Attempt<Value>): Promise<Value> {
    return super.retryUntil(async () => {
      const result = await runAttempt();
      return result instanceof RetryResult ? Promise.reject(result) : result;
    });
  }
}

let lastStartedActionId: number | undefined;
