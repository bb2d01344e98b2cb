import { ActionExecutor } from '../driver/action-executor.ts';
import { defineStep } from '../runner/step-definition.ts';
import { scopeOptionsShape, targetSchema } from '../shared/schemas.ts';
import { idleOptionShape } from './action-options.ts';

export const hoverStep = defineStep({
  verb: 'hover',
  description: 'Moves the pointer onto an element.',
  argument: targetSchema.describe('A control, a container or a piece of text'),
  options: { ...scopeOptionsShape, ...idleOptionShape },
  role: 'acts',
  traits: { movesPointer: true, keepsScreen: true },
  references: (element, { in: scopes, nth }) => [{ kind: 'element', target: element, in: scopes, nth }],
  run: (context, element, { waitForIdle, ...options }) =>
    new ActionExecutor(context, { waitForIdle }).runTask('performGesture', {
      query: { kind: 'element', target: element, ...options },
      gesture: 'hover',
    }),
});
