// Selects the rows and columns of a table that explain a failure.

import { listColumnNames } from '../../model/table-columns.ts';
import type { TableContent } from '../../model/table-content.ts';
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import type { ExcerptCell, TableExcerpt } from '../../shared/failure.ts';
import { formatCount } from '../../shared/text.ts';

const MAX_ROW_COUNT = 12;
export const MAX_MARKED_ROW_COUNT = 6;
const MAX_COLUMN_COUNT = 6;
const MAX_CELL_LENGTH = 24;
const MAX_MARKED_CELL_LENGTH = 80;

export interface RowDifference {
  /** Undefined for an expected row that the table lacks. */
  rowIndex?: number;
  /** The formatted expected values by column index. */
  expectedValues?: Map<number, string>;
  note?: string;
}

/** Returns up to `maxCount` indexes below `totalCount` in ascending order, preferring the earlier of `indexes`. */
function selectIndexes(indexes: number[], totalCount: number, maxCount: number): number[] {
  const allIndexes = new Set([...indexes, ...Array(Math.min(totalCount, maxCount)).keys()]);
  const validIndexes = [...allIndexes].filter((index) => index >= 0 && index < totalCount);
  return validIndexes.slice(0, maxCount).sort((left, right) => left - right);
}

export function createTableExcerpt(
  { columns, rows, truncation }: TableContent,
  checkedColumnIndexes: number[],
  allDifferences: RowDifference[],
): TableExcerpt {
  const differences = allDifferences.slice(0, MAX_MARKED_ROW_COUNT);
  const markedRowIndexes = differences.flatMap(({ rowIndex }) => rowIndex ?? []);
  const nearRowIndexes = [0, -1, 1].flatMap((offset) => markedRowIndexes.map((index) => index + offset));
  const rowIndexes = selectIndexes(
    nearRowIndexes,
    rows.length,
    rows.length > MAX_ROW_COUNT ? Math.min(MAX_ROW_COUNT, new Set(nearRowIndexes).size + 3) : MAX_ROW_COUNT,
  );
  const markedColumnIndexes = differences.flatMap(({ expectedValues }) => [...(expectedValues?.keys() ?? [])]);
  const namedColumnIndexes = [...columns.keys()].filter((index) => columns[index]?.headerTexts.length);
  const columnIndexes = selectIndexes(
    [...markedColumnIndexes, ...namedColumnIndexes.slice(0, 1), ...checkedColumnIndexes, ...namedColumnIndexes],
    columns.length,
    MAX_COLUMN_COUNT,
  );
  const createRow = (
    label: string,
    rowIndex = -1,
    { expectedValues, note }: RowDifference = {},
  ): TableExcerpt['rows'][number] => {
    const cells = columnIndexes.map((columnIndex): ExcerptCell => {
      const [text, expected] = [rows[rowIndex]?.[columnIndex]?.value, expectedValues?.get(columnIndex)];
      if (expected === undefined) return { text: deferTruncation(text ?? '', MAX_CELL_LENGTH) };
      const shortExpected = deferTruncation(expected, MAX_MARKED_CELL_LENGTH);
      if (text === undefined) return { text: shortExpected };
      return { text: deferTruncation(text, MAX_MARKED_CELL_LENGTH), expected: shortExpected };
    });
    return { label, cells, note };
  };
  const omittedRows = { label: '…', cells: [] };
  const excerptRows = rowIndexes.flatMap((rowIndex, position) => [
    ...(rowIndex > (rowIndexes[position - 1] ?? -1) + 1 ? [omittedRows] : []),
    createRow(
      `${rowIndex + 1}`,
      rowIndex,
      allDifferences.find((difference) => difference.rowIndex === rowIndex),
    ),
  ]);
  if (truncation || (rowIndexes.at(-1) ?? -1) < rows.length - 1) excerptRows.push(omittedRows);
  for (const difference of differences)
    if (difference.rowIndex === undefined) excerptRows.push(createRow('', undefined, difference));
  const names = listColumnNames(columns);
  const counts = [
    `${truncation ? 'at least ' : ''}${formatCount(rows.length, 'row')}`,
    ...(columnIndexes.length < columns.length ? [`${columnIndexes.length} of ${columns.length} columns shown`] : []),
    ...(allDifferences.length > differences.length ? [`${allDifferences.length} rows differ`] : []),
  ];
  return {
    caption: `The table (${counts.join(', ')})`,
    headers: columnIndexes.map((index) => deferTruncation(names[index] ?? '', MAX_CELL_LENGTH)),
    rows: excerptRows,
  };
}
