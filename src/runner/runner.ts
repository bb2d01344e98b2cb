import { AsyncLocalStorage } from 'node:async_hooks';
import type { Page } from '@playwright/test';
import { runCheckUntilActionFailure, throwCauseOfStepFailure } from '../driver/action-failures.ts';
import { LongPolls } from '../driver/long-polls.ts';
import { PageDriver } from '../driver/page-driver.ts';
import { evaluateWithPageTime } from '../driver/page-time.ts';
import { finishActions, waitForPendingWork } from '../driver/page-waits.ts';
import type { ReadonlyTimeline, RunContext } from '../driver/run-context.ts';
import type { RunServices } from '../driver/run-services.ts';
import { ScenarioClock } from '../driver/scenario-clock.ts';
import { registerSensitiveTexts } from '../driver/sensitive-texts.ts';
import type { PageQuery } from '../injected/tasks/index.ts';
import { markStepFailed, type Timeline, type TimelineStep, UNREDACTED_KEYS } from '../model/timeline.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { type Failure, isUnmetCondition, StepFailure, StepInterruption } from '../shared/failure.ts';
import { Secrets } from '../shared/secrets.ts';
import { PAGE_LOAD_TIMEOUT_MS, type Settings } from '../shared/settings.ts';
import type { Variables } from '../shared/variables.ts';
import { type ActorProvider, Actors } from './actors.ts';
import { type OverlayScope, Overlays } from './overlays.ts';
import { PendingFailure } from './pending-failure.ts';
import { type PreparedStep, prepareStep, tryPrepareStep } from './prepare-step.ts';
import type { Step, StepContext, StepRegistry } from './step-definition.ts';
import { TimelineRecorder } from './timeline-recorder.ts';

/** Lifecycle hooks for a test, used by contract recording. */
export interface RunObserver {
  /** Called before each step whose role is `acts` or that switches the actor, before that step changes the page. */
  handleActionStart?(driver: PageDriver, step: Step, timelineStep: TimelineStep): Promise<void>;
  /** The first page query of `handleActionStart`, which the preceding step can prefetch. */
  readonly queryBeforeAction?: PageQuery;
  /** Called after the last step of a passing test, before the final wait fast-forwards the page. */
  handleStepsEnd?(): Promise<void>;
  /** Called once after the test has passed or failed, while the page is still open. */
  handleTestEnd?(driver: PageDriver, hasPassed: boolean): Promise<void>;
}

/** Determines which steps are available and how they are reported. */
export interface StepEnvironment {
  registry: StepRegistry;
  observers?: RunObserver[];
  /**
   * Wraps each step, for example in Playwright's `test.step`. `maxDurationMs` is the upper bound of the step's
   * duration.
   */
  wrapStep?<Result>(timelineStep: TimelineStep, runStep: () => Promise<Result>, maxDurationMs: number): Promise<Result>;
  attachImage?: StepContext['attachImage'];
}

export interface RunnerOptions extends Omit<StepEnvironment, 'observers'> {
  page: Page;
  baseURL?: string;
  settings: Settings;
  /** The secrets registered before the page loads. Drivers register additional secrets that they detect. */
  secrets?: Secrets;
  services?: RunServices;
  longPolls?: LongPolls;
  testIdAttribute?: string;
  skipsInferredRowEvents?: boolean;
  actorProvider?: ActorProvider;
}

const MAX_PREFETCH_STEP_COUNT = 8;

interface StepScope {
  environment: StepEnvironment;
  /** The variables in scope. Undefined for steps called from TypeScript, whose values are not interpolated. */
  variables?: Variables;
  parentIndex?: number;
  /** Up to `MAX_PREFETCH_STEP_COUNT` subsequent steps. */
  followingSteps?: Step[];
  /** Aborted when the step is interrupted. */
  signal: AbortSignal;
}

/** Creates a runner whose current driver controls `options.page`. */
export async function createRunner(options: RunnerOptions): Promise<Runner> {
  const runner = new Runner(options);
  await runner.actors.attachInitialPage(options.page, options.baseURL);
  return runner;
}

export type { Runner };

/** Runs steps on its current driver. Owns the timeline, the secrets and the failure, which its drivers share. */
class Runner {
  readonly secrets: Secrets;
  readonly registry: StepRegistry;
  readonly actors: Actors;
  readonly overlays = this.createOverlays();
  /** Called before each step, nested ones included. */
  onBeforeStep?: () => Promise<void>;
  /** Called when a step, or the wait before a `request` step, fails. Execution continues if it resolves to true. */
  recoverFromFailure?: (error: unknown) => Promise<boolean>;
  private readonly environment: StepEnvironment & { observers: RunObserver[] };
  private readonly recorder: TimelineRecorder;
  private readonly pendingFailure: PendingFailure;
  private readonly runContext: RunContext;
  private abortController = new AbortController();

