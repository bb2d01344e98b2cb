import { existsSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { parseDocument, type YAMLSeq } from 'yaml';
import type { Step } from '../../runner/step-definition.ts';
import {
  preserveVariables,
  type SerializableStep,
  serializeScenario,
  serializeSteps,
} from '../../scenario/serialize.ts';
import { runWithFileLock } from '../../shared/file-lock.ts';
import { readTextFile } from '../../shared/read-file.ts';
import { PLAN_VERSION, readPlans, type SavedPlan } from './plan-file.ts';
import { splitFillSteps } from './plan-steps.ts';

const PLAN_FILE_TEMPLATE = `# Written by cortex-test --plan. Review it and commit it: runs replay it with no model.
version: ${PLAN_VERSION}
plans: []
`;

/** Converts a step for serialization without escaping its `${variable}` references. */
export function toSerializableStep({ verb, argument, options }: Step): SerializableStep {
  const optionEntries = Object.entries(options).map(([key, value]) => [
    key,
    key === 'steps' ? (value as Step[]).map(toSerializableStep) : preserveVariables(value),
  ]);
  return {
    verb,
    argument: argument === undefined ? undefined : preserveVariables(argument),
    options: Object.fromEntries(optionEntries),
  };
}

/**
 * Adds a plan to `file`, or replaces the plan with the same `goal` and `from`. Other plans and their comments are
 * preserved.
 */
export function savePlan(file: string, { goal, from, steps }: SavedPlan): Promise<void> {
  const entry = parseDocument(
    serializeScenario({ goal: preserveVariables(goal), from, steps: steps.map(toSerializableStep) }),
    {
      schema: 'failsafe',
    },
  ).contents;
  return runWithFileLock(file, async () => {
    const plans = readPlans(file);
    const document = parseDocument(existsSync(file) ? readTextFile(file) : PLAN_FILE_TEMPLATE, { schema: 'failsafe' });
    const planSequence = document.get('plans') as YAMLSeq;
    const existingIndex = plans.findIndex((plan) => plan.goal === goal && (plan.from ?? from) === from);
    // Plans are sorted, so that the file content is independent of the order in which workers finish.
    const insertionIndex = plans.findIndex((plan) => `${plan.goal}\n${plan.from}` > `${goal}\n${from}`);
    planSequence.items.splice(
      existingIndex >= 0 ? existingIndex : insertionIndex >= 0 ? insertionIndex : plans.length,
      existingIndex >= 0 ? 1 : 0,
      entry,
    );
    planSequence.flow = false;
    await writeFileAtomic(file, document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
  });
}

/** Returns a line diff of two step lists: `-` marks removed steps and `+` marks added steps. */
export function diffPlanSteps(previousSteps: Step[], currentSteps: Step[]): string[] {
  const formatSteps = (steps: Step[]): string[] =>
    splitFillSteps(steps).map((step) =>
      serializeSteps([toSerializableStep(step)])
        .trim()
        .slice(2)
        .replace(/\n\s*/g, ', '),
    );
  const [previousLines, currentLines] = [formatSteps(previousSteps), formatSteps(currentSteps)];
  const commonPrefixLength = [...currentLines, ''].findIndex((text, index) => text !== previousLines[index]);
  const remainingLines = previousLines.slice(commonPrefixLength);
  return [
    ...currentLines.slice(0, commonPrefixLength).map((text) => `  ${text}`),
    ...remainingLines.filter((text) => !currentLines.includes(text, commonPrefixLength)).map((text) => `- ${text}`),
    ...currentLines.slice(commonPrefixLength).map((text) => `${remainingLines.includes(text) ? ' ' : '+'} ${text}`),
  ];
}
