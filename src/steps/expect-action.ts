import * as z from 'zod';
import { ACTION_STATES } from '../model/page-contract.ts';
import { defineCheck } from '../runner/define-check.ts';
import { scopeOptionsShape, targetSchema } from '../shared/schemas.ts';

export const expectedStateSchema = z.enum(['enabled', ...ACTION_STATES, 'focused', 'absent']).optional();

export const expectActionStep = defineCheck({
  verb: 'expectAction',
  description: "Checks an action's state, or that it is absent.",
  argument: targetSchema.describe("The action's id or name"),
  options: { ...scopeOptionsShape, state: expectedStateSchema.describe('By default `enabled`') },
  references: (action, { state, ...scopeOptions }) => [
    { kind: 'action', target: action, absent: state === 'absent', ...scopeOptions },
  ],
  buildQuery(action, { state = 'enabled', ...scopeOptions }) {
    const query = { kind: 'action', target: action, ...scopeOptions } as const;
    if (state === 'absent') return { task: 'expectAbsent', args: query, absence: { scopes: query.in, target: action } };
    return { task: 'expectTarget', args: { query, state }, expectsFailure: state === 'error' };
  },
});
