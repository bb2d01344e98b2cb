import { getRoute, isRoutePattern, matchRoute, type RouteParams } from '../shared/route.ts';
import { isSameName, quoteText } from '../shared/text.ts';
import type { Screen } from './page-contract.ts';

/**
 * Matches `expected` against the id, route, label, heading or title of `screen`. Returns the route parameters, or
 * undefined on a mismatch.
 */
export function matchScreen(expectedScreen: string, screen: Screen): RouteParams | undefined {
  if (isRoutePattern(expectedScreen)) return matchRoute(expectedScreen, screen.url);
  const names = [screen.heading, screen.title, screen.label ?? ''];
  return expectedScreen === screen.declaredId || names.some((name) => name !== '' && isSameName(name, expectedScreen))
    ? {}
    : undefined;
}

/** Lists the screen's identifiers, formatted for an error message. */
export function describeScreen({ declaredId, heading, title, url }: Screen): string[] {
  return [
    ...(declaredId ? [`id ${quoteText(declaredId)}`] : []),
    `route ${getRoute(url)}`,
    ...(heading ? [`heading ${quoteText(heading)}`] : []),
    ...(title ? [`title ${quoteText(title)}`] : []),
  ];
}
