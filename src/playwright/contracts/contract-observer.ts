import type { TestInfo } from '@playwright/test';
import { hasCortexReporter } from '../../config/entry-points.ts';
import { computeHash, getTestKey, type TestIdentity } from '../../contracts/contracts.ts';
import {
  OBSERVATION_ATTACHMENT,
  type ObservationPayload,
  type ObservedCheckpoint,
} from '../../contracts/observation.ts';
import type { SnapshotNode } from '../../contracts/snapshot-node.ts';
import { hasVariable, type StepSummary } from '../../contracts/steps/step-summary.ts';
import { readRecordedTests } from '../../contracts/store/contract-directory.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import type { PageQuery } from '../../injected/tasks/index.ts';
import type { TimelineStep } from '../../model/timeline.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import type { Runner, RunObserver } from '../../runner/runner.ts';
import type { Step, StepRegistry } from '../../runner/step-definition.ts';
import type { RunOptions } from '../../shared/run-options.ts';
import { writeObservation } from './observation-files.ts';
import { createTransition, isViewIncomplete, type ObservedAction } from './observed-action.ts';
import { removePasswords, summarizeRunSteps } from './step-summaries.ts';
import { ViewReader } from './view-reader.ts';

export interface StepSource {
  registry: StepRegistry;
  /** Returns summaries of the scenario's declared steps, including those that did not run because of a failure. */
  getStepSummaries?(): StepSummary[];
}

let viewNamesByTestKey: Map<string, Map<string, string>> | undefined;

function getTestIdentity({ project, file, titlePath }: TestInfo, { rootDir }: RunOptions): TestIdentity {
  const title = titlePath.slice(1).filter(Boolean).join(' › ');
  return { project: project.name, file: formatDisplayPath(file, rootDir), title };
}

/** Returns the view name that the snapshot recorded at each checkpoint of the test, keyed by history hash. */
function getRecordedViewNames(testInfo: TestInfo, options: RunOptions): Map<string, string> {
  viewNamesByTestKey ??= new Map(
    readRecordedTests(options.contracts).map((test) => [
      getTestKey(test),
      new Map(test.checkpoints.map(({ after, view }) => [after, view])),
    ]),
  );
  return viewNamesByTestKey.get(getTestKey(getTestIdentity(testInfo, options))) ?? new Map();
}

/**
 * Captures a view before each action step and at the end of the test, and attaches the observation for the reporter to
 * compare.
 */
export class ContractObserver implements RunObserver {
  readonly queryBeforeAction?: PageQuery;
  private readonly viewReader: ViewReader;
  private readonly recordedViewNames: Map<string, string>;
  private readonly captures: {
    checkpoint: ObservedCheckpoint;
    view: SnapshotNode;
    precedingAction?: ObservedAction;
  }[] = [];
  private readonly observedActions: ObservedAction[] = [];
  private lastAction?: ObservedAction;
  private historyHash = '';
  private hashedStepCount = 0;
  private hasFinalCheckpoint = false;

  constructor(
    private readonly runner: Runner,
    private readonly testInfo: TestInfo,
    readonly options: RunOptions,
    private readonly stepSource: StepSource,
  ) {
    this.viewReader = new ViewReader(runner);
    this.recordedViewNames = options.command === 'snapshot' ? new Map() : getRecordedViewNames(testInfo, options);
    if (this.recordedViewNames.size > 0) this.queryBeforeAction = { task: 'readPage', args: undefined };
  }

  async handleActionStart(_driver: PageDriver, step: Step, timelineStep: TimelineStep): Promise<void> {
    const traits = this.stepSource.registry.get(step.verb)?.traits ?? {};
    // A checkpoint waits for an idle page, which such a step must not do.
    const isTimeSensitive = step.options.waitForIdle === false || traits.isTimeSensitive;
    const startView =
      isTimeSensitive || this.startsOnPolledPage(step, timelineStep)
        ? undefined
        : (await this.captureCheckpoint())?.view;
    this.lastAction = {
      step,
      traits,
      record: timelineStep,
      startView,
    };
    this.observedActions.push(this.lastAction);
    // A TypeScript test's arguments may differ between runs, so only the keyword is hashed. A scenario's arguments are
    // stable, because their variables are not yet interpolated.
    const { label: _label, timeout: _timeout, ...options } = step.options;
    this.updateHistoryHash(this.stepSource.getStepSummaries ? [step.verb, step.argument, options] : step.verb);
  }

