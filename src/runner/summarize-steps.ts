import type { StepSummary } from '../contracts/steps/step-summary.ts';
import { collectDiagnostics } from '../shared/diagnostics.ts';
import { interpolateValue, listVariableReferences, resolveVariable, type Variables } from '../shared/variables.ts';
import type { Flow, Step, StepRegistry } from './step-definition.ts';
import { getNestingKind, getStepSchema } from './step-schema.ts';

/** Interpolates the references in `data` that `variables` defines, and leaves the others unchanged. */
function interpolateKnownVariables(data: unknown, variables: Variables): unknown {
  const references = listVariableReferences(JSON.stringify(data) ?? '');
  if (references.length === 0) return data;
  const resolveOrKeepReference = (name: string): unknown =>
    collectDiagnostics([], () => resolveVariable(name, variables)) ?? `\${${name}}`;
  return (
    collectDiagnostics([], () =>
      interpolateValue(data, new Map(references.map((name) => [name, resolveOrKeepReference(name)]))),
    ) ?? data
  );
}

/** Returns a copy of `variables` with `definitions` added in order. Existing names are not overwritten. */
export function extendVariables(variables: Variables, definitions: Flow['vars']): Variables {
  const extendedVariables = new Map(variables);
  for (const { name, value } of definitions)
    if (!extendedVariables.has(name)) extendedVariables.set(name, interpolateKnownVariables(value, extendedVariables));
  return extendedVariables;
}

function buildFlowVariables({ options }: Step, flow: Flow, callerVariables: Variables): Variables {
  const argumentEntries = Object.entries(interpolateKnownVariables(options.with ?? {}, callerVariables) as object);
  const localNames = new Set(flow.vars.map(({ name }) => name));
  return extendVariables(
    new Map([...[...callerVariables].filter(([name]) => !localNames.has(name)), ...argumentEntries]),
    flow.vars,
  );
}

/**
 * Flattens `steps`, including flows and nested steps, into the summaries that drift analysis, coverage and `check` use.
 */
export function summarizeSteps(
  steps: Step[],
  registry: StepRegistry,
  variables: Variables = new Map(),
  isOptional?: true,
): StepSummary[] {
  return steps.flatMap((step) => {
    const { verb, source, flow } = step;
    const definition = registry.get(verb);
    if (!definition) return [];
    const { role, traits = {} } = definition;
    if (flow) return summarizeSteps(flow.steps, registry, buildFlowVariables(step, flow, variables), isOptional);
    const schema = getStepSchema(definition);
    const rawStep = { [verb]: step.argument, ...step.options };
    const nestedSteps = Object.entries(rawStep).flatMap(([key, value]) =>
      getNestingKind(schema.shape[key]) ? (value ?? []) : [],
    ) as Step[];
    if (nestedSteps.length > 0)
      return summarizeSteps(nestedSteps, registry, variables, traits.isConditional ?? isOptional);
    const { data } = schema.safeParse(interpolateKnownVariables(rawStep, variables));
    const { [verb]: argument, ...options } = data ?? {};
    const { submit, approve, outcome, state } = options as Partial<StepSummary>;
    const references = (data && definition.references?.(argument, options)) ?? [];
    const pressedKey = traits.pressesKey && typeof argument === 'string' ? argument : undefined;
    const actor = traits.switchesActor && typeof argument === 'string' ? argument : undefined;
    return { verb, role, traits, source, references, actor, pressedKey, submit, approve, outcome, state, isOptional };
  });
}
