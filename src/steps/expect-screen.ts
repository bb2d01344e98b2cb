import { createScreenReference } from '../model/step-reference.ts';
import { defineStep } from '../runner/step-definition.ts';
import { isRoutePattern } from '../shared/route.ts';
import { checkScreenPattern, nameSchema } from '../shared/schemas.ts';

export const expectScreenStep = defineStep({
  verb: 'expectScreen',
  description: "Checks which screen is displayed. A route pattern's parameters become `${route.NAME}`.",
  argument: nameSchema
    .superRefine(checkScreenPattern)
    .describe('A screen id, a route pattern (it starts with `/` or `#`), or the main heading or title'),
  role: 'asserts',
  references: (screen) => [createScreenReference(screen)],
  getPageQuery: (screen) => ({ task: 'expectScreen', args: screen }),
  async run({ session, timeoutMs, variables }, screen) {
    const params = await session.runQuery('expectScreen', screen, timeoutMs);
    // A route pattern matches an error page too, so it proves no presence.
    if (isRoutePattern(screen)) variables.set('route', params);
    else session.recordPresenceCheck();
    return params;
  },
});
