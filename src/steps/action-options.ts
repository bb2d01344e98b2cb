import * as z from 'zod';
import type { StepContext } from '../runner/step-definition.ts';
import { booleanSchema, executionModesSchema, textSchema } from '../shared/schemas.ts';

/** The options of every action step. */
export const idleOptionShape = {
  waitForIdle: booleanSchema.optional().describe('`false` acts without waiting for the pending work of earlier steps'),
};

/** The options of every step that can trigger an action. */
export const actionOptionsShape = {
  outcome: z
    .enum(['success', 'error'])
    .optional()
    .describe('What the app must report. With `error`, its failure is what the step expects'),
  approve: booleanSchema.optional().describe('Allows an action that is marked as dangerous'),
  dialog: z
    .union(
      [z.enum(['accept', 'dismiss']), z.strictObject({ answer: textSchema })],
      'Expected accept, dismiss or { answer: … }',
    )
    .optional()
    .describe('How to respond to the native alert, confirm or prompt that must open'),
  ...idleOptionShape,
};

export const modeOptionShape = {
  mode: executionModesSchema.optional().describe('The execution mode; a list is an order of preference'),
};

/** False if the `next` step asserts the `loading` state, which must then still be active. */
export function shouldWaitForLoadingEnd({ next }: StepContext): boolean {
  return !(next?.verb === 'expectAction' && next.options.state === 'loading');
}
