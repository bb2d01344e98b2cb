import { excludeValues } from '../../shared/collections.ts';
import { isRoutePattern, matchRoute } from '../../shared/route.ts';
import { normalizeRoute } from '../steps/screen-graph.ts';
import { createChangeDetector, type DriftRule, describeNode, formatQuotedList } from './rule.ts';
import { createAdditionRule, createRemovalRule } from './rule-factories.ts';

export const screenAddedRule = createAdditionRule('screen');

export const screenRemovedRule = createRemovalRule('screen', 'breaking');

export const routeChangedRule: DriftRule = {
  id: 'route-changed',
  severity: 'breaking',
  detectChange: createChangeDetector('screen', (before, after) => {
    const [removedRoutes, addedRoutes] = [
      excludeValues(before.routes, after.routes),
      excludeValues(after.routes, before.routes),
    ];
    return (
      removedRoutes.length > 0 &&
      addedRoutes.length > 0 &&
      `${describeNode(before)} moved from ${formatQuotedList(removedRoutes)} to ${formatQuotedList(addedRoutes)}`
    );
  }),
  isStepAffected: ({ resolvedReference, isDirect }, { after }) => {
    const stepRoute = isDirect ? resolvedReference?.name : undefined;
    if (!stepRoute || !isRoutePattern(stepRoute)) return false;
    return !after?.node.routes?.some(
      (route) => normalizeRoute(route) === normalizeRoute(stepRoute) || matchRoute(stepRoute, route),
    );
  },
};
