// Searches the rows and columns of one partly rendered list.
import { containsElement } from '../dom/tree.ts';
import { takeEntityChanges } from '../watchers/entities.ts';
import { flushEntityWatcher } from '../watchers/index.ts';
import { enableRowMemory } from './row-memory.ts';
import type { ScrollAxis } from './scroll-axis.ts';
import {
  type ScrollSearch,
  type ScrollSearchResult,
  scrollAndRender,
  searchByScrolling,
  searchLikelyPositions,
} from './scroll-search.ts';
import { markListComplete, type PartialList } from './virtual-lists.ts';

export interface ListSearch extends Omit<ScrollSearch, 'visitPosition'> {
  /** Returns true to end the search. `isOtherColumn` is true while the list is scrolled away from its initial columns. */
  visitPosition(isOtherColumn: boolean): boolean;
  /** Returns true if the unrendered columns of the rendered rows must be searched. */
  shouldSearchColumns(): boolean;
  /** Set for a search that leaves its match rendered. */
  presence?: {
    /** A text by which the list may be sorted. */
    sortText?: string;
    getMatch(): Element | undefined;
  };
}

/** Runs `search` over `list`, and restores its scroll position unless a presence search has its match there. */
export async function searchList(list: PartialList, search: ListSearch): Promise<ScrollSearchResult> {
  const { rowAxis, columnAxes } = list;
  const initialOffsets = new Map([...columnAxes, ...(rowAxis ? [rowAxis] : [])].map((axis) => [axis, axis.offset]));
  const restoreOffset = async (axis: ScrollAxis): Promise<void> => {
    const offset = initialOffsets.get(axis) ?? 0;
    if (axis.offset !== offset) await scrollAndRender(axis, offset, search);
  };
  const searchColumns = async (): Promise<ScrollSearchResult | undefined> => {
    const visitPosition = async (): Promise<'found' | undefined> => (search.visitPosition(true) ? 'found' : undefined);
    for (const axis of columnAxes) {
      const result = await searchByScrolling(axis, { ...search, visitPosition });
      if (result !== 'exhausted') return result;
      await restoreOffset(axis);
    }
    return search.visitPosition(false) ? 'found' : undefined;
  };
  const searchRows = async (visitPosition: ScrollSearch['visitPosition']): Promise<ScrollSearchResult> => {
    if (!rowAxis) return (await visitPosition()) ?? 'exhausted';
    const rowSearch = { ...search, visitPosition };
    const likelyResult =
      search.presence &&
      !list.isAppendOnly &&
      (await searchLikelyPositions(rowAxis, rowSearch, search.presence.sortText));
    return likelyResult || searchByScrolling(rowAxis, rowSearch, list.isAppendOnly ? list.element : undefined);
  };
  const visitRows = async (isForced = false): Promise<ScrollSearchResult | undefined> => {
    if (search.visitPosition(false)) return 'found';
    if (columnAxes.length === 0) return undefined;
    if (search.shouldSearchColumns()) return searchColumns();
    if (!isForced) return undefined;
    // The columns before the one that names the row were visited before the row was known.
    return (await searchColumns()) ?? (search.shouldSearchColumns() ? searchColumns() : undefined);
  };

  flushEntityWatcher();
  for (const axis of columnAxes) enableRowMemory(axis.element);
  // A presence search tries all columns of the rendered rows, then the rendered columns of all rows, then the rest.
  const isStaged = search.presence !== undefined && columnAxes.length > 0;
  let result = (isStaged && (await visitRows(true))) || (await searchRows(visitRows));
  if (isStaged && rowAxis && result === 'exhausted') result = await searchRows(() => visitRows(true));
  if (result === 'exhausted' && list.isAppendOnly) markListComplete(list);
  const match = search.presence?.getMatch();
  if (match && (containsElement(list.element, match) || containsElement(match, list.element))) {
    for (const axis of columnAxes) await centerElement(axis, match, search);
  } else for (const axis of initialOffsets.keys()) await restoreOffset(axis);
  // Rows that scrolling rendered or removed are not changes of the app's records.
  takeEntityChanges();
  return result;
}

/** At an edge of the viewport, a pinned column may cover `element`. */
async function centerElement(axis: ScrollAxis, element: Element, search: ListSearch): Promise<void> {
  const [{ start, end }, viewport] = [axis.getInterval(element), axis.getViewport()];
  if (element.isConnected && containsElement(axis.element, element) && end - start < axis.viewportSize / 2)
    await scrollAndRender(axis, axis.offset + (start + end - viewport.start - viewport.end) / 2, search);
}
