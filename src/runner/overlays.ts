import { setTimeout as sleep } from 'node:timers/promises';
import { throwActionFailure } from '../driver/action-failures.ts';
import { Deadline } from '../driver/deadline.ts';
import { isOverlayPresent, runInOverlayScope, runIsolatedCheck } from '../driver/overlay-scope.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import type { OverlayHook } from '../driver/run-context.ts';
import type { OverlayQuery } from '../injected/protocol.ts';
import type { TimelineStep } from '../model/timeline.ts';
import { formatDuration } from '../shared/duration.ts';
import { StepFailure } from '../shared/failure.ts';
import type { Variables } from '../shared/variables.ts';
import { tryPrepareStep } from './prepare-step.ts';
import type { Step, StepRegistry } from './step-definition.ts';

/** An overlay that appears more often during one step never lets that step run. */
const MAX_APPEARANCE_COUNT = 25;
const REMOVAL_POLL_INTERVAL_MS = 25;
const PROBE_TASK_NAMES = ['expectScreen', 'expectTarget', 'expectContent'];

export interface Overlay {
  when: Step;
  steps: Step[];
}

/** The steps and variables that are available to an overlay. */
export interface OverlayScope {
  registry: StepRegistry;
  variables: Variables;
}

interface ActiveOverlay extends Overlay {
  scope: OverlayScope;
  title: string;
  query: OverlayQuery;
  /** The number of appearances since the scenario's step `stepIndex` began. */
  appearances?: { stepIndex?: number; count: number };
}

/** The operations of the runner that overlays use. */
interface OverlayHost {
  getDriver(): PageDriver;
  recordOperation(
    step: Pick<TimelineStep, 'verb' | 'title' | 'source' | 'parent' | 'isOverlay'>,
    runOperation: (timelineStep: TimelineStep) => Promise<void>,
  ): Promise<void>;
  runSteps(steps: Step[], parentIndex: number, scope: OverlayScope): Promise<unknown>;
  evaluateCondition(condition: Step, timelineStep: TimelineStep, scope: OverlayScope): Promise<boolean>;
}

/** Runs the steps of an overlay whenever a task of the active driver finds that its `when` check holds. */
export class Overlays {
  private overlays: ActiveOverlay[] = [];
  /** The overlays whose steps are running, outermost first. Another overlay may block those steps. */
  private readonly runningOverlays: ActiveOverlay[] = [];
  /** The handling in progress at each nesting depth, which concurrent tasks share. */
  private readonly pendingResults: (Promise<boolean> | undefined)[] = [];
  private isEvaluatingCondition = false;

  constructor(private readonly host: OverlayHost) {}

  addOverlays(overlays: Overlay[], { registry, variables }: OverlayScope): void {
    for (const overlay of overlays) {
      const check = tryPrepareStep(overlay.when, registry, variables, this.host.getDriver());
      const query = check?.definition.getPageQuery?.(check.argument, check.options);
      this.overlays.push({
        ...overlay,
        scope: { registry, variables },
        title: check?.title ?? overlay.when.verb,
        query: query && PROBE_TASK_NAMES.includes(query.task) ? (query as OverlayQuery) : null,
      });
    }
  }

  /** Called after a failure, so that the page stays as it is for the report. */
  removeOverlays(): void {
    this.overlays = [];
  }

  getHook(driver: object): OverlayHook | undefined {
    const overlays = this.overlays.filter((overlay) => !this.runningOverlays.includes(overlay));
    if (overlays.length === 0 || this.isEvaluatingCondition || driver !== this.host.getDriver()) return undefined;
    const depth = this.runningOverlays.length;
    return {
      // Of two overlays, the first is tried first, because it may be the one that blocks the other.
      conditions: { queries: overlays.map(({ query }) => query), isDeferred: depth > 0 },
      handleOverlays: () => {
        this.pendingResults[depth] ??= this.handleOverlays(overlays).finally(() => {
          this.pendingResults[depth] = undefined;
        });
        return this.pendingResults[depth];
      },
    };
  }

  private async handleOverlays(overlays: ActiveOverlay[]): Promise<boolean> {
    const findPresentOverlay = async (): Promise<ActiveOverlay | undefined> => {
      for (const overlay of overlays) if (await this.isPresent(overlay)) return overlay;
      return undefined;
    };
    let isHandled = false;
    for (let overlay = await findPresentOverlay(); overlay; overlay = await findPresentOverlay()) {
      await this.runOverlay(overlay);
      isHandled = true;
    }
    return isHandled;
  }

  private async isPresent({ when, query, scope }: ActiveOverlay): Promise<boolean> {
    const driver = this.host.getDriver();
    if (query) return isOverlayPresent(driver, query);
    const lastStep = driver.timeline.steps.at(-1);
    if (!lastStep) return false;
    // The check has no step of its own in the timeline.
    const timelineStep = { ...lastStep, acting: false };
    this.isEvaluatingCondition = true;
    try {
      return await runIsolatedCheck(driver, timelineStep, () => this.host.evaluateCondition(when, timelineStep, scope));
    } finally {
      this.isEvaluatingCondition = false;
    }
  }

  private runOverlay(overlay: ActiveOverlay): Promise<void> {
    const driver = this.host.getDriver();
    const { steps } = driver.timeline;
    const stepIndex = steps.findLast(({ isOverlay }) => !isOverlay)?.index;
    const count = (overlay.appearances?.stepIndex === stepIndex ? (overlay.appearances?.count ?? 0) : 0) + 1;
    overlay.appearances = { stepIndex, count };
    // A step has no duration until it ends.
    const parent = steps.findLast(({ status, durationMs }) => status === 'interrupted' && durationMs === 0)?.index;
    const title = `overlay when ${overlay.title}`;
    const step = { verb: 'overlay', title, source: overlay.when.source, parent, isOverlay: true } as const;
    return this.host.recordOperation(step, async (timelineStep) => {
      const createFailure = (problem: string, hint: string): StepFailure =>
        new StepFailure({
          kind: 'expectation-failed',
          message: `The ${timelineStep.title} ${problem}`,
          hint,
          step: timelineStep.index,
        });
      if (count > MAX_APPEARANCE_COUNT) {
        throw createFailure(
          `appeared again after its steps had removed it ${MAX_APPEARANCE_COUNT} times during one step`,
          'Change its steps so that it stays dismissed.',
        );
      }
      this.runningOverlays.push(overlay);
      const waitForIdle = !overlay.steps.some(({ options }) => options.waitForIdle === false);
      await runInOverlayScope(driver, timelineStep, { waitForIdle }, async () => {
        // The variables that the steps store are local, since the steps may never run.
        const scope = { ...overlay.scope, variables: new Map(overlay.scope.variables) };
        await this.host.runSteps(overlay.steps, timelineStep.index, scope);
        if (await this.waitForRemoval(overlay, driver)) return;
        throw createFailure(
          `is still present ${formatDuration(driver.settings.stepTimeout)} after its steps ran`,
          'Its steps must make the `when` check false, and that check must match nothing but the overlay.',
        );
      }).finally(() => this.runningOverlays.pop());
    });
  }

  private async waitForRemoval(overlay: ActiveOverlay, driver: PageDriver): Promise<boolean> {
    const deadline = new Deadline(driver.settings.stepTimeout);
    while (await this.isPresent(overlay)) {
      if (deadline.isExpired) {
        await throwActionFailure(driver);
        return false;
      }
      await driver.runUntilFailure(() => sleep(REMOVAL_POLL_INTERVAL_MS));
    }
    return true;
  }
}
