import * as z from 'zod';
import { ActionExecutor } from '../driver/action-executor.ts';
import { defineStep } from '../runner/step-definition.ts';
import { scopeOptionsShape, targetSchema } from '../shared/schemas.ts';
import { actionOptionsShape } from './action-options.ts';

const dropTargetSchema = z
  .union(
    [...targetSchema.options, z.strictObject({ target: targetSchema, ...scopeOptionsShape })],
    'Expected a name, an id, { css: … } or { target: …, in: …, nth: … }',
  )
  .transform((value) => (typeof value === 'object' && 'target' in value ? value : { target: value }))
  .describe('Where to drop it: a target, or `{ target, in, nth }`');

export const dragStep = defineStep({
  verb: 'drag',
  description: 'Drags an element with the mouse, and drops it on another element.',
  argument: targetSchema.describe('What to drag; `in` and `nth` apply to this'),
  options: { to: dropTargetSchema, ...scopeOptionsShape, ...actionOptionsShape },
  role: 'acts',
  traits: { movesPointer: true, keepsScreen: true },
  references: (element, { to: dropQuery, in: scopes, nth }) => [
    { kind: 'element', target: element, in: scopes, nth },
    { kind: 'element', ...dropQuery },
  ],
  async run(context, element, { to: dropQuery, in: scopes, nth, ...options }) {
    const executor = new ActionExecutor(context, options);
    await executor.runTask('performGesture', {
      query: { kind: 'element', target: element, in: scopes, nth },
      gesture: 'drag-start',
    });
    // The hold must not consume the time in which the drop target may appear.
    executor.taskContext.deadline.restartTimer();
    await executor.runTask('performGesture', { query: { kind: 'element', ...dropQuery }, gesture: 'drop' });
    return executor.finishAction();
  },
});
