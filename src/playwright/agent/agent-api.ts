// `parsePlan`, `execute` and `runAgent`: the ai-operable API, implemented on a `Cortex`.

import { createPlanFailure, type Plan, parsePlanResponse } from '../../agent/planner/plan-schema.ts';
import { convertPlanStep } from '../../agent/planner/plan-steps.ts';
import { Planner } from '../../agent/planner/planner.ts';
import { getGoalVariables } from '../../agent/planner/run-goal.ts';
import { validatePlan } from '../../agent/planner/validate-plan.ts';
import { verifyGoalSignals } from '../../agent/planner/verify-goal.ts';
import { blockCrossOriginNavigation } from '../../agent/restrictions.ts';
import { verifyActions } from '../../driver/page-waits.ts';
import { manifestSchema } from '../../external-formats/ai-operable-manifest.ts';
import { escapeVariables } from '../../scenario/serialize.ts';
import { StepFailure } from '../../shared/failure.ts';
import type { Provider } from '../../shared/language-model.ts';
import { type RawSignal, signalListSchema } from '../../signals/schema.ts';
import { type ExecuteOptions, type ExecuteResult, type Manifest, runAgentTask } from './agent-task.ts';

/** Parses `rawPlan`. Throws if it is invalid, has no steps, or has a reference that `manifest` does not declare. */
export function parsePlan(rawPlan: unknown, manifest?: Manifest): Plan {
  const plan = parsePlanResponse(rawPlan);
  if (plan.steps.length === 0) throw createPlanFailure('The plan is empty');
  if (manifest) validatePlan(plan.steps, { manifest: manifestSchema.parse(manifest) });
  return plan;
}

/**
 * Runs `inputPlan` under the policy, restricted to the app's origins. `ok` is true if all steps ran and the app
 * reported no failure.
 */
export function execute(inputPlan: Plan, options: ExecuteOptions): Promise<ExecuteResult> {
  return runAgentTask({ goal: '', variables: new Map() }, options, async ({ progress, manifest }) => {
    const { driver } = progress;
    // There is no goal and therefore no variables, so `${` is escaped in every string.
    const { narration, steps } = parsePlan(inputPlan);
    const escapedSteps: typeof steps = JSON.parse(escapeVariables(JSON.stringify(steps)));
    const navigationSteps = steps.map((step) => (step.type === 'navigate' ? step : ({ type: 'wait' } as const)));
    validatePlan(navigationSteps, { manifest });
    options.onNarrate?.(narration);
    await driver.services.presenter?.narrate(driver.page, narration);
    const unblockNavigation = await blockCrossOriginNavigation(driver);
    try {
      const failure = await progress.executeSteps(escapedSteps.map((step) => convertPlanStep(step, manifest)));
      if (failure) throw new StepFailure(failure);
      await verifyActions(driver);
    } finally {
      await unblockNavigation();
    }
  });
}

export interface AgentOptions extends ExecuteOptions {
  provider: Provider;
  /** The signals that verify the goal. If omitted, `ok` means only that the model's steps ran. */
  success?: RawSignal[];
  /** Values for the `${name}` references in the goal. */
  with?: Record<string, unknown>;
  attempts?: number;
}

export interface AgentResult extends ExecuteResult {
  attempts: number;
  calls: number;
  tokens: number;
}

/**
 * Plans and executes `goal`, and replans after a failure. Saves no plan file. Throws if the provider is unavailable.
 */
export async function runAgent(goal: string, options: AgentOptions): Promise<AgentResult> {
  const { provider, attempts, signal, onNarrate } = options;
  const successSignals = options.success && signalListSchema.parse(options.success);
  const variables = getGoalVariables(goal, new Map(Object.entries(options.with ?? {})));
  let planner: Planner | undefined;
  const result = await runAgentTask({ goal, variables }, options, ({ progress, manifest, record }) => {
    const { driver } = progress;
    const stepContext = { session: driver, record, variables: new Map(), timeoutMs: driver.settings.stepTimeout };
    const notes: string[] = [];
    record.notes = notes;
    planner = new Planner({
      goal,
      progress,
      provider,
      manifest,
      attempts,
      signal,
      onNarrate,
      verifyGoal: successSignals && (() => verifyGoalSignals(successSignals, stepContext)),
      addNote: (line) => notes.push(line),
    });
    return planner.runPlanningLoop();
  });
  const { callCount = 0, tokenCount = 0 } = planner?.conversation ?? {};
  return { ...result, attempts: planner?.attemptCount ?? 0, calls: callCount, tokens: tokenCount };
}
