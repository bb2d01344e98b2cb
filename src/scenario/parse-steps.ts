import type { Flow, Step, StepDefinition, StepRegistry } from '../runner/step-definition.ts';
import { getNestingKind, getStepSchema } from '../runner/step-schema.ts';
import { isMap } from '../shared/collections.ts';
import { type Diagnostic, type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { formatSuggestion } from '../shared/suggest.ts';
import { quoteText } from '../shared/text.ts';
import { suggestChoice } from '../shared/validate.ts';
import { getChildEntries, type LocatedValue, locateValue } from './source-positions.ts';
import { createUnknownKeywordDiagnostic, validateStep } from './validate-step.ts';
import { findVariableReferences, type VariableReference } from './variable-references.ts';

export interface StepParseContext {
  registry: StepRegistry;
  diagnostics: Diagnostic[];
  /** Loads the flow at `path`. On failure, adds to `diagnostics` and returns undefined. */
  loadFlow(path: string, callerPosition?: SourcePosition): Flow | undefined;
}

const referencesByStep = new WeakMap<Step, VariableReference[]>();

/** Returns the variable references in the argument and options of `step`, excluding those of nested steps. */
export function getStepVariableReferences(step: Step): VariableReference[] {
  return referencesByStep.get(step) ?? [];
}

/** Returns true if `value` was created by `parseStep`, as opposed to plain data with the same shape. */
export function isStep(value: unknown): value is Step {
  return referencesByStep.has(value as Step);
}

/** Returns `steps` with their nested steps and the steps of their flows, each once. */
export function listStepsRecursively(steps: Step[]): Step[] {
  const allSteps = new Set(steps);
  for (const { argument, options, flow } of allSteps)
    for (const step of [argument, ...Object.values(options), flow?.steps].flat().filter(isStep)) allSteps.add(step);
  return [...allSteps];
}

export function parseSteps(list: LocatedValue, context: StepParseContext): Step[] {
  return Array.isArray(list.value) ? getChildEntries(list).flatMap(([, item]) => parseStep(item, context) ?? []) : [];
}

/**
 * Parses `rawSteps`, which were built in code and have the same form as the steps in a file. Throws a UsageError if
 * one is invalid. Flows are not loaded.
 */
export function parseRawSteps(rawSteps: unknown[], registry: StepRegistry): Step[] {
  const diagnostics: Diagnostic[] = [];
  const steps = parseSteps(
    { value: rawSteps, position: undefined },
    { registry, diagnostics, loadFlow: () => undefined },
  );
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  return steps;
}

export function parseStep(item: LocatedValue, context: StepParseContext): Step | undefined {
  const keys = isMap(item.value)
    ? getChildEntries(item).map(([key]) => key)
    : typeof item.value === 'string'
      ? [item.value]
      : [];
  const definition = keys.map((key) => context.registry.get(key)).find(Boolean);
  if (!definition) {
    context.diagnostics.push(createUnknownKeywordDiagnostic(keys, item.position, context.registry));
    return undefined;
  }
  const references: VariableReference[] = [];
  const rawStep = Object.fromEntries(
    getChildEntries(item).map(([key, childNode]) => [
      key,
      parseStepValue(key, childNode, { definition, context, references }),
    ]),
  );
  const { [definition.verb]: argument, ...options } = rawStep;
  const step: Step = { verb: definition.verb, argument: argument ?? undefined, options, source: item.position };
  referencesByStep.set(step, references);
  const diagnostics = validateStep(step, item, definition, context.registry);
  context.diagnostics.push(...diagnostics);
  if (definition.traits?.runsFlow && diagnostics.length === 0)
    attachFlow(step, locateValue(item, [step.verb]), locateValue(item, ['with']), context);
  return step;
}

function parseStepValue(
  key: string,
  childNode: LocatedValue,
  {
    definition,
    context,
    references,
  }: { definition: StepDefinition; context: StepParseContext; references: VariableReference[] },
): unknown {
  const nestingKind = getNestingKind(getStepSchema(definition).shape[key]);
  // An invalid nested step is replaced by a placeholder, so that schema validation does not report it a second time.
  const placeholderStep: Step = { verb: '', options: {} };
  if (nestingKind === 'step') return parseStep(childNode, context) ?? placeholderStep;
  if (nestingKind === 'steps' && Array.isArray(childNode.value)) {
    return getChildEntries(childNode).map(([, nestedItem]) => parseStep(nestedItem, context) ?? placeholderStep);
  }
  for (const reference of findVariableReferences(childNode)) references.push(reference);
  if (key !== definition.verb || !definition.convertMapEntries || !isMap(childNode.value)) return childNode.value;
  return definition.convertMapEntries(getChildEntries(childNode).map(([name, { value }]) => [name, value]));
}

/** Loads the flow at `path` into `step.flow`, and validates `flowArguments` against the flow's `params`. */
export function attachFlow(
  step: Step,
  path: LocatedValue,
  flowArguments: LocatedValue,
  context: StepParseContext,
): void {
  const flow = context.loadFlow(String(path.value), path.position);
  if (!flow) return;
  step.flow = flow;
  const argumentNames = getChildEntries(flowArguments).map(([name]) => name);
  const unknownNames = argumentNames.filter((name) => !flow.params.includes(name));
  for (const name of unknownNames) {
    const hint = suggestChoice(name, flow.params) ?? 'The flow has no "params".';
    context.diagnostics.push({
      message: `Unknown parameter ${quoteText(name)}`,
      hint,
      position: locateValue(flowArguments, [name], 'key').position,
    });
  }
  const definedNames = new Set([...argumentNames, ...flow.vars.map(({ name }) => name)]);
  for (const name of flow.params.filter(
    (parameterName) => !definedNames.has(parameterName) && !formatSuggestion(parameterName, unknownNames),
  )) {
    context.diagnostics.push({
      message: `Missing required flow parameter ${quoteText(name)}`,
      hint: `Add "with: { ${name}: … }".`,
      position: path.position,
    });
  }
}