  constructor({
    settings,
    secrets = new Secrets(),
    services = {},
    longPolls = new LongPolls(),
    testIdAttribute,
    skipsInferredRowEvents,
    registry,
    wrapStep,
    attachImage,
    actorProvider,
  }: RunnerOptions) {
    this.secrets = secrets;
    this.registry = registry;
    this.environment = { registry, observers: [], wrapStep, attachImage };
    this.recorder = new TimelineRecorder(secrets);
    this.pendingFailure = new PendingFailure(secrets);
    this.runContext = {
      settings,
      secrets,
      services,
      longPolls,
      testIdAttribute,
      skipsInferredRowEvents,
      clock: new ScenarioClock(),
      typedValues: new Set(),
      timelineSink: this.recorder,
      failureSink: this.pendingFailure,
      getOverlayHook: (driver) => this.overlays.getHook(driver),
    };
    this.actors = new Actors(
      (page, baseURL) => PageDriver.attachToPage(page, this.runContext, baseURL),
      () => this.recorder.allocateSequenceNumber(),
      actorProvider,
    );
  }

  /** The driver on which the next step runs. */
  get driver(): PageDriver {
    return this.actors.activeDriver;
  }

  /** The driver of the actor whose step caused the recorded failure, otherwise the current driver. */
  get failedDriver(): PageDriver {
    const { steps, failure } = this.timeline;
    return this.actors.findDriver(steps[failure?.step ?? -1]?.actor) ?? this.driver;
  }

  get timeline(): ReadonlyTimeline {
    return this.recorder.timeline;
  }

  getElapsedMs(): number {
    return this.recorder.getElapsedMs();
  }

  addObservers(observers: RunObserver[]): void {
    this.environment.observers.push(...observers);
  }

  /**
   * Runs `steps` and resolves to the last step's result. `environment` overrides the runner's environment for `steps`
   * and their nested steps.
   */
  async runSteps(
    steps: Step[],
    variables?: Variables,
    { parentIndex, environment = this.environment }: { parentIndex?: number; environment?: StepEnvironment } = {},
  ): Promise<unknown> {
    const { signal } = this.abortController;
    let result: unknown;
    for (const [index, step] of steps.entries()) {
      const followingSteps = steps.slice(index + 1, index + 1 + MAX_PREFETCH_STEP_COUNT);
      try {
        result = await this.runStep(step, { environment, variables, parentIndex, followingSteps, signal });
      } catch (error) {
        await this.recoverOrRethrowError(error, signal);
      }
    }
    return result;
  }

  /** Records `runOperation` in the timeline as a step that has no definition, such as a call of the agent API. */
  async recordOperation<Result>(
    step: Pick<TimelineStep, 'verb' | 'title' | 'source' | 'parent' | 'isOverlay'>,
    runOperation: (timelineStep: TimelineStep) => Promise<Result>,
  ): Promise<Result> {
    const timelineStep = this.recorder.beginStep({ ...step, actor: this.actors.activeName });
    try {
      const result = await runOperation(timelineStep);
      await this.pendingFailure.throwIfFailed();
      timelineStep.status = 'passed';
      return result;
    } catch (error) {
      if (!(error instanceof StepInterruption)) timelineStep.status = 'failed';
      throw error;
    } finally {
      timelineStep.durationMs = this.getElapsedMs() - timelineStep.startMs;
    }
  }

  /**
   * Records `error` as the cause of the test's failure. A step's error is not recorded until this call, because the
   * caller may handle it.
   */
  recordFailure(error: unknown): void {
    this.recorder.recordFailure(error);
  }

  /**
   * Replaces this runner's timeline with `timeline`, from another runner whose failure prevents this runner from
   * starting.
   */
  replaceTimeline(timeline: Timeline): void {
    this.recorder.replaceTimeline(timeline);
  }

  /** Removes and returns the timeline's warnings. */
  takeWarnings(): string[] {
    return this.recorder.takeWarnings();
  }

  /** Aborts the running steps permanently, including one that returns after `resumeSteps` has been called. */
  interruptSteps(): void {
    this.abortController.abort(new StepInterruption());
    this.abortController = new AbortController();
    this.pendingFailure.interruptSteps();
  }

  /** Allows new steps after an interruption or a failure, and ignores further failures of the earlier steps. */
  resumeSteps(): void {
    this.pendingFailure.resumeAtStep(this.timeline.steps.length);
  }

  /** Stops the running tasks of all drivers, and removes their listeners. */
  stopDrivers(): void {
    for (const driver of this.actors.drivers) driver.stopDriver();
  }

