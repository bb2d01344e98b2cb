// Detects the lists that scrolling renders more of: virtualised rows, virtualised columns and infinite scroll.
import { CELL_SELECTOR } from '../dom/table-selectors.ts';
import { containsElement, getAncestors, getParent, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { findVisibleEntities } from '../read/entities.ts';
import { findInferredRows } from '../read/inferred-rows.ts';
import { ScrollAxis } from './scroll-axis.ts';
import { hasUnrenderedRange, isScrollable } from './scroll-layout.ts';
import { hasEndDetectingListener, hasOwnScrollListener, isIntersectionTarget } from './scroll-listeners.ts';

const MIN_INFINITE_ROW_COUNT = 3;
const MIN_PLAIN_ROW_COUNT = 8;

const completeTextsByList = new WeakMap<Element, string>();

export interface PartialList {
  /** The element that contains the rows. */
  element: Element;
  /** Undefined if only the columns are virtualised. */
  rowAxis?: ScrollAxis;
  columnAxes: ScrollAxis[];
  /** The list renders all rows that it has loaded, and may load more when its end is scrolled into view. */
  isAppendOnly?: boolean;
  /** For an append-only list, an open popup that scrolling it may close. */
  openPopup?: Element;
}

/** Returns the lists in this document that may have content which is not rendered, and that scroll in one of `scrollers`. */
export function findPartialLists(scrollers?: Element[]): PartialList[] {
  const elements = queryAll('*');
  const findScrollableAxes = (isVertical: boolean): ScrollAxis[] =>
    (scrollers ?? elements).map((element) => new ScrollAxis(element, isVertical)).filter(isScrollable);
  const verticalAxes = findScrollableAxes(true);
  const rowAxes = filterVirtualAxes(verticalAxes, findRowsOfPartialSets);
  const virtualColumnAxes = filterVirtualAxes(findScrollableAxes(false), findCellsOfPartialRows);
  const bodyAxes = virtualColumnAxes.filter((axis) => !isHeaderAxis(axis));
  const columnAxes = bodyAxes.length > 0 ? bodyAxes : virtualColumnAxes;
  const rowLists: PartialList[] = verticalAxes.flatMap((rowAxis) => {
    const isVirtual = rowAxes.includes(rowAxis);
    const element = isVirtual ? rowAxis.element : findInfiniteList(rowAxis, verticalAxes, elements);
    if (!element || (!isVirtual && completeTextsByList.get(element) === element.textContent)) return [];
    const openPopup = isVirtual ? undefined : findOpenPopup(rowAxis.element);
    // Many static pages observe scrolling, often in order to close their popups.
    if (openPopup && !hasLoadingTrigger(element, rowAxis, elements)) return [];
    const nestedAxes = columnAxes.filter(
      (axis) => containsElement(element, axis.element) || containsElement(axis.element, element),
    );
    return { element, rowAxis, columnAxes: nestedAxes, isAppendOnly: !isVirtual, openPopup };
  });
  const otherColumnAxes = columnAxes.filter((axis) => !rowLists.some((list) => list.columnAxes.includes(axis)));
  return [...rowLists, ...otherColumnAxes.map((axis) => ({ element: axis.element, columnAxes: [axis] }))];
}

/** A header that scrolls on its own follows the body of its grid. */
function isHeaderAxis({ element }: ScrollAxis): boolean {
  return element.querySelector('th,[role=columnheader]') !== null && !element.querySelector(CELL_SELECTOR);
}

function filterVirtualAxes(axes: ScrollAxis[], findDeclaredElements: () => Element[]): ScrollAxis[] {
  if (axes.length === 0) return [];
  const declaredAxes = findDeclaredElements().map((element) => findClosestAxis(element, axes));
  return axes.filter((axis) => declaredAxes.includes(axis) || hasUnrenderedRange(axis));
}

function findClosestAxis(element: Element, axes: ScrollAxis[]): ScrollAxis | undefined {
  return getAncestors(element).flatMap((ancestor) => axes.find((axis) => axis.element === ancestor) ?? [])[0];
}

/** Returns the element around the lists that fill the viewport of `axis`, if the app observes its scrolling. */
function findInfiniteList(axis: ScrollAxis, axes: ScrollAxis[], elements: Element[]): Element | undefined {
  const isObserved =
    hasOwnScrollListener(axis.element) ||
    elements.some((element) => isIntersectionTarget(element) && containsElement(axis.element, element));
  if (!isObserved) return undefined;
  const rowGroups = Map.groupBy(
    new Set([...findVisibleEntities(axis.element), ...findInferredRows(), ...elements.flatMap(findPlainRows)]),
    getParent,
  );
  // A feed may wrap each row, or each page of rows, in an element of its own.
  const getListElement = ([parent, rows]: [Element | null, Element[]]): Element | null =>
    parent && (rows.length === 1 ? getParent(parent) : parent);
  const lists = [...Map.groupBy(rowGroups, getListElement)].flatMap(([list, groups]) => {
    const rows = groups.flatMap(([, groupRows]) => groupRows);
    if (!list || rows.length < MIN_INFINITE_ROW_COUNT || findClosestAxis(list, axes) !== axis) return [];
    const size = axis.getInterval(rows.at(-1) as Element).end - axis.getInterval(rows[0] as Element).start;
    return Math.abs(size) > axis.viewportSize / 2 ? [list] : [];
  });
  return lists[0] && getAncestors(lists[0]).find((ancestor) => lists.every((list) => containsElement(ancestor, list)));
}

/** True if `list` is declared as a feed, or the app detects its end with a scroll listener or one observed element. */
function hasLoadingTrigger(list: Element, axis: ScrollAxis, elements: Element[]): boolean {
  if (list.closest('[role=feed]') || hasEndDetectingListener(axis.element)) return true;
  const { start, end } = axis.getInterval(list);
  // Rows that are all observed are animated or loaded lazily.
  const targets = elements.filter((element) => isIntersectionTarget(element) && containsElement(axis.element, element));
  const isNearEnd = (target: Element): boolean =>
    Math.abs(axis.getInterval(target).start - end) < axis.viewportSize / 2;
  const isAmongRows = (target: Element): boolean =>
    axis.getInterval(target).start > start && containsElement(list, target);
  return targets.some(isNearEnd) && targets.filter(isAmongRows).length < MIN_INFINITE_ROW_COUNT;
}

/** Returns a popup that a control has expanded, other than the one that `scroller` is a part of. */
export function findOpenPopup(scroller: Element): Element | undefined {
  const trigger = document.querySelector('[aria-expanded=true][aria-haspopup]:not([aria-haspopup=dialog])');
  const popups = queryAll('[role=menu],[role=listbox],:popover-open').filter(
    (popup) => (trigger || popup.matches(':popover-open,:focus-within')) && isVisible(popup),
  );
  return popups.find((popup) => !containsElement(popup, scroller) && popup.parentElement !== scroller);
}

/** A feed may also consist of plain lines, links or images, which are not entities. Unstyled paragraphs are prose. */
function findPlainRows({ children, childElementCount }: Element): Element[] {
  const middleChild = childElementCount >= MIN_PLAIN_ROW_COUNT ? children[childElementCount >> 1] : undefined;
  if (
    !middleChild?.matches('div,p[class],:is([role=feed],[role=log]) > p,a,img,figure,section') ||
    middleChild.querySelector('label')
  )
    return [];
  const rows = [...children].filter(
    ({ localName, className }) => localName === middleChild.localName && className === middleChild.className,
  );
  return rows.length >= MIN_PLAIN_ROW_COUNT ? rows : [];
}

/** Saves later searches from scrolling through `list` again while its content is unchanged. */
export function markListComplete({ element }: PartialList): void {
  completeTextsByList.set(element, element.textContent);
}

/** Returns one row of each grid or list whose ARIA size exceeds its rendered rows. A size of -1 is unknown. */
function findRowsOfPartialSets(): Element[] {
  const grids = queryAll('[aria-rowcount]').map((grid): [string | null, Element[]] => [
    grid.ariaRowCount,
    queryAll('tr,[role=row]', grid),
  ]);
  const itemGroups = Map.groupBy(
    queryAll('[aria-setsize]'),
    (item) => item.parentElement?.closest('[role],ul,ol') ?? item.parentElement,
  );
  const lists = [...itemGroups.values()].map((items): [string | null, Element[]] => [
    items[0]?.ariaSetSize ?? null,
    items,
  ]);
  return [...grids, ...lists].flatMap(([size, rows]) =>
    size === '-1' || Number(size) > rows.length ? rows.slice(-1) : [],
  );
}

/** Returns one cell of each column of the grids whose `aria-colcount` exceeds their rendered columns. */
function findCellsOfPartialRows(): Element[] {
  return queryAll('[aria-colcount]').flatMap((grid) => {
    const cells = queryAll(`:is(${CELL_SELECTOR})[aria-colindex]`, grid);
    const cellsByColumn = new Map(cells.map((cell) => [cell.ariaColIndex, cell]));
    return grid.ariaColCount === '-1' || Number(grid.ariaColCount) > cellsByColumn.size
      ? [...cellsByColumn.values()]
      : [];
  });
}
