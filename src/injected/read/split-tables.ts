// A table with a fixed header may be rendered as two table elements: one for the header, and one for the body.
import { memoizeQuery } from '../dom/query-cache.ts';
import { getAncestors } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';

/** Both tables have a common ancestor within this many levels. */
const MAX_WRAPPER_DEPTH = 5;
const MAX_GAP_PX = 3;

/** Returns the table that holds the column headers of `table`: a header-only table directly above it, else `table`. */
export const findHeaderTable = memoizeQuery((table: Element): Element => {
  const headerTable = findAdjacentTable(table, -1);
  return headerTable && isSplitTable(headerTable, table) ? headerTable : table;
});

/** Returns the table that holds the data rows of `table`. The inverse of `findHeaderTable`. */
export function findBodyTable(table: Element): Element {
  const bodyTable = findAdjacentTable(table, 1);
  return bodyTable && isSplitTable(table, bodyTable) ? bodyTable : table;
}

function findAdjacentTable(table: Element, indexOffset: -1 | 1): Element | undefined {
  const wrapper = table.matches('table')
    ? getAncestors(table)
        .slice(0, MAX_WRAPPER_DEPTH + 1)
        .at(-1)
    : undefined;
  const tables: Element[] = [...(wrapper?.querySelectorAll('table') ?? [])];
  return tables[tables.indexOf(table) + indexOffset];
}

function isSplitTable(headerTable: Element, bodyTable: Element): boolean {
  if (headerTable.querySelector(':scope > tbody td') || bodyTable.querySelector(':scope > thead')) return false;
  const [headerBox, bodyBox] = [getCachedBox(headerTable), getCachedBox(bodyTable)];
  // The top of a scrolled body is above the header.
  return Math.abs(headerBox.left - bodyBox.left) <= MAX_GAP_PX && bodyBox.top - headerBox.bottom <= MAX_GAP_PX;
}