  /** Ends the test. If `hasPassed`, waits for the work that its steps started and throws any failure that it causes. */
  async finishTest(hasPassed: boolean): Promise<void> {
    const { observers } = this.environment;
    let hasPassedFinalWait = false;
    try {
      if (!hasPassed) return;
      for (const observer of observers) await observer.handleStepsEnd?.();
      for (const driver of this.actors.drivers) await finishActions(driver);
      hasPassedFinalWait = true;
      this.warnAboutPendingUndo();
    } finally {
      if (!hasPassedFinalWait) this.overlays.removeOverlays();
      for (const observer of observers) await observer.handleTestEnd?.(this.driver, hasPassedFinalWait);
    }
    await this.pendingFailure.throwIfFailed();
  }

  private createOverlays(): Overlays {
    // Without observers, an overlay's steps leave no checkpoint in the contracts.
    const getEnvironment = ({ registry }: OverlayScope): StepEnvironment => ({
      ...this.environment,
      registry,
      observers: [],
    });
    return new Overlays({
      getDriver: () => this.driver,
      recordOperation: (...args) => this.recordOperation(...args),
      runSteps: (steps, parentIndex, scope) =>
        this.runSteps(steps, scope.variables, { parentIndex, environment: getEnvironment(scope) }),
      evaluateCondition: (condition, timelineStep, scope) =>
        this.evaluateCondition(condition, timelineStep, {
          environment: getEnvironment(scope),
          variables: scope.variables,
          signal: this.abortController.signal,
        }),
    });
  }

  private async recoverOrRethrowError(error: unknown, signal: AbortSignal): Promise<void> {
    if (signal.aborted || !(await this.recoverFromFailure?.(error))) throw error;
  }

  private async runStep(step: Step, scope: StepScope): Promise<unknown> {
    const { driver } = this;
    const preparedStep = await this.prepareStep(step, scope);
    const timelineStep = this.addTimelineStep(step, preparedStep.title, scope);
    const { definition, argument } = preparedStep;
    const { stepTimeout } = driver.settings;
    const timeoutMs =
      preparedStep.timeoutMs ?? (definition.loadsPage ? Math.max(PAGE_LOAD_TIMEOUT_MS, stepTimeout) : stepTimeout);
    const executeStepInContext = (): Promise<unknown> => {
      const context = this.createStepContext(step, timelineStep, timeoutMs, scope);
      const executeStep = (): Promise<unknown> => this.executeStep(preparedStep, context, scope);
      return driver.services.isTraced ? executeStep() : driver.runUnreported(executeStep);
    };
    return (
      scope.environment.wrapStep?.(
        timelineStep,
        executeStepInContext,
        definition.getMaxDurationMs?.(argument, timeoutMs) ?? timeoutMs,
      ) ?? executeStepInContext()
    );
  }

  /** The scenario was validated at load time, so a validation error here is caused by a variable's value. */
  private async prepareStep(step: Step, scope: StepScope): Promise<PreparedStep> {
    try {
      return await evaluateWithPageTime(this.driver, (expressionContext) =>
        prepareStep(step, scope.environment.registry, scope.variables, expressionContext),
      );
    } catch (error) {
      const failure: Failure | undefined =
        error instanceof UsageError && scope.variables
          ? { kind: 'invalid-value', message: error.message, hint: error.diagnostics[0]?.hint }
          : error instanceof StepFailure
            ? error.failure
            : undefined;
      if (!failure || failure.step !== undefined) throw error;
      const timelineStep = Object.assign(this.addTimelineStep(step, step.verb, scope), { status: 'failed' });
      throw new StepFailure(this.secrets.redactData({ ...failure, step: timelineStep.index }, UNREDACTED_KEYS));
    }
  }

  private addTimelineStep(step: Step, title: string, scope: StepScope): TimelineStep {
    return this.recorder.beginStep({
      verb: step.verb,
      title,
      source: step.source,
      parent: scope.parentIndex,
      actor: this.actors.activeName,
      isRepeat: step.isRepeat,
    });
  }

  private createStepContext(
    step: Step,
    timelineStep: TimelineStep,
    timeoutMs: number,
    { environment, variables: scopeVariables, followingSteps, signal }: StepScope,
  ): StepContext {
    const variables = scopeVariables ?? new Map();
    return {
      session: this.driver,
      actors: this.actors,
      step,
      traits: environment.registry.get(step.verb)?.traits,
      next: followingSteps?.[0],
      isDirectCall: !scopeVariables,
      record: timelineStep,
      timeoutMs,
      variables,
      // Bound outside `runUnreported`, so that nested steps are reported.
      run: AsyncLocalStorage.bind((steps, nestedVariables = variables) =>
        signal.aborted
          ? Promise.reject(signal.reason)
          : this.runSteps(steps, nestedVariables, { parentIndex: timelineStep.index, environment }),
      ),
      holds: (condition) =>
        this.evaluateCondition(condition, timelineStep, {
          environment,
          variables,
          parentIndex: timelineStep.index,
          signal,
        }),
      attachImage: environment.attachImage,
    };
  }

