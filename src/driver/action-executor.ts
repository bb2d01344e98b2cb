import type { Frame } from '@playwright/test';
import { type ActionTarget, type InputRequest, PERFORMED_BY_USER } from '../injected/protocol.ts';
import type { TaskArguments, TaskName } from '../injected/tasks/index.ts';
import { getTargetName, listNodeNames } from '../model/page-contract.ts';
import type { StepTraits } from '../model/step-traits.ts';
import type { TimelineStep } from '../model/timeline.ts';
import { PAGE_LOAD_TIMEOUT_MS } from '../shared/settings.ts';
import { throwActionFailure } from './action-failures.ts';
import { type ActionResult, buildActionResult, waitForExpectedOutcome } from './action-outcome.ts';
import { type ActionOptions, type ActionRecord, createActionRecord } from './action-record.ts';
import { enforceAgentRestrictions } from './agent-restrictions.ts';
import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import type { FileChooserInterceptor } from './file-chooser.ts';
import type { ActionTaskContext, FramePath } from './injected-client.ts';
import { InputDispatcher } from './input-dispatcher.ts';
import type { PageDriver } from './page-driver.ts';
import { enforcePolicy, type PolicyDecision } from './policy.ts';
import { sendInput } from './send-input.ts';

export type DirectClickInput = InputRequest & { type: 'direct-click' };

/** Executes one action step: checks each input against the policy, and attributes the resulting events to the step. */
export class ActionExecutor {
  readonly actionRecord: ActionRecord;
  readonly inputDispatcher = new InputDispatcher(() => this.readAcknowledgement());
  readonly taskContext: ActionTaskContext;
  /** Resolves the `path` of a file to upload. */
  resolvePath = (path: string): string => path;
  /** Handles an `input` of type `direct-click`. Resolves to the failure reason if the target is not clickable. */
  dispatchDirectClick?: (input: DirectClickInput, frame: Frame) => Promise<string | undefined>;
  /** Set by a step that may upload files through a file chooser. */
  fileChooserInterceptor?: FileChooserInterceptor;
  readonly driver: PageDriver;
  /** The target names that the user has confirmed, so that a repeated hit test does not prompt again. */
  private readonly confirmedActions = new Set<string>();
  private readonly isDirectCall: boolean;
  private inputFrame?: Frame;

  constructor(
    {
      session: driver,
      record,
      timeoutMs,
      traits,
      isDirectCall = false,
    }: { session: PageDriver; record: TimelineStep; timeoutMs: number; traits?: StepTraits; isDirectCall?: boolean },
    options: ActionOptions = {},
  ) {
    this.driver = driver;
    this.isDirectCall = isDirectCall;
    this.actionRecord = createActionRecord(record, options, traits);
    this.taskContext = {
      deadline: new Deadline(timeoutMs),
      actionId: record.index,
      inputDispatcher: this.inputDispatcher,
      performInput: (...args) => this.performInput(...args),
      earlierActions:
        options.waitForIdle === false
          ? undefined
          : {
              hasFailure: () => driver[INTERNALS].failureMonitor.listFailedActions().length > 0,
              throwFailure: () => throwActionFailure(driver, { runningAction: this.actionRecord }),
            },
    };
    driver[INTERNALS].inputDispatcher = this.inputDispatcher;
    record.acting = true;
    driver[INTERNALS].failureMonitor.registerAction(this.actionRecord);
  }

  /**
   * Runs a `task` that dispatches inputs. If the document is replaced, the task restarts, unless the app has already
   * received the click.
   */
  runTask<Name extends TaskName>(task: Name, args: TaskArguments<Name>): Promise<void> {
    return this.inputDispatcher.runTask(() => this.driver.attemptTask(task, args, this.taskContext));
  }

  /** Waits for a page load that the action started, and for the dialog and outcome that the step's options expect. */
  async finishAction(): Promise<ActionResult> {
    const { driver, actionRecord } = this;
    const { deadline } = this.taskContext;
    if (driver.pendingNavigation) {
      await driver.runQuery('waitForPageLoad', {}, Math.max(PAGE_LOAD_TIMEOUT_MS, deadline.durationMs));
    }
    // The input may have reached a worker, whose requests the next wait must include.
    if (driver.page.workers().length > 0) driver[INTERNALS].browserWork.recordActivity();
    deadline.restartTimer();
    await waitForExpectedOutcome(driver, actionRecord, deadline);
    // Code that awaits an action gets the failure that the app declares for it as a rejection, like any other call.
    if (this.isDirectCall && actionRecord.evidence.hasDeclaredFailure) await throwActionFailure(driver);
    return buildActionResult(driver, actionRecord);
  }

