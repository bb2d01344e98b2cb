// A grid with pinned columns renders each record as several row elements, one in each horizontal section.

import { memoizeQuery } from '../dom/query-cache.ts';
import { COLUMN_HEADER_SELECTOR, ROW_SELECTOR, TABLE_SELECTOR } from '../dom/table-selectors.ts';
import { getSearchableText } from '../dom/text.ts';
import { findClosest, findDivergingAncestors, getAncestors, getParent, queryAll } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle } from '../dom/visibility.ts';
import { findClosestInferredRow, findInferredRows } from './inferred-rows.ts';

const BODY_ROW_SELECTOR = `:is(${ROW_SELECTOR}):not(thead > *,tfoot > *,[aria-hidden=true])`;
const GRID_SELECTOR = '[role=grid],[role=treegrid],[role=table]';
/** Sections that share no grid element have a common ancestor within this many levels. */
const MAX_SECTION_DEPTH = 5;
const MAX_SECTION_GAP_PX = 3;
const TITLE_SELECTOR = 'caption,legend,figcaption,h1,h2,h3,h4,h5,h6,[role=heading]';

/** What tells a user whether two sections that touch are one grid. */
interface SectionTraits {
  hasTitle: boolean;
  columnHeaders: Set<string>;
  isPinned: boolean;
  isScrollable: boolean;
}

const hasOwnHeading = memoizeQuery((branch: Element): boolean => {
  const [heading] = queryAll(TITLE_SELECTOR, branch);
  if (!heading || findClosest(heading, ROW_SELECTOR)) return false;
  return heading.localName === 'caption' || !findClosestInferredRow(heading);
});
const getColumnHeaders = memoizeQuery(
  (branch: Element) =>
    new Set(queryAll(COLUMN_HEADER_SELECTOR, branch).flatMap((header) => header.textContent.trim() || [])),
);
const getSemanticRowParts = memoizeQuery((_document: Document) => groupRowParts(queryAll(BODY_ROW_SELECTOR)));
const getInferredRowParts = memoizeQuery((_document: Document) => groupRowParts(findInferredRows()));

/** Returns the elements that form one visual row with `row`, in document order. */
export function getRowParts(row: Element): Element[] {
  if (row.matches('li,article,[data-ai-entity-id]:not(tr,[role=row])')) return [row];
  return (row.matches(ROW_SELECTOR) ? getSemanticRowParts : getInferredRowParts)(document).get(row) ?? [row];
}

/** Returns the searchable text of all parts of `row`. */
export function getRowText(row: Element): string {
  return getRowParts(row)
    .map((part) => getSearchableText(part))
    .join('\n');
}

/** Keeps the first of `rows` for each visual row. */
export function filterDistinctRows(rows: Element[]): Element[] {
  return [...Map.groupBy(rows, (row) => getRowParts(row)[0]).values()].map(([row]) => row as Element);
}

function groupRowParts(rows: Element[]): Map<Element, Element[]> {
  const sections = Map.groupBy(rows, getParent);
  const partsByRow = new Map<Element, Element[]>();
  if (sections.size < 2) return partsByRow;
  const getRowCount = (section: Element | null): number => sections.get(section)?.length ?? 0;
  const sectionsByRowCount = Map.groupBy(sections.keys(), getRowCount);
  // A row without an index is measured only if its section has as many rows as another one.
  const getPositionKey = (row: Element): string | undefined => {
    const rowCount = getRowCount(getParent(row));
    if (!row.ariaRowIndex && sectionsByRowCount.get(rowCount)?.length === 1) return undefined;
    const { top, height } = getCachedBox(row);
    if (height === 0) return undefined;
    return `${Math.round(top)} ${row.ariaRowIndex ?? `${rowCount} ${Math.round(height)}`}`;
  };
  const mergeRows = (rowsByKey: Map<unknown, Element[]>): void => {
    for (const [key, alignedRows] of rowsByKey) {
      if (!key) continue;
      for (const [index, row] of alignedRows.entries()) {
        const otherPart = alignedRows.slice(0, index).find((otherRow) => isSameVisualRow(otherRow, row));
        if (!otherPart) continue;
        const parts = [...new Set([otherPart, row].flatMap((part) => partsByRow.get(part) ?? part))];
        for (const part of parts) partsByRow.set(part, parts);
      }
    }
  };
  const indexedRows = rows.filter((row) => row.ariaRowIndex);
  for (const [grid, gridRows] of Map.groupBy(indexedRows, (row) => findClosest(row, GRID_SELECTOR)))
    if (grid) mergeRows(Map.groupBy(gridRows, (row) => row.ariaRowIndex));
  mergeRows(Map.groupBy(rows, getPositionKey));
  return partsByRow;
}