  async handleStepsEnd(): Promise<void> {
    await this.captureCheckpoint();
    this.hasFinalCheckpoint = true;
  }

  async handleTestEnd(_driver: PageDriver, hasPassed: boolean): Promise<void> {
    try {
      if (!this.hasFinalCheckpoint && !['timedOut', 'interrupted', 'skipped'].includes(this.testInfo.status ?? ''))
        await this.captureCheckpoint();
    } catch (error) {
      if (hasPassed) throw error;
    } finally {
      const { testInfo, options } = this;
      const observation = this.createObservation(hasPassed);
      const body = Buffer.from(JSON.stringify(observation));
      testInfo.attachments.push({ name: OBSERVATION_ATTACHMENT, contentType: 'application/json', body });
      if (!hasCortexReporter(testInfo.config) && testInfo.status !== 'skipped') {
        writeObservation(testInfo, { ...observation, ...getTestIdentity(testInfo, options), passed: hasPassed });
      }
    }
  }

  /**
   * Captures a checkpoint for `toMatchContract`, and returns it with the view name that the snapshot recorded there.
   */
  async captureAssertionCheckpoint(): Promise<
    { view: SnapshotNode; checkpoint: ObservedCheckpoint; recordedViewName?: string } | undefined
  > {
    const capture = await this.captureCheckpoint();
    const recordedViewName = this.recordedViewNames.get(this.historyHash);
    this.updateHistoryHash('checkpoint');
    this.lastAction = undefined;
    return capture && { ...capture, recordedViewName };
  }

  /** A page that `retry` polls shows either the awaited state or an earlier one, depending on the run. */
  private startsOnPolledPage({ verb, argument }: Step, { index, parent = -1 }: TimelineStep): boolean {
    const { registry } = this.stepSource;
    if (!registry.get(this.runner.timeline.steps[parent]?.verb ?? '')?.traits?.retriesSteps) return false;
    if (index > parent + 1 || !registry.get(verb)?.traits?.opensUrl || hasVariable(String(argument))) return true;
    const { page, baseURL } = this.runner.driver;
    return URL.parse(String(argument), baseURL)?.pathname === URL.parse(page.url())?.pathname;
  }

  private updateHistoryHash(entry: unknown): void {
    this.historyHash = computeHash([this.historyHash, removePasswords(entry)]);
  }

  private async captureCheckpoint(): Promise<{ view: SnapshotNode; checkpoint: ObservedCheckpoint } | undefined> {
    const { steps } = this.runner.timeline;
    for (const { verb, isRepeat, isOverlay } of steps.slice(this.hashedStepCount))
      if (!isRepeat && !isOverlay && this.stepSource.registry.get(verb)?.traits?.affectsLaterPages)
        this.updateHistoryHash(verb);
    this.hashedStepCount = steps.length;
    const pageView = await this.viewReader.readView(this.recordedViewNames.get(this.historyHash));
    if (!pageView) return undefined;
    const { view, name, ...pageFlags } = pageView;
    const checkpoint = { after: this.historyHash, view: name, ...pageFlags };
    this.captures.push({ checkpoint, view, precedingAction: this.lastAction });
    return { view, checkpoint };
  }

  private createObservation(hasPassed: boolean): ObservationPayload {
    const { registry, getStepSummaries } = this.stepSource;
    for (const observedAction of this.observedActions) {
      const checkpoint = this.captures.find(({ view }) => view === observedAction.startView)?.checkpoint;
      if (
        checkpoint &&
        checkpoint.view !== this.recordedViewNames.get(checkpoint.after) &&
        isViewIncomplete(observedAction)
      )
        checkpoint.restless = true;
    }
    // Views captured after a failed action are not comparable with the baseline, so they are dropped.
    const firstFailedIndex = hasPassed
      ? -1
      : this.captures.findIndex(({ precedingAction }) => precedingAction?.record.status === 'failed');
    const validCaptures = firstFailedIndex < 0 ? this.captures : this.captures.slice(0, firstFailedIndex);
    return {
      checkpoints: validCaptures.map(({ checkpoint, precedingAction }) => ({
        ...checkpoint,
        ...(precedingAction && createTransition(precedingAction, this.runner.driver)),
      })),
      views: Object.fromEntries(validCaptures.map(({ checkpoint, view }) => [checkpoint.view, view])),
      stepSummaries: summarizeRunSteps(this.runner.driver, this.observedActions, registry, getStepSummaries?.()),
    };
  }
}
