// The schema of a model's response: ai-operable's Plan, extended with optional keys and additional step types.
import * as z from 'zod';
import { StepFailure } from '../../shared/failure.ts';
import { createStrictObjectSchema } from '../../shared/language-model.ts';
import { MODIFIER_KEYS } from '../../shared/modifier-keys.ts';
import { modifiersSchema, nameSchema, nthSchema, textSchema } from '../../shared/schemas.ts';
import { validateValue } from '../../shared/validate.ts';

const MAX_RESPONSE_LENGTH = 100_000;
export const MAX_WAIT_MS = 5000;
export const ALLOWED_KEYBOARD_KEYS = [
  'Enter',
  'Escape',
  'Tab',
  'Space',
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
] as const;

const scopeShape = { in: nameSchema.optional(), row: nameSchema.optional(), nth: nthSchema.optional() };
const dialogSchema = z.enum(['accept', 'dismiss']).optional();

// Unknown keys are stripped, so that a model cannot pass options such as `approve` to a step.
const planStepSchema = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('navigate'), module: nameSchema }),
    z.object({
      type: z.literal('click'),
      target: nameSchema,
      ...scopeShape,
      dialog: dialogSchema,
      click: z.enum(['double', 'right']).optional(),
      modifiers: modifiersSchema.optional(),
    }),
    z.object({
      type: z.literal('fill'),
      target: nameSchema,
      value: z.union([textSchema, z.array(textSchema)]),
      ...scopeShape,
    }),
    z.object({
      type: z.literal('press'),
      key: z.enum(ALLOWED_KEYBOARD_KEYS),
      target: nameSchema.optional(),
      ...scopeShape,
      dialog: dialogSchema,
    }),
    z.object({ type: z.literal('hover'), target: nameSchema, ...scopeShape }),
    z.object({ type: z.literal('scroll'), target: nameSchema, to: z.enum(['start', 'end']).optional(), ...scopeShape }),
    z.object({ type: z.literal('wait'), ms: z.number().min(0).max(MAX_WAIT_MS).optional() }),
  ],
  'Expected navigate, click, fill, press, hover, scroll or wait',
);

const planSchema = z.object({
  narration: z.string().default(''),
  steps: z.array(planStepSchema),
  more: z.boolean().optional(),
});

export type Plan = z.output<typeof planSchema>;
export type PlanStep = Plan['steps'][number];

const createNullableSchema = (...schemas: object[]): object => ({ anyOf: [...schemas, { type: 'null' }] });
const STRING_SCHEMA = { type: 'string' };

/** The JSON Schema for structured output, which does not support optional keys. Unused keys are null. */
export const PLAN_JSON_SCHEMA = createStrictObjectSchema({
  narration: STRING_SCHEMA,
  steps: {
    type: 'array',
    items: createStrictObjectSchema({
      type: { ...STRING_SCHEMA, enum: planStepSchema.options.map((option) => option.shape.type.value) },
      module: createNullableSchema(STRING_SCHEMA),
      target: createNullableSchema(STRING_SCHEMA),
      value: createNullableSchema(STRING_SCHEMA, { type: 'array', items: STRING_SCHEMA }),
      in: createNullableSchema(STRING_SCHEMA),
      row: createNullableSchema(STRING_SCHEMA),
      nth: createNullableSchema({ type: 'integer' }),
      key: createNullableSchema({ ...STRING_SCHEMA, enum: ALLOWED_KEYBOARD_KEYS }),
      dialog: createNullableSchema({ ...STRING_SCHEMA, enum: ['accept', 'dismiss'] }),
      click: createNullableSchema({ ...STRING_SCHEMA, enum: ['double', 'right'] }),
      modifiers: createNullableSchema({ type: 'array', items: { ...STRING_SCHEMA, enum: MODIFIER_KEYS } }),
      to: createNullableSchema({ ...STRING_SCHEMA, enum: ['start', 'end'] }),
      ms: createNullableSchema({ type: 'integer' }),
    }),
  },
  more: { type: 'boolean' },
});

export function createPlanFailure(message: string, hint?: string): StepFailure {
  return new StepFailure({ kind: 'plan-failed', message, hint });
}

/**
 * Parses `response`, a JSON string or an object, as a Plan. Throws a `plan-failed` StepFailure with the first
 * validation issue.
 */
export function parsePlanResponse(response: unknown): Plan {
  const json = typeof response === 'string' ? response : (JSON.stringify(response) ?? '');
  if (json.length > MAX_RESPONSE_LENGTH)
    throw createPlanFailure(`The response is longer than ${MAX_RESPONSE_LENGTH} characters`);
  let value: unknown;
  try {
    value = JSON.parse(json, (_key, propertyValue) => propertyValue ?? undefined);
  } catch {
    if (json.includes('```')) throw createPlanFailure('The response is in a code fence, and must be bare JSON');
    throw createPlanFailure(
      /^\s*\{/.test(json) ? 'The response is truncated or invalid JSON' : 'The response is not JSON',
    );
  }
  const { data, issues } = validateValue(planSchema, value);
  if (data) return data;
  const [{ path = [], message = '' } = {}] = issues;
  throw createPlanFailure(
    `The response is not a valid plan: ${typeof path[1] === 'number' ? `step ${path[1] + 1}: ` : ''}${message}`,
  );
}
