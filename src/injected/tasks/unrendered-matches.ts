// Counts the matches in rows and columns that are rendered only after scrolling.

import { StepFailure } from '../../shared/failure.ts';
import { containsElement, getAncestors } from '../dom/tree.ts';
import { getCachedStyle, isVisible } from '../dom/visibility.ts';
import {
  describeList,
  explainClosedPopup,
  explainIncompleteSearch,
  findListsInScope,
  getSearchKind,
  isRowScopeRendered,
  type SearchQuery,
  setScopes,
  type UnrenderedSearch,
} from '../locate/list-queries.ts';
import { searchList } from '../locate/list-search.ts';
import { clearRowMemory } from '../locate/row-memory.ts';
import { RowTally } from '../locate/row-tally.ts';
import { isRowScope, resolveScopes } from '../locate/scopes.ts';
import { SearchTimer } from '../locate/search-timer.ts';
import type { PartialList } from '../locate/virtual-lists.ts';
import { RETRY } from '../retry.ts';
import { SingleAttemptTask, type Task, type TaskFunction } from '../task.ts';
import { waitForIdleFrames } from './wait.ts';

export const UNRENDERED_MATCH_HINT = 'A list has a match that is rendered only after scrolling.';

/** `unsearchedList` describes a list that could not be searched to its end. */
type UnrenderedCount = { count: number } | { unsearchedList: string };
type CountTask<Query> = TaskFunction<UnrenderedSearch<Query>, UnrenderedCount>;

/** Creates a task that counts the results of `findElements` that only scrolling renders, in a document and its frames. */
export function createUnrenderedCountTask<Query extends SearchQuery>(
  findElements: (query: Query) => Element[],
): CountTask<Query> {
  const countInFrames: CountTask<Query> = async (task, search) => {
    const { query, maxCount } = search;
    const lists = findListsInScope(query.in);
    // A prefetch cannot wait for rendering, so it leaves the search to the step.
    if (lists.length > 0 && task instanceof SingleAttemptTask) throw RETRY;
    let count = 0;
    for (const list of lists) {
      // The rows of a nested list are counted by its own search.
      const nestedLists = lists.filter((other) => other !== list && containsElement(list.element, other.element));
      const findInList = (): Element[] =>
        findElements(query).filter(
          (element) =>
            isInList(element, list) && !nestedLists.some((nested) => containsElement(nested.element, element)),
        );
      const listCount =
        count < maxCount ? await countInList(task, list, findInList, { ...search, maxCount: maxCount - count }) : 0;
      if (listCount === undefined) return { unsearchedList: describeList(list) };
      count += listCount;
    }
    clearRowMemory();
    for (const { frame, scopes } of resolveScopes(query.in ?? []).frames) {
      const frameResult = await task.runInFrame(frame, countInFrames, { ...search, query: setScopes(query, scopes) });
      if (frameResult && !('count' in frameResult)) return frameResult;
      count += frameResult?.count ?? 0;
    }
    return { count };
  };
  return countInFrames;
}

/**
 * Returns a function that adds the result of `countTask` to `renderedCount`, up to `maxTotal`, for each attempt of one
 * check. If the timeout interrupts a search, it returns the total that failed an earlier attempt, or else throws.
 */
export function createTotalCounter<Query>(
  task: Task,
  countTask: CountTask<Query>,
  assertionDescription: string,
): (query: Query, renderedCount: number, maxTotal: number) => Promise<number> {
  let previousTotal: number | undefined;
  return async (query, renderedCount, maxTotal) => {
    if (renderedCount >= maxTotal) return renderedCount;
    const kind = getSearchKind(task, previousTotal !== undefined);
    const result = await countTask(task, { query, maxCount: maxTotal - renderedCount, kind });
    if ('count' in result) previousTotal = renderedCount + result.count;
    else if (previousTotal === undefined) {
      throw new StepFailure(explainIncompleteSearch(task, assertionDescription, result.unsearchedList));
    }
    return previousTotal;
  };
}

/** Returns the number of matches that `list` does not render at present, or undefined if it is unknown. */
async function countInList(
  task: Task,
  list: PartialList,
  findInList: () => Element[],
  { query, maxCount, kind }: UnrenderedSearch<SearchQuery>,
): Promise<number | undefined> {
  const tally = new RowTally(list.rowAxis?.element ?? list.element);
  tally.addElements(findInList());
  let count = 0;
  const result = await searchList(list, {
    visitPosition(isOtherColumn) {
      const elements = findInList();
      // A row is counted at the initial columns, where it still has the matches of the other columns.
      if (!isOtherColumn || query.entity === undefined) count += tally.addElements(elements);
      return count >= maxCount;
    },
    shouldSearchColumns: () =>
      query.in?.some(isRowScope) ? isRowScopeRendered(query) : (query.text ?? query.target) !== undefined,
    waitForIdle: () => waitForIdleFrames(task),
    timer: new SearchTimer(task, kind),
  });
  // The popup's items would count as absent from now on.
  if (list.openPopup && !isVisible(list.openPopup)) throw new StepFailure(explainClosedPopup(task, list));
  return result === 'incomplete' ? undefined : count;
}

/** A feed may append rows beside its first ones. A fixed element that scrolling reveals, such as "Back to top", is none. */
function isInList(element: Element, { element: listElement, rowAxis, isAppendOnly }: PartialList): boolean {
  if (!isAppendOnly || !rowAxis) return containsElement(listElement, element);
  const ancestors = getAncestors(element);
  const scrollerIndex = ancestors.indexOf(rowAxis.element);
  return (
    scrollerIndex >= 0 &&
    ancestors.slice(0, scrollerIndex).every((ancestor) => getCachedStyle(ancestor).position !== 'fixed')
  );
}