  private async evaluateCondition(condition: Step, timelineStep: TimelineStep, scope: StepScope): Promise<boolean> {
    const { definition, argument, options } = await this.prepareStep(condition, scope);
    try {
      await definition.run(this.createStepContext(condition, timelineStep, 0, scope), argument, options);
      return true;
    } catch (error) {
      if (isUnmetCondition(error)) return false;
      throw error;
    }
  }

  private async executeStep(
    { definition, argument, options }: PreparedStep,
    context: StepContext,
    scope: StepScope,
  ): Promise<unknown> {
    const { session: driver, step, record: timelineStep } = context;
    try {
      await this.onBeforeStep?.();
      // The step's request may depend on a mutating request of the page that is still pending.
      if (definition.traits?.sendsRequest)
        await waitForPendingWork(driver, 'idle').catch((error) => this.recoverOrRethrowError(error, scope.signal));
      await this.pendingFailure.throwIfFailed();
      if ((definition.role === 'acts' || definition.traits?.switchesActor) && !step.isRepeat) {
        for (const observer of scope.environment.observers ?? [])
          await observer.handleActionStart?.(driver, step, timelineStep);
      }
      if (definition.role === 'acts') await this.actors.prepareAction(timelineStep.index);
      if (definition.role) driver.setPrefetchSource(() => this.listPrefetchQueries(scope));
      scope.signal.throwIfAborted();
      const runDefinition = (): Promise<unknown> => definition.run(context, argument, options);
      const result = await (definition.role === 'asserts'
        ? runCheckUntilActionFailure(driver, runDefinition)
        : runDefinition()
      ).catch(async (error) => {
        if (error instanceof StepFailure && error.failure.step === undefined)
          for (const actorDriver of this.actors.drivers) await throwCauseOfStepFailure(actorDriver);
        throw error;
      });
      scope.signal.throwIfAborted();
      await this.pendingFailure.throwIfFailed();
      timelineStep.status = 'passed';
      return result;
    } catch (error) {
      scope.signal.throwIfAborted();
      if (error instanceof StepInterruption) throw error;
      const failedStepIndex = (error instanceof StepFailure ? error.failure.step : undefined) ?? timelineStep.index;
      if (error instanceof StepFailure) {
        const isNestedFailure = failedStepIndex > timelineStep.index;
        if (!isNestedFailure) await registerSensitiveTexts(driver);
        // `redactData` also truncates the failure's strings, since truncation is deferred until after redaction.
        Object.assign(error.failure, this.secrets.redactData(error.failure, UNREDACTED_KEYS), {
          step: failedStepIndex,
        });
        error.message = this.secrets.redactText(error.message);
      }
      markStepFailed(this.recorder.timeline.steps, failedStepIndex);
      throw error;
    } finally {
      driver.setPrefetchSource();
      timelineStep.durationMs = this.getElapsedMs() - timelineStep.startMs;
    }
  }

  /** Returns the page queries of `followingSteps`, up to the first step that cannot be prefetched. */
  private listPrefetchQueries({ environment, followingSteps = [], variables }: StepScope): PageQuery[] {
    const { registry, observers = [] } = environment;
    const queries: PageQuery[] = [];
    for (const step of followingSteps) {
      const definition = registry.get(step.verb);
      if (definition?.role === 'acts')
        return [...queries, ...observers.flatMap((observer) => observer.queryBeforeAction ?? [])];
      const preparedStep = definition?.getPageQuery && tryPrepareStep(step, registry, variables, this.driver);
      const query = preparedStep && definition.getPageQuery?.(preparedStep.argument, preparedStep.options);
      if (!query) break;
      queries.push(query);
    }
    return queries;
  }

  /**
   * Adds a warning if an Undo toast is still visible, because it has outlasted the final wait, and an app may defer its
   * mutating request until the toast closes.
   */
  private warnAboutPendingUndo(): void {
    const { events } = this.timeline;
    const lastUndoToast = events.findLast((event) => event.type === 'toast' && /\bundo\b/i.test(event.text));
    if (lastUndoToast?.type === 'toast' && lastUndoToast.shown) {
      this.recorder.addWarning(
        'The scenario ended while a toast with Undo was visible, so a mutating request may not have been sent yet. Check `request.completed` or `toast.closed`.',
      );
    }
  }
}
