import * as z from 'zod';
import { ActionExecutor } from '../driver/action-executor.ts';
import { createScopeQuery } from '../model/target-query.ts';
import { defineStep } from '../runner/step-definition.ts';
import { scopeOptionsShape, targetSchema } from '../shared/schemas.ts';
import { idleOptionShape } from './action-options.ts';

const PAGE_TARGET = 'page';

export const scrollStep = defineStep({
  verb: 'scroll',
  description: 'Scrolls an element into view, or scrolls a container or the page to its start or end.',
  argument: targetSchema.describe('A control, a container or a piece of text; with `to`, a container or `page`'),
  options: {
    to: z.enum(['start', 'end']).optional().describe('Scrolls the content of the target to this edge'),
    ...scopeOptionsShape,
    ...idleOptionShape,
  },
  role: 'acts',
  traits: { keepsScreen: true },
  references: (target, { to: edge, in: scopes, nth }) =>
    edge && target === PAGE_TARGET ? [] : [{ kind: 'element', target, in: scopes, nth }],
  run(context, target, { to: edge, waitForIdle, ...scopeOptions }) {
    const executor = new ActionExecutor(context, { waitForIdle });
    const query = { kind: 'element', target, ...scopeOptions } as const;
    if (!edge) return executor.runTask('scrollIntoView', { query });
    return executor.runTask('scrollToEdge', {
      query:
        target === PAGE_TARGET
          ? scopeOptions.in && createScopeQuery(scopeOptions)
          : { ...query, prefersContainer: true },
      edge,
    });
  },
});
