import { defineCheck } from '../runner/define-check.ts';
import { integerSchema, nameSchema, scopeOptionsShape, textMatchSchema } from '../shared/schemas.ts';

export const expectEntityStep = defineCheck({
  verb: 'expectEntity',
  description: 'Checks which records the page shows.',
  argument: nameSchema.describe('An entity type; `row` and `item` for inferred ones'),
  options: {
    ...scopeOptionsShape,
    id: nameSchema.optional().describe("The record's id"),
    text: textMatchSchema.optional().describe('Text that the record shows'),
    count: integerSchema
      .refine((count) => count >= 0, 'Must not be negative')
      .optional()
      .describe('How many; by default at least one'),
  },
  references: (entity) => [{ kind: 'entity', name: entity }],
  buildQuery: (entity, { count, ...queryOptions }) => ({
    task: 'expectContent',
    args: { query: { entity, ...queryOptions }, count },
    absence: count === undefined ? undefined : { scopes: queryOptions.in, target: queryOptions.text },
  }),
});
