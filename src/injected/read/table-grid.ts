// Assigns the rendered cells of a table or grid to rows and column indexes, as the HTML table model does.
import { sortInReadingOrder } from '../dom/reading-order.ts';
import { CELL_SELECTOR, ROW_SELECTOR } from '../dom/table-selectors.ts';
import { getChildNodes, getParent } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle, isVisible } from '../dom/visibility.ts';
import { getRowParts } from './split-rows.ts';
import { getTableLibrarySelector } from './table-libraries.ts';

const ANY_ROW_SELECTOR = `${ROW_SELECTOR},${getTableLibrarySelector('row')}`;
export const DATA_CELL_SELECTOR = `${CELL_SELECTOR},${getTableLibrarySelector('cell')}`;
const ANY_CELL_SELECTOR = `${DATA_CELL_SELECTOR},th,[role=columnheader],[role=rowheader]`;

export interface GridRow {
  /** The first of the row's elements. Pinned columns split a row into several. */
  element: Element;
  /** The cells that start in this row. */
  ownCells: Element[];
  /** The cell at each column index. A cell that spans columns or rows is in each of their slots. */
  slots: (Element | undefined)[];
}

/** Returns the outermost descendants of `root` that match `selector`, so that those of a nested table are excluded. */
function findOutermostMatches(root: Element, selector: string, matches: Element[] = []): Element[] {
  for (const child of getChildNodes(root)) {
    if (!(child instanceof Element)) continue;
    if (child.matches(selector)) matches.push(child);
    else findOutermostMatches(child, selector, matches);
  }
  return matches;
}

function getColumnSpan(cell: Element): number {
  return Math.min(Number(cell.ariaColSpan) || ((cell as HTMLTableCellElement).colSpan ?? 1), 1000);
}

/** A span of 0 extends to the end of the row group. */
function getRowSpan(cell: Element): number {
  return Number(cell.ariaRowSpan ?? (cell as HTMLTableCellElement).rowSpan ?? 1) || Infinity;
}

/** A row without content is visible if it has a height. The header of a responsive table may be clipped. */
function isRowRendered(row: Element): boolean {
  return isVisible(row) || (getParent(row)?.localName === 'thead' && row.checkVisibility());
}

/** A flex or grid container may display its rows in another order than that of the DOM. */
function sortFlexRows(rows: Element[]): Element[] {
  return [...Map.groupBy(rows, getParent)].flatMap(([parent, siblings]) =>
    parent && /flex|grid/.test(getCachedStyle(parent).display)
      ? siblings.sort((leftRow, rightRow) => getCachedBox(leftRow).top - getCachedBox(rightRow).top)
      : siblings,
  );
}

/** Returns the visible rows of `table`, in visual order. */
export function readGridRows(table: Element): GridRow[] {
  const rowElements = sortFlexRows(findOutermostMatches(table, ANY_ROW_SELECTOR));
  const isPlainTable = table instanceof HTMLTableElement && !rowElements.some((row) => row.hasAttribute('style'));
  const rowGroups = isPlainTable
    ? rowElements.map((row) => [row])
    : [...Map.groupBy(sortInReadingOrder(rowElements), (row) => getRowParts(row)[0]).values()];
  let spanningCells: { cell: Element; columnIndex: number; remainingRowCount: number }[] = [];
  return rowGroups.flatMap((parts) => {
    const element = parts[0] as Element;
    spanningCells = spanningCells.filter(
      (span) => span.remainingRowCount-- > 0 && getParent(getParent(span.cell) as Element) === getParent(element),
    );
    const visibleParts = parts.filter(isRowRendered);
    if (visibleParts.length === 0) return [];
    const slots: GridRow['slots'] = [];
    const fillSlots = (cell: Element, columnIndex: number): void => {
      for (let offset = getColumnSpan(cell) - 1; offset >= 0; offset--) slots[columnIndex + offset] = cell;
    };
    for (const { cell, columnIndex } of spanningCells) fillSlots(cell, columnIndex);
    const ownCells = visibleParts
      .sort((leftPart, rightPart) => getCachedBox(leftPart).left - getCachedBox(rightPart).left)
      .flatMap((part) => findOutermostMatches(part, ANY_CELL_SELECTOR))
      .filter((cell) => cell.checkVisibility() || getCachedStyle(cell).display === 'contents');
    let columnIndex = 0;
    for (const cell of ownCells) {
      while (slots[columnIndex]) columnIndex++;
      const declaredIndex = Number(cell.ariaColIndex) - 1;
      if (declaredIndex >= 0 && declaredIndex < 20_000) columnIndex = declaredIndex;
      fillSlots(cell, columnIndex);
      const rowSpan = getRowSpan(cell);
      if (rowSpan > 1) spanningCells.push({ cell, columnIndex, remainingRowCount: rowSpan - 1 });
    }
    return ownCells.length > 0 ? [{ element, ownCells, slots }] : [];
  });
}
