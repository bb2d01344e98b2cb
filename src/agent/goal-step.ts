import * as z from 'zod';
import { defineStep } from '../runner/step-definition.ts';
import { booleanSchema, nameSchema } from '../shared/schemas.ts';
import { signalListSchema } from '../signals/schema.ts';

export const goalStep = defineStep({
  verb: 'goal',
  description:
    'Reaches a goal in plain language: a model plans it once under `--plan`, and other runs replay that plan.',
  argument: nameSchema.describe('What to achieve, with any `${variables}` that it needs'),
  options: {
    success: signalListSchema.describe("The signals that prove it, counted from the goal's start; all required"),
    approve: booleanSchema.optional().describe("Allows the plan's actions that are marked as dangerous"),
    with: z.record(z.string(), z.unknown()).optional().describe("In TypeScript, the values of the goal's variables"),
  },
  role: 'acts',
  traits: { verifiesResult: true },
  run: async (context, _goal, options): Promise<void> =>
    (await import('./planner/run-goal.ts')).runGoal(context, options),
});
