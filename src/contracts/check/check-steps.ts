import { resolveSteps } from '../steps/resolve-steps.ts';
import type { ScreenGraph } from '../steps/screen-graph.ts';
import type { StepSummary } from '../steps/step-summary.ts';
import type { ContractFinding, StaticCheck } from './finding.ts';
import { checkFieldValues } from './invalid-value.ts';
import { checkRequiredFields } from './missing-required-fields.ts';
import { checkControlNames } from './unknown-control.ts';
import { checkScreenNames } from './unknown-screen.ts';

const STATIC_CHECKS: StaticCheck[] = [checkScreenNames, checkControlNames, checkFieldValues, checkRequiredFields];

/** Statically checks `stepSummaries` against the contracts. Omits findings that a passing run has disproved. */
export function checkStepsAgainstContracts(stepSummaries: StepSummary[], screenGraph: ScreenGraph): ContractFinding[] {
  const steps = resolveSteps(stepSummaries, screenGraph);
  return steps.flatMap((resolvedStep, index) => {
    if (resolvedStep.step.isOptional) return [];
    const findings = STATIC_CHECKS.flatMap((runCheck) => runCheck(resolvedStep, { screenGraph, steps, index }));
    return findings
      .filter(({ hash }) => !screenGraph.resolvedNameHashes.has(hash))
      .map((finding) => ({ ...finding, position: resolvedStep.step.source }));
  });
}
