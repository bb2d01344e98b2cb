// Relates a query to the partly rendered lists that may hold its matches.
import type { Scope, ScopeOptions, Target } from '../../model/target-query.ts';
import type { Failure } from '../../shared/failure.ts';
import type { TextMatch } from '../../shared/text-match.ts';
import { describeElement } from '../dom/describe.ts';
import { containsElement } from '../dom/tree.ts';
import type { Task } from '../task.ts';
import { isRowScope, resolveScopes } from './scopes.ts';
import type { SearchKind } from './search-timer.ts';
import { findOpenPopup, findPartialLists, type PartialList } from './virtual-lists.ts';

export const INCOMPLETE_SEARCH_HINT = 'Filter the list first, search elsewhere with `in`, or raise `timeout`.';

export interface SearchQuery extends ScopeOptions {
  target?: Target;
  text?: TextMatch;
  entity?: string;
}

export interface UnrenderedSearch<Query> {
  query: Query;
  /** The search ends when it has found this number of matches. */
  maxCount: number;
  kind: SearchKind;
}

/** A row may not be rendered, so only the scopes before the first row scope narrow the lists. */
export function findListsInScope(scopes: Scope[] = []): PartialList[] {
  const rowScopeIndex = scopes.findIndex(isRowScope);
  const { localAreas } = resolveScopes(rowScopeIndex < 0 ? scopes : scopes.slice(0, rowScopeIndex));
  const rowAreas = rowScopeIndex < 0 ? [] : resolveScopes(scopes).localAreas;
  const overlapsAny = (element: Element, areas: typeof localAreas): boolean =>
    areas.some(({ root }) => !root || containsElement(root, element) || containsElement(element, root));
  const areas = rowAreas.length > 0 ? rowAreas : localAreas;
  // Scrolling the list around a popup renders nothing in that popup, and may close it.
  const isScopeInPopup = ({ element, rowAxis }: PartialList): boolean => {
    const popup = findOpenPopup(rowAxis?.element ?? element);
    return popup !== undefined && areas.every(({ root }) => root && containsElement(popup, root));
  };
  return findPartialLists().filter((list) => overlapsAny(list.element, areas) && !isScopeInPopup(list));
}

export function isRowScopeRendered({ in: scopes = [] }: SearchQuery): boolean {
  return scopes.some(isRowScope) && resolveScopes(scopes).localAreas.length > 0;
}

export function getSearchKind(task: Task, isRepeated = false): SearchKind {
  return task.isCondition ? 'condition' : isRepeated ? 'repeated' : 'first';
}

export function setScopes<Query extends SearchQuery>(query: Query, scopes: Scope[]): Query {
  return { ...query, in: scopes.length > 0 ? scopes : undefined };
}

export function describeList({ element }: PartialList): string {
  return element === document.scrollingElement ? 'the page' : describeElement(element);
}

export function explainIncompleteSearch(task: Task, assertionDescription: string, list: string): Failure {
  return {
    // `if` would take `expectation-failed` for a false condition.
    kind: task.isCondition ? 'page-error' : 'expectation-failed',
    message: `Cannot verify that ${assertionDescription}: ${list} renders only some of its rows, and could not be scrolled to its end in time`,
    hint: INCOMPLETE_SEARCH_HINT,
  };
}

export function explainClosedPopup(task: Task, list: PartialList): Failure {
  return {
    kind: task.isCondition ? 'page-error' : 'expectation-failed',
    message: `Scrolling ${describeList(list)} to load its remaining rows closed the open menu or popup`,
    hint: 'To check the popup, name it with `in`. To check the list, close the popup first.',
  };
}
