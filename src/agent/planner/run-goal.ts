// The implementation of the `goal` step. Model-related modules are imported lazily, only if planning is enabled.
import { basename } from 'node:path';
import { inferRoutePattern } from '../../contracts/normalize/route-pattern.ts';
import { evaluateWithPageTime } from '../../driver/page-time.ts';
import type { Step, StepContext } from '../../runner/step-definition.ts';
import { getPlanFilePath } from '../../scenario/files.ts';
import { type Failure, StepFailure } from '../../shared/failure.ts';
import { readTextFile } from '../../shared/read-file.ts';
import { findClosestMatch } from '../../shared/suggest.ts';
import { normalizeWhitespace, quoteText } from '../../shared/text.ts';
import {
  type ExpressionContext,
  interpolateText,
  listVariableReferences,
  resolveReference,
  type Variables,
} from '../../shared/variables.ts';
import type { Signal } from '../../signals/schema.ts';
import { runWithRestrictions } from '../restrictions.ts';
import { GoalProgress, type GoalRun, type PlanFailure } from './goal-progress.ts';
import { readPlans, type SavedPlan } from './plan-file.ts';
import { verifyGoalSignals } from './verify-goal.ts';

const PLAN_HINT = 'Run it once with --plan, then review and commit the plan.';

export function getGoalVariables(goal: string, allVariables: Variables, context?: ExpressionContext): Variables {
  return new Map(
    listVariableReferences(goal).map((reference) => [reference, resolveReference(reference, allVariables, context)]),
  );
}

export async function runGoal(
  context: StepContext,
  options: { success: Signal[]; approve?: boolean; with?: Record<string, unknown> },
): Promise<void> {
  const { session: driver, step, record } = context;
  const goal = normalizeWhitespace(String(step.argument));
  const allVariables = new Map([...context.variables, ...Object.entries(options.with ?? {})]);
  const variables = await evaluateWithPageTime(driver, (expressionContext) =>
    getGoalVariables(goal, allVariables, expressionContext),
  );
  const timeoutOption = step.options.timeout === undefined ? {} : { timeout: context.timeoutMs };
  // Nested steps use the goal's `source`, so that failures are reported at the line in the user's scenario.
  const runSteps = (steps: Step[]): Promise<unknown> =>
    context.run(
      steps.map((planStep) => ({
        ...planStep,
        options: { ...timeoutOption, ...planStep.options },
        source: step.source,
      })),
      variables,
    );
  const goalRun: GoalRun = {
    context,
    goal,
    planFile: step.source && getPlanFilePath(step.source.file),
    progress: new GoalProgress(driver, variables, runSteps),
    verifyGoal: () => verifyGoalSignals(options.success, context),
    addNote(line) {
      record.notes = [...(record.notes ?? []), line];
    },
  };
  const interpolatedGoal = interpolateText(goal, (reference) => variables.get(reference));
  await runWithRestrictions(context, { goal: interpolatedGoal, approve: options.approve }, () =>
    replayOrGeneratePlan(goalRun, interpolatedGoal),
  );
}

async function replayOrGeneratePlan(goalRun: GoalRun, interpolatedGoal: string): Promise<void> {
  const { session: driver } = goalRun.context;
  const plans = goalRun.planFile ? readPlans(goalRun.planFile) : [];
  const goalPlans = plans.filter(({ goal }) => normalizeWhitespace(goal) === goalRun.goal);
  if (goalPlans.length > 1 || driver.services.loadProvider) await driver.waitForPageIdle();
  const startRoute = inferRoutePattern({ url: driver.page.url() });
  const routePlan = goalPlans.find((plan) => (plan.from ?? startRoute) === startRoute);
  const savedPlan = routePlan ?? (driver.services.loadProvider ? undefined : goalPlans[0]);
  const navigationSteps = savedPlan
    ? undefined
    : await (await import('./navigation-path.ts')).findNavigationPath(interpolatedGoal, driver);
  const steps = savedPlan?.steps ?? navigationSteps;
  if (navigationSteps) goalRun.addNote('Replayed the shortest recorded navigation path, without a model');
  if (driver.services.loadProvider)
    return (await import('./generate-plan.ts')).generatePlan(goalRun, { from: startRoute, steps });
  if (!steps) throw new StepFailure(createMissingPlanFailure(goalRun, plans));
  if (savedPlan) goalRun.addNote(`Replayed ${basename(goalRun.planFile ?? '')}`);
  const failure = await goalRun.progress.executeSteps(steps);
  if (failure) throw new StepFailure(createStalePlanFailure(failure, steps));
  await goalRun.verifyGoal();
}

function createStalePlanFailure({ stoppedAt = 0, message, hint, ...failure }: PlanFailure, steps: Step[]): Failure {
  const position = steps[stoppedAt]?.source;
  const summary = position
    ? `The saved plan no longer matches the page, at ${basename(position.file)}:${position.line}`
    : 'The recorded path no longer matches the page';
  const advice = 'If the application change is intended, run with --plan to repair the plan.';
  return {
    ...failure,
    kind: 'plan-stale',
    message: `${summary}. ${message}`,
    hint: hint ? `${hint} ${advice}` : advice,
  };
}

function createMissingPlanFailure({ goal, planFile = 'a plan file', context }: GoalRun, plans: SavedPlan[]): Failure {
  const sourceText =
    plans.length > 0 && context.step.source ? normalizeWhitespace(readTextFile(context.step.source.file)) : '';
  const previousGoal = findClosestMatch(
    goal,
    plans.map((plan) => plan.goal).filter((savedGoal) => !sourceText.includes(savedGoal)),
  );
  return previousGoal
    ? {
        kind: 'plan-stale',
        message: `The goal has changed: the saved plan is for ${quoteText(previousGoal)}`,
        hint: PLAN_HINT,
      }
    : { kind: 'plan-missing', message: `No plan found for this goal in ${basename(planFile)}`, hint: PLAN_HINT };
}
