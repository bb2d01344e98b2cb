// Converts the steps of a model's plan to scenario steps, which are executed and saved.

import { findModuleByName, type Manifest } from '../../external-formats/ai-operable-manifest.ts';
import type { Step } from '../../runner/step-definition.ts';
import { escapeVariables } from '../../scenario/serialize.ts';
import { quoteText } from '../../shared/text.ts';
import { interpolateValue, listVariableReferences, type Variables } from '../../shared/variables.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import { createPlanFailure, type PlanStep } from './plan-schema.ts';

const DEFAULT_WAIT_MS = 300;
/** Shorter variable values are not replaced inside longer text, where they may match by coincidence. */
const MIN_SUBSTRING_LENGTH = 4;

export function convertPlanStep(step: PlanStep, manifest: Manifest): Step {
  if (step.type === 'wait')
    return { verb: 'wait', argument: `${Math.round(step.ms ?? DEFAULT_WAIT_MS)}ms`, options: {} };
  if (step.type === 'navigate')
    return {
      verb: 'open',
      argument: escapeVariables(findModuleByName(manifest, step.module)?.route ?? step.module),
      options: {},
    };
  const scopes = [...(step.in ? [step.in] : []), ...(step.row ? [{ text: step.row }] : [])];
  const allOptions = {
    on: step.type === 'press' ? step.target : undefined,
    in: scopes.length > 1 ? scopes : scopes[0],
    nth: step.nth,
    click: step.type === 'click' ? step.click : undefined,
    modifiers: step.type === 'click' && step.modifiers?.length ? step.modifiers : undefined,
    to: step.type === 'scroll' ? step.to : undefined,
    dialog: 'dialog' in step ? step.dialog : undefined,
  };
  const options = Object.fromEntries(Object.entries(allOptions).filter(([, value]) => value !== undefined));
  if (step.type === 'fill') return { verb: 'fillForm', argument: [{ field: step.target, value: step.value }], options };
  if (step.type === 'press') return { verb: 'press', argument: step.key, options };
  return { verb: step.type === 'click' ? 'executeAction' : step.type, argument: step.target, options };
}

/**
 * Interpolates `variables` into `steps`. Throws if a step references any other variable, or a secret outside its
 * `value`.
 */
export function interpolatePlanSteps(steps: PlanStep[], variables: Variables): PlanStep[] {
  for (const [index, step] of steps.entries()) {
    for (const [key, rawValue] of Object.entries(step)) {
      const invalidReference = listVariableReferences(String(rawValue)).find(
        (reference) => !variables.has(reference) || (key !== 'value' && reference.startsWith('secret.')),
      );
      if (invalidReference !== undefined)
        throw createPlanFailure(`Step ${index + 1}: its ${key} cannot use ${quoteText(`\${${invalidReference}}`)}`);
    }
  }
  return JSON.parse(JSON.stringify(interpolateValue(steps, variables)), (key, value) =>
    typeof value === 'number' && key !== 'nth' && key !== 'ms' ? String(value) : value,
  );
}

/**
 * Replaces literal values of `variables` in `steps` with references, so that the plan can be replayed with other
 * values.
 */
export function parameterizePlanSteps(steps: PlanStep[], variables: Variables): PlanStep[] {
  const usedReferences = listVariableReferences(steps.flatMap((step) => Object.values(step)).join(' '));
  const values = [...variables]
    .map(([reference, value]) => ({ reference, value: String(value) }))
    .filter(
      ({ reference, value }) =>
        value.length >= MIN_SUBSTRING_LENGTH || (value !== '' && !usedReferences.includes(reference)),
    )
    .sort((left, right) => right.value.length - left.value.length);
  const substringPatterns = values
    .filter(({ value }) => value.length >= MIN_SUBSTRING_LENGTH)
    .map(({ value }) => `(?<![\\p{L}\\d])${RegExp.escape(value)}(?![\\p{L}\\d])`);
  const pattern = new RegExp(['\\$\\{[^{}]*\\}', ...substringPatterns].join('|'), 'gu');
  const replaceExactValue = (text: string): string => {
    const matchingVariable = values.find(({ value }) => value === text);
    return matchingVariable ? `\${${matchingVariable.reference}}` : text;
  };
  const replaceAllValues = (text: string): string => replaceExactValue(text).replace(pattern, replaceExactValue);
  return steps.map((step) => {
    if (step.type === 'navigate' || step.type === 'wait') return step;
    const row = step.row && replaceAllValues(step.row);
    if (step.type === 'fill')
      return {
        ...step,
        row,
        value: Array.isArray(step.value) ? step.value.map(replaceExactValue) : replaceAllValues(step.value),
      };
    return step.type === 'click' ? { ...step, row, target: replaceExactValue(step.target) } : { ...step, row };
  });
}

/** Splits each non-submitting `fillForm` into one step per field, so that a failure identifies the completed fields. */
export function splitFillSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) =>
    getBuiltInTraits(step.verb).fillsFields && !step.options.submit
      ? (step.argument as unknown[]).map((entry) => ({ ...step, argument: [entry] }))
      : step,
  );
}

/** Merges consecutive `fillForm` steps that have equal options. */
export function mergeFillSteps(steps: Step[]): Step[] {
  const mergedSteps: Step[] = [];
  for (const step of steps) {
    const lastStep = mergedSteps.at(-1);
    const canMerge =
      lastStep?.verb === step.verb &&
      getBuiltInTraits(step.verb).fillsFields &&
      !lastStep.options.submit &&
      JSON.stringify(lastStep.options) === JSON.stringify(step.options);
    // Steps that fill the same field stay separate, because a merged step would verify the overwritten value.
    const fields = canMerge ? ([lastStep.argument, step.argument].flat() as { field: unknown }[]) : [];
    if (lastStep && canMerge && new Set(fields.map(({ field }) => field)).size === fields.length)
      lastStep.argument = fields;
    else mergedSteps.push({ ...step });
  }
  return mergedSteps;
}

/** Serializes a step as single-line JSON for comparison and display. */
export function serializeStep({ verb, argument, options }: Step): string {
  return JSON.stringify({ [verb]: argument, ...options });
}