  /**
   * Enforces the policy on `actionTarget`. Resolves to true if the user performed the action manually, so no input is
   * needed.
   */
  async authorizeAction(actionTarget: ActionTarget, frame: Frame, fieldIndex?: number): Promise<boolean> {
    const { driver, taskContext, actionRecord } = this;
    const targetName = getTargetName(actionTarget.action);
    const isApproved =
      this.confirmedActions.has(targetName) || (driver.agentRestrictions ?? actionRecord.options).approve === true;
    const prepareForPrompt = async (decision: PolicyDecision): Promise<void> => {
      if (decision !== 'handoff') return;
      this.recordActionTarget(actionTarget);
      await driver[INTERNALS].injectedClient.runTask(frame, 'deactivateInputGuard', null, {
        deadline: taskContext.deadline,
      });
    };
    const policyResult = await enforcePolicy(driver, actionTarget, { isApproved, prepareForPrompt });
    if (policyResult !== 'allowed') taskContext.deadline.restartTimer();
    if (policyResult === 'confirmed') this.confirmedActions.add(targetName);
    if (policyResult !== 'handed-off') return false;
    this.inputDispatcher.recordReceivedInput(fieldIndex);
    actionRecord.timelineStep.mode = undefined;
    actionRecord.timelineStep.notes = [...(actionRecord.timelineStep.notes ?? []), 'Performed manually by the user'];
    return true;
  }

  private async performInput(input: InputRequest, frame: Frame, framePath: FramePath): Promise<string | undefined> {
    const { driver, taskContext } = this;
    this.inputFrame = frame;
    if (driver.agentRestrictions) enforceAgentRestrictions(driver.agentRestrictions, input);
    // A click during a page load, which the step's previous click may have started, could be delivered to either
    // document.
    const pageLoad = input.type === 'pointer' && driver[INTERNALS].navigationTracker.getPendingNavigation(frame.page());
    if (pageLoad) {
      await driver[INTERNALS].injectedClient.waitForPageLoad(pageLoad, taskContext.deadline);
      return 'is in a page with a pending navigation';
    }
    if ('actionTarget' in input && input.actionTarget) {
      if (await this.authorizeAction(input.actionTarget, frame, input.fieldIndex)) return PERFORMED_BY_USER;
      this.recordActionTarget(input.actionTarget);
      if (driver.services.presenter && input.type !== 'press') await this.highlightTarget(frame, input.ref);
    }
    if (input.type === 'direct-click') return this.dispatchDirectClick?.(input, frame);
    if (input.type === 'pointer' && input.gesture === 'drag-start') taskContext.isDragging = true;
    if (input.type === 'pointer') this.fileChooserInterceptor?.discardChooser();
    if (input.type === 'wait-for-file-chooser') return this.fileChooserInterceptor?.waitForChooser();
    if (input.type === 'select-files') {
      const selectFiles = async (): Promise<undefined> =>
        void (await this.fileChooserInterceptor?.selectFiles(input.paths.map(this.resolvePath)));
      return this.inputDispatcher.dispatchInput(selectFiles, input);
    }
    const resolvedInput = input.type === 'upload' ? { ...input, paths: input.paths.map(this.resolvePath) } : input;
    return sendInput(
      resolvedInput,
      frame,
      framePath,
      driver[INTERNALS].injectedClient,
      taskContext,
      this.actionRecord.options.modifiers,
    );
  }

  /** If the target's document was replaced, the new document delivers the pending events of the previous document. */
  private async readAcknowledgement(): Promise<void> {
    const { driver, taskContext, inputFrame } = this;
    if (inputFrame)
      await driver[INTERNALS].injectedClient.runTask(inputFrame, 'waitForGuardedClick', null, {
        deadline: taskContext.deadline,
      });
  }

  private async highlightTarget(frame: Frame, elementRef: number | undefined): Promise<void> {
    const element = elementRef === undefined ? null : await this.driver.getElementHandle(frame, elementRef);
    if (element) await this.driver.services.presenter?.highlight(element);
  }

  private recordActionTarget({ action, names, formNames, screen }: ActionTarget): void {
    const { actionRecord } = this;
    actionRecord.names = [...new Set([...listNodeNames(action), ...names, ...formNames])];
    actionRecord.hasDeclaredId = action.declaredId !== undefined;
    actionRecord.eventCountBeforeInput = actionRecord.events.length;
    actionRecord.timelineStep.mode ??= 'browserInput';
    actionRecord.timelineStep.touched = [
      ...(actionRecord.timelineStep.touched ?? []).filter(({ kind }) => kind === 'field'),
      { kind: 'action', ...action, url: screen.url, screenId: screen.declaredId },
    ];
  }
}
