import { hasVariable, type StepSummary } from '../contracts/steps/step-summary.ts';
import type { StepRegistry } from '../runner/step-definition.ts';
import { extendVariables, summarizeSteps } from '../runner/summarize-steps.ts';
import type { Scenario } from './scenario.ts';

/** Returns the step summaries of `scenario`, interpolated with its definitions, its data row and the global `vars`. */
export function summarizeScenario(
  scenario: Scenario,
  registry: StepRegistry,
  vars: Record<string, string>,
): StepSummary[] {
  const localNames = new Set(scenario.vars.map(({ name }) => name));
  const outerVariables = Object.entries({ ...vars, ...scenario.data }).filter(([name]) => !localNames.has(name));
  const stepSummaries = summarizeSteps(
    [...scenario.steps, ...scenario.after.flat()],
    registry,
    extendVariables(new Map(outerVariables), scenario.vars),
  );
  let actor = scenario.actors[0].name;
  return stepSummaries.map((step) => {
    if (step.traits.switchesActor) actor = step.isOptional || hasVariable(step.actor ?? '') ? undefined : step.actor;
    return { ...step, actor };
  });
}
