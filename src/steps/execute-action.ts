import * as z from 'zod';
import { ActionExecutor } from '../driver/action-executor.ts';
import { clickActionTarget } from '../driver/modes/index.ts';
import { defineStep } from '../runner/step-definition.ts';
import { modifiersSchema, scopeOptionsShape, targetSchema } from '../shared/schemas.ts';
import { actionOptionsShape, modeOptionShape, shouldWaitForLoadingEnd } from './action-options.ts';

export const executeActionStep = defineStep({
  verb: 'executeAction',
  synonymPattern: /^(click|tap)/i,
  description: 'Clicks a button, link or other control once, as a user would.',
  argument: targetSchema.describe("The action's id or name"),
  options: {
    ...scopeOptionsShape,
    ...actionOptionsShape,
    ...modeOptionShape,
    click: z.enum(['double', 'right']).optional().describe('Another kind of click'),
    modifiers: modifiersSchema.optional().describe('The keys to hold during the click'),
  },
  role: 'acts',
  traits: { clicksAction: true },
  references: (action, { in: scopes, nth }) => [{ kind: 'action', target: action, in: scopes, nth }],
  async run(context, action, { in: scopes, nth, click, ...options }) {
    const executor = new ActionExecutor(context, options);
    const query = { kind: 'action', target: action, in: scopes, nth } as const;
    await clickActionTarget(executor, {
      query,
      gesture: click ?? 'click',
      shouldWaitForProgress: shouldWaitForLoadingEnd(context),
    });
    return executor.finishAction();
  },
});
