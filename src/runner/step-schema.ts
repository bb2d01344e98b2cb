import * as z from 'zod';
import { durationSchema, nameSchema } from '../shared/schemas.ts';
import type { Step, StepDefinition } from './step-definition.ts';

export const commonOptionsShape = {
  label: nameSchema.optional().describe("The step's title in reports"),
  timeout: durationSchema.optional().describe('How long the step may wait, such as `500ms` or `10s`'),
};

const noArgumentSchema = z.null('Takes no argument').optional();
const schemaCache = new WeakMap<StepDefinition, z.ZodObject>();

/** Returns the cached schema of a step: the keyword with its argument, and the options as sibling keys. */
export function getStepSchema(definition: StepDefinition): z.ZodObject {
  const { verb, argument = noArgumentSchema, options } = definition;
  const schema = schemaCache.get(definition) ?? z.strictObject({ [verb]: argument, ...options, ...commonOptionsShape });
  schemaCache.set(definition, schema);
  return schema;
}

/**
 * Marks an argument or option that contains a step. Variables in nested steps are interpolated when those steps run.
 */
export const nestedStepSchema = z
  .custom<Step>((value) => typeof value === 'object', { abort: true })
  .meta({ nested: 'step' });
/** Code passes nested steps in the form that they have in a file, and they are parsed before validation. */
export const nestedStepListSchema = z
  .array(z.custom() as z.ZodType<Step, string | Record<string, unknown>>)
  .min(1)
  .meta({ nested: 'steps' });

/** Returns a copy of `options` in which `convertSteps` has replaced each list of nested steps. */
export function mapNestedSteps(
  definition: StepDefinition | undefined,
  options: Step['options'],
  convertSteps: (steps: never[]) => unknown[],
): Step['options'] {
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [
      key,
      Array.isArray(value) && getNestingKind(definition?.options?.[key]) ? convertSteps(value as never[]) : value,
    ]),
  );
}

export function getNestingKind(schema: z.core.$ZodType | undefined): 'step' | 'steps' | undefined {
  if (schema instanceof z.ZodOptional) return getNestingKind(schema.unwrap());
  return schema && (z.globalRegistry.get(schema)?.nested as 'step' | 'steps' | undefined);
}
