import { isRoutePattern } from '../../shared/route.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { quoteText } from '../../shared/text.ts';
import { formatQuotedList } from '../rules/rule.ts';
import { getNodeNames } from '../steps/name-index.ts';
import { hasVariable } from '../steps/step-summary.ts';
import { computeReferenceHash } from '../steps/unknown-references.ts';
import type { StaticCheck } from './finding.ts';

/** Reports an assertion of a screen or route that no contract contains. */
export const checkScreenNames: StaticCheck = ({ step, screens, resolvedReferences }, { screenGraph, steps, index }) => {
  if (step.role !== 'asserts' || screens.length === 0) return [];
  return resolvedReferences.flatMap((resolvedReference) => {
    const { reference, name, matches } = resolvedReference;
    if (!['screen', 'route'].includes(reference.kind) || matches.length > 0 || !name || hasVariable(name)) return [];
    const isRoute = isRoutePattern(name);
    const expectedNames = screens.flatMap((screen) => (isRoute ? (screen.routes ?? []) : getNodeNames(screen)));
    const suggestion = formatSuggestion(name, expectedNames);
    // An action may navigate to a screen that no test has visited, and contracts omit a heading or title that they
    // classify as data.
    const isAfterOpenStep = steps.findLast(
      (resolvedStep, stepIndex) =>
        stepIndex < index && resolvedStep.step.role === 'acts' && resolvedStep.step.actor === step.actor,
    )?.step.traits.opensUrl;
    const isComparable =
      isRoute || screens.every(({ declared, labels }) => labels || (declared && !/[\sA-Z]/.test(name)));
    if (!suggestion && !isComparable) return [];
    return {
      message: `No contract contains the ${isRoute ? 'route' : 'screen'} ${quoteText(name)}`,
      hint:
        suggestion ??
        (isRoute ? undefined : formatSuggestion(name, screenGraph.screensById.keys())) ??
        `At this step, the contracts expect ${formatQuotedList(screens.map(({ id }) => id))}.`,
      level: isAfterOpenStep || suggestion ? 'error' : 'warning',
      hash: computeReferenceHash(resolvedReference),
    };
  });
};
