import * as z from 'zod';
import { defineCheck } from '../runner/define-check.ts';
import {
  booleanSchema,
  scopeOptionsShape,
  TEXT_MATCH_OBJECT_SCHEMAS,
  targetSchema,
  textMatchSchema,
} from '../shared/schemas.ts';
import { expectedStateSchema } from './expect-action.ts';
import { fieldValueSchema } from './fill-form.ts';

/** A read-only value has no state, error or required marker, so only a check of `value` alone can apply to one. */
function checksOnlyValue({ value, state, error, required }: Record<string, unknown>): boolean {
  return value !== undefined && (state ?? error ?? required) === undefined;
}

export const expectFieldStep = defineCheck({
  verb: 'expectField',
  description: 'Checks that a field is present, and its value, error or state.',
  argument: targetSchema.describe("The field's id or label"),
  options: {
    ...scopeOptionsShape,
    value: z
      .union(
        [...fieldValueSchema.options, ...TEXT_MATCH_OBJECT_SCHEMAS],
        'Expected text, true or false, a list, { regex: … }, { contains: … } or { exact: … }',
      )
      .optional()
      .describe('Its value, exactly or as a text match; also a read-only value that has this label'),
    error: z
      .union([booleanSchema, textMatchSchema], 'Expected text, true or false')
      .optional()
      .describe('The text of its error, or whether it has one'),
    required: booleanSchema.optional().describe('Whether it is required'),
    state: expectedStateSchema.describe('Its state'),
  },
  references: (field, { in: scopes, nth, ...expected }) =>
    expected.state === 'absent'
      ? []
      : [{ kind: 'field', target: field, in: scopes, nth, includesReadOnlyValues: checksOnlyValue(expected) }],
  buildQuery(field, { in: scopes, nth, state, value, ...expected }) {
    const query = { kind: 'field', target: field, in: scopes, nth } as const;
    if (state === 'absent') return { task: 'expectAbsent', args: query, absence: { scopes, target: field } };
    const includesReadOnlyValues = checksOnlyValue({ state, value, ...expected });
    const valueExpectation = typeof value === 'object' && !Array.isArray(value) ? { valueMatch: value } : { value };
    return {
      task: 'expectTarget',
      args: { query: { ...query, includesReadOnlyValues }, state, ...valueExpectation, ...expected },
      absence: expected.error === false ? { scopes, target: field } : undefined,
      expectsFailure: state === 'error' || (expected.error ?? false) !== false,
    };
  },
});