function isSameVisualRow(leftRow: Element, rightRow: Element): boolean {
  if (getParent(leftRow) === getParent(rightRow)) return false;
  const grid = findClosest(leftRow, GRID_SELECTOR);
  if (grid && grid === findClosest(rightRow, GRID_SELECTOR)) return true;
  // Boxes that are built alike are different records, as in the adjacent columns of a board.
  const getChildTags = (row: Element): string => Array.from(row.children, ({ localName }) => localName).join();
  if (!leftRow.matches(ROW_SELECTOR) && getChildTags(leftRow) === getChildTags(rightRow)) return false;
  const getNearAncestors = (row: Element): Set<Element> => new Set(getAncestors(row).slice(1, MAX_SECTION_DEPTH + 1));
  const getTableBox = (row: Element): DOMRect => getCachedBox(findClosest(row, 'table') ?? row);
  const [leftTable, rightTable] = [getTableBox(leftRow), getTableBox(rightRow)];
  const gapPx = Math.max(leftTable.left, rightTable.left) - Math.min(leftTable.right, rightTable.right);
  if (gapPx > MAX_SECTION_GAP_PX || getNearAncestors(leftRow).isDisjointFrom(getNearAncestors(rightRow))) return false;
  const [leftBranch, rightBranch] = findDivergingAncestors(leftRow, rightRow);
  if (!leftBranch || !rightBranch) return false;
  const [left, right] = [describeSection(leftRow, leftBranch), describeSection(rightRow, rightBranch)];
  if (left.hasTitle && right.hasTitle) return false;
  // A pinned section may cover the other one, and then repeats its columns.
  if (gapPx < -MAX_SECTION_GAP_PX || left.isPinned !== right.isPinned || left.isScrollable !== right.isScrollable)
    return true;
  // Nothing shows that either table is pinned, so each one lists its own records unless it is a single column.
  const isCompleteTableRow = (row: Element): boolean =>
    row.childElementCount > 1 && findClosest(row, TABLE_SELECTOR) !== undefined;
  if (isCompleteTableRow(leftRow) && isCompleteTableRow(rightRow)) return false;
  // Tables that repeat their columns are two lists of records.
  const minHeaderCount = Math.min(left.columnHeaders.size, right.columnHeaders.size);
  return minHeaderCount > 0
    ? left.columnHeaders.intersection(right.columnHeaders).size * 2 < minHeaderCount
    : getChildTags(leftRow) !== getChildTags(rightRow);
}

/** `branch` is the outermost ancestor of `row` that does not contain the other section. */
function describeSection(row: Element, branch: Element): SectionTraits {
  const ancestors = getAncestors(row);
  const styles = ancestors.slice(1, ancestors.indexOf(branch) + 1).map((ancestor) => getCachedStyle(ancestor));
  return {
    hasTitle: findClosest(row, TABLE_SELECTOR)?.matches('[aria-label],[aria-labelledby]') || hasOwnHeading(branch),
    columnHeaders: getColumnHeaders(branch),
    isPinned: styles.some(({ position }) => position === 'sticky' || position === 'absolute'),
    isScrollable: styles.some(({ overflowX }) => overflowX === 'auto' || overflowX === 'scroll'),
  };
}
