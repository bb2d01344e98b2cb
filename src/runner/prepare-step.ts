import type { PageDriver } from '../driver/page-driver.ts';
import { createExpressionContext, PageTimeRequired } from '../driver/page-time.ts';
import { deferTruncation } from '../shared/deferred-truncation.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';
import { suggestChoice, validateValue } from '../shared/validate.ts';
import { type ExpressionContext, interpolateValue, type Variables } from '../shared/variables.ts';
import type { Step, StepDefinition, StepRegistry } from './step-definition.ts';
import { findStepRuleViolations } from './step-rules.ts';
import { getNestingKind, getStepSchema } from './step-schema.ts';

export interface PreparedStep {
  definition: StepDefinition;
  argument: unknown;
  options: Record<string, unknown>;
  title: string;
  timeoutMs?: number;
}

/** Interpolates `variables`, if provided, into `step`, and validates the result against the step's schema. */
export function prepareStep(
  step: Step,
  registry: StepRegistry,
  variables?: Variables,
  expressionContext?: ExpressionContext,
): PreparedStep {
  const { verb, source: position } = step;
  const definition = registry.get(verb);
  if (!definition)
    throw new UsageError({
      message: `Unknown verb ${quoteText(verb)}`,
      hint: suggestChoice(verb, [...registry.keys()]),
      position,
    });
  const schema = getStepSchema(definition);
  const rawEntries = Object.entries({ [verb]: step.argument, ...step.options });
  const interpolatedEntries = rawEntries.map(([key, value]) => [
    key,
    variables && !getNestingKind(schema.shape[key])
      ? interpolateStepValue(step, value, variables, expressionContext)
      : value,
  ]);
  const { data, issues } = validateValue(schema, Object.fromEntries(interpolatedEntries));
  if (issues) throw new UsageError(...issues.map(({ message, hint }) => ({ message, hint, position })));
  const diagnostics = findStepRuleViolations(step, definition, registry);
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  const { [verb]: argument, label, timeout, ...options } = data;
  const argumentTitle =
    definition.formatTitle?.(argument, options) ??
    (typeof argument === 'object' ? JSON.stringify(argument) : String(argument ?? ''));
  const title =
    (label as string | undefined) ?? deferTruncation(`${verb} ${argument === null ? '' : argumentTitle}`.trim(), 200);
  return { definition, argument, options, title, timeoutMs: timeout as number | undefined };
}

/** Prepares `step` ahead of its run. Undefined if it needs the page's time, or a variable that is not set yet. */
export function tryPrepareStep(
  step: Step,
  registry: StepRegistry,
  variables: Variables | undefined,
  driver: PageDriver,
): PreparedStep | undefined {
  try {
    return prepareStep(step, registry, variables, createExpressionContext(driver));
  } catch (error) {
    if (error instanceof UsageError || error instanceof PageTimeRequired) return undefined;
    throw error;
  }
}

function interpolateStepValue({ source: position }: Step, ...args: Parameters<typeof interpolateValue>): unknown {
  try {
    return interpolateValue(...args);
  } catch (error) {
    throw error instanceof UsageError
      ? new UsageError(...error.diagnostics.map((diagnostic) => ({ ...diagnostic, position })))
      : error;
  }
}
