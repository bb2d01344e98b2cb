// Collects the cells of a table across scroll positions, because a virtualised one never renders all of them.
import { hasColumnName } from '../../model/table-columns.ts';
import type { TableCell, TableColumn, TableContent } from '../../model/table-content.ts';
import { getAncestors } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';
import { readCell } from '../read/table-cells.ts';
import { type ColumnStructure, readTableStructure } from '../read/table-structure.ts';
import { getUnscrolledTop } from './row-memory.ts';
import { getDeclaredRowIndex } from './row-tally.ts';

/** Beyond the offset of any column that scrolls. */
const PINNED_COLUMN_OFFSET = 1e9;

type Cells = Pick<TableContent, 'columns' | 'rows' | 'hasSkippedColumns'>;

function readCells(elements: Element[]): TableCell {
  const cells = elements.map(readCell).filter(({ value }) => value !== '');
  if (cells.length < 2) return cells[0] ?? { value: '' };
  const values = cells.map(({ value }) => value);
  return { value: values.join(' '), alternatives: values };
}

function copyColumnNames({ headerTexts, aliases }: TableColumn): TableColumn {
  return { headerTexts, aliases };
}

/** Reads a table that renders all of its cells. With `columnNames`, the cells of other columns are left empty. */
export function readRenderedTable(sections: Element[], columnNames?: string[]): Cells {
  const { columns, rows } = readTableStructure(sections);
  const isRequested = columns.map((column) => columnNames?.some((name) => hasColumnName(column, name)) ?? true);
  return {
    columns: columns.map(copyColumnNames),
    rows: rows.map(({ cells }) => cells.map((elements, index) => readCells(isRequested[index] ? elements : []))),
    hasSkippedColumns: isRequested.includes(false),
  };
}

/** Returns a number that identifies and orders a column at any horizontal scroll position. */
function getColumnPosition({ header }: ColumnStructure, index: number): number {
  if (!header) return index;
  if (header.ariaColIndex) return Number(header.ariaColIndex);
  const { position, left, right } = getComputedStyle(header);
  const box = getCachedBox(header);
  if (position === 'sticky' && (left !== 'auto' || right !== 'auto'))
    return Math.round(box.left) + (left === 'auto' ? PINNED_COLUMN_OFFSET : -PINNED_COLUMN_OFFSET);
  return Math.round(getAncestors(header).reduce((offset, { scrollLeft }) => offset + scrollLeft, box.left));
}

export class TableCollector {
  private readonly columns = new Map<number, TableColumn>();
  /** The key of a row is its declared index or else its offset, and that of a cell is the position of its column. */
  private readonly rows = new Map<number, Map<number, TableCell>>();

  constructor(
    private readonly sections: Element[],
    private readonly hasVirtualColumns: boolean,
  ) {}

  get rowCount(): number {
    return this.rows.size;
  }

  /** Records the rendered cells. They replace earlier ones, which may have been placeholders. */
  addRenderedCells(): void {
    const { columns, rows } = readTableStructure(this.sections);
    const columnPositions = columns.map((column, index) => {
      // An empty cell stands in for the columns that are not rendered.
      if (this.hasVirtualColumns && column.header?.matches(':empty:not([aria-colindex])')) return undefined;
      const position = this.hasVirtualColumns ? getColumnPosition(column, index) : index;
      // A column that is clipped at this scroll position shows no text.
      if (column.headerTexts.length > 0 || !this.columns.has(position))
        this.columns.set(position, copyColumnNames(column));
      return position;
    });
    const declaredIndexes = rows.map(({ element }) => getDeclaredRowIndex(element));
    const isIndexed = !declaredIndexes.includes(undefined) && new Set(declaredIndexes).size === rows.length;
    const rowKeys = isIndexed ? (declaredIndexes as number[]) : rows.map(({ element }) => getUnscrolledTop(element));
    if (!isIndexed) this.removeMovedRows(rowKeys);
    for (const [rowIndex, { cells }] of rows.entries()) {
      const rowKey = rowKeys[rowIndex] as number;
      const rowCells = this.rows.get(rowKey) ?? new Map<number, TableCell>();
      this.rows.set(rowKey, rowCells);
      for (const [index, elements] of cells.entries()) {
        const position = columnPositions[index];
        if (position === undefined || elements.length === 0) continue;
        const cell = readCells(elements);
        if (cell.value !== '' || !this.hasVirtualColumns) rowCells.set(position, cell);
      }
    }
  }

  getCells(): Cells {
    const sortByKey = <Value>(map: Map<number, Value>): [number, Value][] =>
      [...map].sort(([leftKey], [rightKey]) => leftKey - rightKey);
    const columns = sortByKey(this.columns);
    return {
      columns: columns.map(([, column]) => column),
      rows: sortByKey(this.rows).map(([, cells]) => columns.map(([position]) => cells.get(position) ?? { value: '' })),
    };
  }

  /** The offset of a row changes by rounding, and when the rows before it are measured. */
  private removeMovedRows(renderedOffsets: number[]): void {
    const [start = 0, next = start + 4] = renderedOffsets;
    const tolerance = (next - start) / 2;
    const end = (renderedOffsets.at(-1) ?? 0) + tolerance;
    const offsets = new Set(renderedOffsets);
    for (const offset of this.rows.keys())
      if (offset > start - tolerance && offset < end && !offsets.has(offset)) this.rows.delete(offset);
  }
}
