import { existsSync } from 'node:fs';
import * as z from 'zod';
import type { Step, StepDefinition } from '../../runner/step-definition.ts';
import { createStepRegistry } from '../../runner/step-definition.ts';
import { getPlanFilePath } from '../../scenario/files.ts';
import { parseSteps } from '../../scenario/parse-steps.ts';
import { parseYaml } from '../../scenario/parse-yaml.ts';
import { convertIssueToDiagnostic, getChildEntries, locateValue } from '../../scenario/source-positions.ts';
import { collectDiagnostics, type Diagnostic, UsageError } from '../../shared/diagnostics.ts';
import { isYamlFile, readTextFile } from '../../shared/read-file.ts';
import { nameSchema, textSchema } from '../../shared/schemas.ts';
import { getValueAtPath, validateValue } from '../../shared/validate.ts';
import { executeActionStep } from '../../steps/execute-action.ts';
import { fillFormStep } from '../../steps/fill-form.ts';
import { hoverStep } from '../../steps/hover.ts';
import { openStep } from '../../steps/open.ts';
import { pressStep } from '../../steps/press.ts';
import { scrollStep } from '../../steps/scroll.ts';
import { waitStep } from '../../steps/wait.ts';

export const PLAN_VERSION = 1;

/**
 * The step definitions allowed in a plan. Only actions are included: a plan cannot mock the application or assert
 * success.
 */
export const PLAN_STEPS = [
  openStep,
  executeActionStep,
  fillFormStep,
  pressStep,
  hoverStep,
  scrollStep,
  waitStep,
] as StepDefinition[];
const AUTHOR_ONLY_OPTIONS = ['approve', 'outcome', 'verify', 'mode'];

export interface SavedPlan {
  /** The goal text from the scenario, without variable interpolation. */
  goal: string;
  /** The start route, which distinguishes multiple plans for the same goal. */
  from?: string;
  steps: Step[];
}

const planFileSchema = z.strictObject({
  version: z.literal([PLAN_VERSION, String(PLAN_VERSION)], `Expected ${PLAN_VERSION}`),
  plans: z.array(z.strictObject({ goal: nameSchema, from: textSchema.optional(), steps: z.array(z.unknown()).min(1) })),
});

/** Returns the plans in `file`, or an empty array if it does not exist. Throws a UsageError if it is invalid. */
export function readPlans(file: string): SavedPlan[] {
  if (!existsSync(file)) return [];
  const document = parseYaml(readTextFile(file), file);
  if (Number(getValueAtPath(document.value, ['version'])) > PLAN_VERSION) {
    const { position } = locateValue(document, ['version']);
    throw new UsageError({
      message: 'A later release of cortex-test wrote this plan',
      hint: 'Upgrade cortex-test.',
      position,
    });
  }
  const { data, issues = [] } = validateValue(planFileSchema, document.value);
  const diagnostics: Diagnostic[] = [
    ...document.diagnostics,
    ...issues.map((issue) => convertIssueToDiagnostic(issue, document)),
  ];
  const parseContext = { registry: createStepRegistry(PLAN_STEPS), diagnostics, loadFlow: () => undefined };
  const plans = getChildEntries(locateValue(document, ['plans'])).flatMap(([index, entry]) => {
    const plan = data?.plans[Number(index)];
    return plan ? { ...plan, steps: parseSteps(locateValue(entry, ['steps']), parseContext) } : [];
  });
  for (const { options, source: position } of plans.flatMap(({ steps }) => steps)) {
    const hint = 'Set this option on the goal step, or on explicit steps in the scenario.';
    for (const key of AUTHOR_ONLY_OPTIONS)
      if (key in options) diagnostics.push({ message: `A plan cannot set "${key}"`, hint, position });
  }
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  return plans;
}

/** Returns the diagnostics of the plan files that belong to the scenario and flow files in `sourceFiles`. */
export function validatePlanFiles(sourceFiles: string[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const sourceFile of new Set(sourceFiles.filter(isYamlFile)))
    collectDiagnostics(diagnostics, () => readPlans(getPlanFilePath(sourceFile)));
  return diagnostics;
}
