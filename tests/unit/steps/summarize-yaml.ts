import { expect } from 'vitest';
import type { StepSummary } from '../../../src/contracts/steps/step-summary.ts';
import { createStepRegistry, type StepDefinition } from '../../../src/runner/step-definition.ts';
import { summarizeSteps } from '../../../src/runner/summarize-steps.ts';
import { ScenarioLoader } from '../../../src/scenario/scenario-loader.ts';
import { CONTROL_STEPS, PAGE_STEPS } from '../../../src/steps/index.ts';

export const registry = createStepRegistry([...PAGE_STEPS, ...CONTROL_STEPS] as StepDefinition[]);

/** Returns the summaries of a scenario in which each of `yamlSteps` is one line, starting at line 3. */
export function summarizeYamlSteps(...yamlSteps: string[]): StepSummary[] {
  const text = ['name: test', 'steps:', ...yamlSteps.map((yamlStep) => `  - { ${yamlStep} }`)].join('\n');
  const { scenarios, diagnostics } = new ScenarioLoader(registry).loadFile('/test.yaml', text);
  expect(diagnostics).toEqual([]);
  return summarizeSteps(scenarios[0].steps, registry);
}
