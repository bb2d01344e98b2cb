import type { Scope, TargetQuery } from '../../model/target-query.ts';
import { sortInReadingOrder } from '../dom/reading-order.ts';
import { compareDocumentOrder, filterInnermostElements, findClosest } from '../dom/tree.ts';
import { getVisibility, type Visibility } from '../dom/visibility.ts';
import { findOpenModal, isBehindModal } from '../read/dialogs.ts';
import { getFieldVisibility, getHitTarget, isField } from '../read/fields.ts';
import { collapseCodeBoxes } from '../read/split-codes.ts';
import { getContainerStrategies } from './container-strategies.ts';
import { isInArea, type SearchArea } from './rows.ts';
import { type ResolvedScopes, resolveScopes } from './scopes.ts';
import { getLocatorStrategies, getUploadTriggerStrategies, getValueStrategies } from './strategies.ts';
import { findFirstStrategyMatch, type LocatorStrategy } from './strategy.ts';

/** Added to the priority of a transparent match, so that any visible match takes precedence. */
const TRANSPARENT_PRIORITY_PENALTY = 100;

export interface DocumentMatches extends ResolvedScopes {
  /** Lower values take precedence. Infinity if there is no match. */
  priority: number;
  elements: Element[];
  isTextMatch: boolean;
  /** Finds a match that is hidden or behind a modal. Used when `elements` is empty. */
  findUnreachableMatch(): { element: Element; blockingModal?: Element } | undefined;
}

export function getTargetVisibility(element: Element): Visibility {
  return isField(element) ? getFieldVisibility(element) : getVisibility(element);
}

/** Returns the matches of `query` in this document, and the child frames that remain to be searched. */
export function findMatches(query: TargetQuery): DocumentMatches {
  const modal = findOpenModal();
  const isReachable = (element: Element): boolean =>
    !isBehindModal(isField(element) ? getHitTarget(element) : element, modal);
  const createVisibilityFilter = (expectedVisibility: Visibility) => (element: Element) =>
    getTargetVisibility(element) === expectedVisibility && isReachable(element);
  const getStrategiesForRoot = (root?: Element): LocatorStrategy[] =>
    query.isScope
      ? [() => [root ?? document.documentElement]]
      : [
          ...(query.prefersContainer && typeof query.target === 'string'
            ? getContainerStrategies(query.target, root)
            : []),
          ...(query.includesReadOnlyValues ? getValueStrategies : getLocatorStrategies)(query.kind, query.target, root),
          ...(query.domId ? getLocatorStrategies(query.kind, { css: `#${CSS.escape(query.domId)}` }, root) : []),
          ...(query.includesUploadTriggers ? getUploadTriggerStrategies(query.target, root) : []),
        ];
  const searchAreas = (
    areas: SearchArea[],
    isAccepted: (element: Element) => boolean,
  ): ReturnType<typeof findFirstStrategyMatch> => {
    const areaResults = areas.map((area) =>
      findFirstStrategyMatch(
        getStrategiesForRoot(area.root),
        (element) => isInArea(element, area) && isAccepted(element),
      ),
    );
    const bestPriority = Math.min(...areaResults.map((areaResult) => areaResult?.priority ?? Infinity));
    const bestResults = areaResults.flatMap((areaResult) =>
      areaResult?.priority === bestPriority ? [areaResult] : [],
    );
    return (
      bestResults[0] && {
        ...bestResults[0],
        elements: [...new Set(bestResults.flatMap((areaResult) => areaResult.elements))],
      }
    );
  };
  const areas = resolveScopes(query.in ?? [], (area) => searchAreas([area], () => true) !== undefined);
  const visibleResult = searchAreas(areas.localAreas, createVisibilityFilter('visible'));
  const result = visibleResult ?? searchAreas(areas.localAreas, createVisibilityFilter('transparent'));
  const elements = sortInReadingOrder(
    preferAccessibleElements(filterInnermostElements(result?.elements ?? [])).sort(compareDocumentOrder),
  );
  const isInsideMatchedScope = (remainingScopes: Scope[]): boolean =>
    query.isScope === true && elements.length > 0 && remainingScopes.length === 0;
  return {
    ...areas,
    frames: areas.frames.filter(({ frame, scopes }) => isReachable(frame) && !isInsideMatchedScope(scopes)),
    priority: (result?.priority ?? Infinity) + (visibleResult ? 0 : TRANSPARENT_PRIORITY_PENALTY),
    elements: query.nth === undefined ? collapseCodeBoxes(elements) : elements,
    isTextMatch: result?.isTextMatch ?? false,
    findUnreachableMatch() {
      const element = searchAreas(areas.localAreas, () => true)?.elements[0];
      return element && { element, blockingModal: getTargetVisibility(element) === 'hidden' ? undefined : modal };
    },
  };
}

/**
 * An open menu sets `aria-hidden` on the rest of the page, which distinguishes its items from duplicates outside it.
 */
function preferAccessibleElements(elements: Element[]): Element[] {
  const accessibleElements =
    elements.length > 1 ? elements.filter((element) => !findClosest(element, '[aria-hidden=true],[inert]')) : [];
  return accessibleElements.length > 0 ? accessibleElements : elements;
}
