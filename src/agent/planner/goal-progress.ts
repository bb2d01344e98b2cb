import type { PageDriver } from '../../driver/page-driver.ts';
import { verifyActions } from '../../driver/page-waits.ts';
import type { Step, StepContext } from '../../runner/step-definition.ts';
import { type Failure, type FailureKind, StepFailure } from '../../shared/failure.ts';
import type { Variables } from '../../shared/variables.ts';

/**
 * Failure kinds that indicate a mismatch between the plan and the page. Other kinds come from the application or the
 * policy, and replanning must not mask them.
 */
const REPLANNABLE_FAILURE_KINDS: FailureKind[] = [
  'locate-failed',
  'ambiguous-target',
  'not-actionable',
  'invalid-value',
  'missing-required',
  'unexpected-dialog',
];

export interface PlanFailure extends Failure {
  /** The index of the failed step in the array passed to `executeSteps`. */
  stoppedAt?: number;
}

/** The state of one execution of a `goal` step. */
export interface GoalRun {
  context: StepContext;
  /** The goal text, without variable interpolation. */
  goal: string;
  planFile?: string;
  progress: GoalProgress;
  verifyGoal(): Promise<void>;
  addNote(line: string): void;
}

/** Executes the steps of one goal and tracks the completed ones. */
export class GoalProgress {
  /** `index` is the step's index in the timeline. */
  readonly completedSteps: { step: Step; index: number }[] = [];

  constructor(
    readonly driver: PageDriver,
    /** The variables that the goal references. Its steps cannot reference other variables. */
    readonly variables: Variables,
    private readonly runSteps: (steps: Step[], variables: Variables) => Promise<unknown>,
  ) {}

  get steps(): Step[] {
    return this.completedSteps.map(({ step }) => step);
  }

  /** Runs `steps` and returns the first replannable failure, if any. Other errors are rethrown. */
  async executeSteps(steps: Step[]): Promise<PlanFailure | undefined> {
    const { timeline } = this.driver;
    const startIndex = timeline.steps.length;
    const recordCompletedSteps = (stepCount: number): number =>
      this.completedSteps.push(
        ...steps.slice(0, stepCount).map((step, offset) => ({ step, index: startIndex + offset })),
      );
    try {
      await this.runSteps(steps, this.variables);
      recordCompletedSteps(steps.length);
      return undefined;
    } catch (error) {
      const failedIndex = timeline.steps.length - startIndex - 1;
      recordCompletedSteps(failedIndex);
      if (!(error instanceof StepFailure) || !REPLANNABLE_FAILURE_KINDS.includes(error.kind)) throw error;
      return { ...error.failure, step: undefined, stoppedAt: failedIndex };
    }
  }
}

/**
 * Returns the `signal-missing` failure of `verifyGoal`, if any. Otherwise waits for pending mutating requests, so that
 * the plan is not saved if one of them fails.
 */
export async function evaluateGoal(
  driver: PageDriver,
  verifyGoal?: () => Promise<void>,
): Promise<PlanFailure | undefined> {
  try {
    await verifyGoal?.();
  } catch (error) {
    if (error instanceof StepFailure && error.kind === 'signal-missing') return error.failure;
    throw error;
  }
  await verifyActions(driver);
  return undefined;
}
