import { defineCheck } from '../runner/define-check.ts';
import { scopeOptionsShape, textMatchSchema } from '../shared/schemas.ts';

const textAssertionSchemas = {
  argument: textMatchSchema.describe('Text, `{ contains: … }`, `{ regex: … }` or `{ exact: … }`'),
  options: scopeOptionsShape,
} as const;

export const expectTextStep = defineCheck({
  verb: 'expectText',
  synonymPattern: /^(assertVisible|see)/i,
  description: 'Checks that the page shows a text.',
  ...textAssertionSchemas,
  buildQuery: (text, scopeOptions) => ({
    task: 'expectContent',
    args: { query: { text, ...scopeOptions } },
    checkedText: text,
  }),
});

export const expectNoTextStep = defineCheck({
  verb: 'expectNoText',
  description: 'Checks that the page does not show a text, once it is idle.',
  ...textAssertionSchemas,
  buildQuery: (text, scopeOptions) => ({
    task: 'expectContent',
    args: { query: { text, ...scopeOptions }, count: 0 },
    absence: { scopes: scopeOptions.in, target: text },
  }),
});
