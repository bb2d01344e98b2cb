// Compares the content of a table with the options of `expectTable`.

import { findColumnIndexes, hasColumnName, listColumnNames } from '../../model/table-columns.ts';
import type { TableCell, TableColumn, TableContent, TableQuery } from '../../model/table-content.ts';
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import type { Failure } from '../../shared/failure.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { formatCount, quoteText } from '../../shared/text.ts';
import { describeTextMatch, matchesText, type TextMatch } from '../../shared/text-match.ts';
import { areValuesEqual, getEqualityKey } from '../../shared/value-comparison.ts';
import { assignRows } from './match-rows.ts';
import { findSortViolation, type SortDirection } from './sort-order.ts';
import { createTableExcerpt, MAX_MARKED_ROW_COUNT, type RowDifference } from './table-excerpt.ts';

const MIN_PLACEHOLDER_COLUMN_COUNT = 3;

type ExpectedValue = TextMatch | number;
type ExpectedRow = Record<string, ExpectedValue>;

export interface TableExpectation {
  columns?: string[];
  rows?: ExpectedRow[];
  startsWith?: ExpectedRow[];
  containsRows?: ExpectedRow[];
  rowCount?: number;
  sortedBy?: [columnName: string, direction: SortDirection][];
}

/** Set if the check has no result, as opposed to a negative one. */
type Cause = 'ambiguous-column' | 'unread-rows' | 'undecidable';

interface Mismatch {
  /** Completes a sentence that starts with the table's description. */
  predicate: string;
  hint?: string;
  cause?: Cause;
  differences?: RowDifference[];
}

export function requiresAllRows({ rows, rowCount, sortedBy }: TableExpectation): boolean {
  return (rows ?? rowCount ?? sortedBy) !== undefined;
}

/** Returns the names of the columns whose cells are compared. */
export function listCheckedColumns({
  rows = [],
  startsWith = [],
  containsRows = [],
  sortedBy = [],
}: TableExpectation): string[] {
  const rowKeys = [...rows, ...startsWith, ...containsRows].flatMap(Object.keys);
  return [...new Set([...rowKeys, ...sortedBy.map(([columnName]) => columnName)])];
}

/** In a table without header markup, the first row is the header if it has all the column names in `expectation`. */
function promoteHeaderRow(table: TableContent, expectation: TableExpectation): TableContent {
  const [firstRow, ...rows] = table.rows;
  if (!firstRow || table.columns.some(({ headerTexts }) => headerTexts.length > 0)) return table;
  const columns = firstRow.map(({ value }) => ({ headerTexts: value ? [value] : [], aliases: [] }));
  const names = [...(expectation.columns ?? []), ...listCheckedColumns(expectation)];
  const hasAllNames = (candidates: TableColumn[]): boolean =>
    names.every((name) => findColumnIndexes(candidates, name).length > 0);
  return !hasAllNames(table.columns) && hasAllNames(columns) ? { ...table, columns, rows } : table;
}

/** Returns the first part of `expectation` that `table` does not meet, or undefined if it meets all. */
export function compareTable(
  content: TableContent,
  { target }: TableQuery,
  expectation: TableExpectation,
): (Omit<Failure, 'kind'> & { cause?: Cause }) | undefined {
  const table = promoteHeaderRow(content, expectation);
  const comparison = new TableComparison(table, expectation);
  const mismatch = comparison.findMismatch();
  if (!mismatch) return undefined;
  const { predicate, differences = [], ...details } = mismatch;
  const name = typeof target === 'string' ? ` ${quoteText(target)}` : ` with css ${quoteText(target.css)}`;
  return {
    message: `The table${target === 'table' ? '' : name} ${predicate}`,
    table: createTableExcerpt(table, [...comparison.columnIndexes.values()], differences),
    ...details,
  };
}

function formatNames(names: string[]): string {
  return deferTruncation(names.map(quoteText).join(', '), 600) || 'none';
}

function formatValue(value: ExpectedValue): string {
  return typeof value === 'object' || value === '' ? describeTextMatch(value) : String(value);
}

function quoteValue(value: ExpectedValue): string {
  if (typeof value === 'number') return String(value);
  return describeTextMatch(typeof value === 'string' ? deferTruncation(value) : value);
}

function formatRow(row: ExpectedRow): string {
  const entries = Object.entries(row).map(([name, value]) => `${name || '""'}: ${quoteValue(value)}`);
  return `{ ${entries.join(', ')} }`;
}

function matchesCell({ value, alternatives = [] }: TableCell, expected: ExpectedValue, locale: string): boolean {
  return [value, ...alternatives].some((actual) => {
    if (typeof expected === 'object') return matchesText(actual, expected);
    // YAML's `true` also stands for the "True" of an icon.
    const isBoolean = expected === 'true' || expected === 'false';
    return areValuesEqual(isBoolean ? actual.toLowerCase() : actual, expected, locale);
  });
}

class TableComparison {
  /** The index of each column that the expectation names. */
  readonly columnIndexes = new Map<string, number>();
  private readonly rowIndexesByColumn = new Map<string, Map<string, number[]>>();

  constructor(
    private readonly table: TableContent,
    private readonly expectation: TableExpectation,
  ) {}

  findMismatch(): Mismatch | undefined {
    const { rows, startsWith, containsRows, rowCount, sortedBy, columns } = this.expectation;
    const { truncation } = this.table;
    const unreadRows: Mismatch = {
      predicate: 'cannot be verified: it renders only some of its cells, and could not be scrolled to its end in time',
      hint: 'Filter the table first, or raise `timeout`.',
      cause: 'unread-rows',
    };
    // An interrupted search may have read only some columns of a row.
    if (truncation === 'incomplete-search') return unreadRows;
    const mismatch =
      (columns && this.compareColumns(columns)) ??
      this.resolveColumns() ??
      (rows && this.compareRows(rows, true)) ??
      (startsWith && this.compareRows(startsWith, false)) ??
      (rowCount === undefined ? undefined : this.compareRowCount(rowCount)) ??
      this.findPlaceholderRow() ??
      (sortedBy && this.compareOrder(sortedBy));
    const missingRows = mismatch ? undefined : containsRows && this.findMissingRows(containsRows);
    return mismatch ?? (missingRows && truncation ? unreadRows : missingRows);
  }

  /** A column that shows no header text, such as one of checkboxes or buttons, need not be listed. */
  private compareColumns(expectedNames: string[]): Mismatch | undefined {
    const { columns } = this.table;
    const isUnnamed = ({ headerTexts }: TableColumn): boolean => headerTexts.length === 0;
    let matchCount = 0;
    const isMatch = columns.every((column) => {
      const name = expectedNames[matchCount];
      if (name === undefined || !hasColumnName(column, name)) return isUnnamed(column);
      matchCount++;
      return true;
    });
    if (isMatch && matchCount === expectedNames.length) return undefined;
    const names = listColumnNames(columns.filter((column) => !isUnnamed(column)));
    const unknownName = expectedNames.find((name) => findColumnIndexes(columns, name).length === 0);
    return {
      predicate: `has the columns ${formatNames(names)}; expected ${formatNames(expectedNames)}`,
      hint: unknownName && formatSuggestion(unknownName, names),
    };
  }

  private resolveColumns(): Mismatch | undefined {
    const { columns } = this.table;
    for (const name of listCheckedColumns(this.expectation)) {
      const indexes = findColumnIndexes(columns, name);
      if (indexes.length === 1) {
        this.columnIndexes.set(name, indexes[0] as number);
        continue;
      }
      const names = listColumnNames(columns);
      const columnList = `Its columns are ${formatNames(names)}`;
      if (indexes.length === 0)
        return { predicate: `has no column ${quoteText(name)}. ${columnList}`, hint: formatSuggestion(name, names) };
      const uniqueNames = indexes
        .map((index) => names[index] ?? '')
        .filter((columnName) => findColumnIndexes(columns, columnName).length === 1);
      return {
        predicate: `has ${indexes.length} columns named ${quoteText(name)}. ${columnList}`,
        hint: uniqueNames.length > 0 ? `Write ${uniqueNames.map(quoteText).join(' or ')}.` : undefined,
        cause: 'ambiguous-column',
      };
    }
    return undefined;
  }

  private getCell(rowIndex: number, columnName: string): TableCell | undefined {
    return this.table.rows[rowIndex]?.[this.columnIndexes.get(columnName) ?? -1];
  }

  private matchesEntry(rowIndex: number, [columnName, expected]: [string, ExpectedValue]): boolean {
    const cell = this.getCell(rowIndex, columnName);
    return cell !== undefined && matchesCell(cell, expected, this.table.locales[0]);
  }

  private listDifferingEntries(expectedRow: ExpectedRow, rowIndex: number): [string, ExpectedValue][] {
    return Object.entries(expectedRow).filter((entry) => !this.matchesEntry(rowIndex, entry));
  }

  /** Without `rowIndex`, or with one beyond the last row, describes `expectedRow` as missing. */
  private describeDifference(expectedRow: ExpectedRow, rowIndex = Infinity): RowDifference {
    const expectedValues = new Map(
      this.listDifferingEntries(expectedRow, rowIndex).map(([name, value]) => [
        this.columnIndexes.get(name) as number,
        formatValue(value),
      ]),
    );
    return rowIndex < this.table.rows.length ? { rowIndex, expectedValues } : { expectedValues, note: 'missing row' };
  }

  private compareRows(expectedRows: ExpectedRow[], isExhaustive: boolean): Mismatch | undefined {
    const actualCount = this.table.rows.length;
    const differingRows = [...expectedRows.entries()].filter(
      ([rowIndex, row]) => this.listDifferingEntries(row, rowIndex).length > 0,
    );
    const differences = differingRows.map(([rowIndex, row]) => this.describeDifference(row, rowIndex));
    for (let rowIndex = expectedRows.length; isExhaustive && rowIndex < actualCount; rowIndex++)
      differences.push({ rowIndex, note: 'unexpected row' });
    if (differences.length === 0) return undefined;
    const [rowIndex, row] = differingRows[0] ?? [0, {}];
    const [entry] = this.listDifferingEntries(row, rowIndex);
    if (!entry || actualCount < expectedRows.length || (isExhaustive && actualCount > expectedRows.length)) {
      const expectedCount = `${isExhaustive ? '' : 'at least '}${expectedRows.length}`;
      return { predicate: `has ${formatCount(actualCount, 'row')}; expected ${expectedCount}`, differences };
    }
    const [name, expected] = entry;
    const actual = quoteValue(this.getCell(rowIndex, name)?.value ?? '');
    return {
      predicate: `has ${actual} in row ${rowIndex + 1}, column ${quoteText(name)}; expected ${quoteValue(expected)}`,
      hint: this.getPartialValueHint(row, rowIndex),
      differences,
    };
  }

  private getPartialValueHint(expectedRow: ExpectedRow, rowIndex = -1): string | undefined {
    const value = this.listDifferingEntries(expectedRow, rowIndex)
      .map(([name, expected]) => [name, typeof expected === 'number' ? String(expected) : expected] as const)
      .find(
        ([name, expected]) => expected !== '' && matchesText(this.getCell(rowIndex, name)?.value ?? '', expected),
      )?.[1];
    return (
      value &&
      `The whole value of a cell is compared, with its letter case. To match a part, write { contains: ${quoteValue(value)} }.`
    );
  }

  private compareRowCount(expectedCount: number): Mismatch | undefined {
    const actualCount = this.table.rows.length;
    if (actualCount === expectedCount) return undefined;
    return { predicate: `has ${formatCount(actualCount, 'row')}; expected ${expectedCount}` };
  }

  /** "No data" beside empty cells looks like a record with one value, so only a check of that value can accept it. */
  private findPlaceholderRow(): Mismatch | undefined {
    const { rows, startsWith, containsRows, rowCount, sortedBy } = this.expectation;
    const [cells = [], secondRow] = this.table.rows;
    if ((rows ?? startsWith ?? containsRows) || !(rowCount ?? sortedBy) || secondRow) return undefined;
    if (cells.length < MIN_PLACEHOLDER_COLUMN_COUNT || cells.filter(({ value }) => value).length > 1) return undefined;
    return {
      predicate: 'cannot be verified: its only row has at most one value, so it may be a placeholder such as "No data"',
      hint: 'Check the value with `rows`.',
      cause: 'undecidable',
    };
  }

  /** Returns the indexes of the rows whose cell in the column `columnName` may equal `value`. */
  private findCandidateRows(columnName: string, value: string | number): number[] {
    const getKey = (cellValue: string | number): string =>
      getEqualityKey(cellValue, this.table.locales[0]).toLowerCase();
    const rowIndexesByKey = this.rowIndexesByColumn.getOrInsertComputed(columnName, () => {
      const index = new Map<string, number[]>();
      for (const rowIndex of this.table.rows.keys()) {
        const { value: cellValue, alternatives = [] } = this.getCell(rowIndex, columnName) as TableCell;
        for (const text of [cellValue, ...alternatives]) index.getOrInsert(getKey(text), []).push(rowIndex);
      }
      return index;
    });
    return rowIndexesByKey.get(getKey(value)) ?? [];
  }

  private findMissingRows(expectedRows: ExpectedRow[]): Mismatch | undefined {
    const { rows } = this.table;
    const entryLists = expectedRows.map((row) => Object.entries(row));
    const isMatch = (expectedIndex: number, rowIndex: number): boolean =>
      entryLists[expectedIndex]?.every((entry) => this.matchesEntry(rowIndex, entry)) ?? false;
    const allIndexes = [...rows.keys()];
    // Comparing each expected row with each actual row would take quadratic time.
    const candidateLists = entryLists.map((entries) =>
      entries.reduce((candidates, [name, value]) => {
        if (typeof value === 'object' || candidates.length < 2) return candidates;
        const indexes = this.findCandidateRows(name, value);
        return indexes.length < candidates.length ? indexes : candidates;
      }, allIndexes),
    );
    const assignments = assignRows(candidateLists, isMatch);
    const assignedIndexes = new Set(assignments.values());
    const missingRows = expectedRows.filter((_, index) => !assignedIndexes.has(index));
    const [firstRow] = missingRows;
    if (!firstRow) return undefined;
    const freeRowIndexes = new Set([...rows.keys()].filter((rowIndex) => !assignments.has(rowIndex)));
    const differences = missingRows.slice(0, MAX_MARKED_ROW_COUNT).map((row) => {
      const closestIndex = this.findClosestRow(row, freeRowIndexes);
      freeRowIndexes.delete(closestIndex ?? -1);
      return this.describeDifference(row, closestIndex);
    });
    const firstIndex = expectedRows.indexOf(firstRow);
    const isAssigned = assignments.keys().some((rowIndex) => isMatch(firstIndex, rowIndex));
    const otherRows = missingRows.length > 1 ? `, and lacks ${formatCount(missingRows.length - 1, 'other row')}` : '';
    return {
      predicate: `has no ${isAssigned ? 'further ' : ''}row ${formatRow(firstRow)}${otherRows}`,
      hint: isAssigned
        ? 'Each item of `containsRows` requires a row of its own.'
        : this.getPartialValueHint(firstRow, differences[0]?.rowIndex),
      differences,
    };
  }

  /** Returns the row with the most matching cells. The first column of `expectedRow`, which usually names it, breaks a tie. */
  private findClosestRow(expectedRow: ExpectedRow, rowIndexes: Set<number>): number | undefined {
    let closest: { rowIndex?: number; score: number } = { score: 0 };
    for (const rowIndex of rowIndexes) {
      const score = Object.entries(expectedRow).reduce(
        (sum, entry, position) => sum + (this.matchesEntry(rowIndex, entry) ? (position === 0 ? 1.5 : 1) : 0),
        0,
      );
      if (score > closest.score) closest = { rowIndex, score };
    }
    return closest.rowIndex;
  }

  private compareOrder(sortedBy: [string, SortDirection][]): Mismatch | undefined {
    const { rows, locales } = this.table;
    const order = sortedBy.map(([name, direction]) => `${quoteText(name)} ${direction}`).join(', then ');
    const keys = sortedBy.map(([name, direction]) => ({
      cells: rows.map((_, rowIndex) => this.getCell(rowIndex, name) as TableCell),
      direction,
    }));
    if (rows.length === 0) return { predicate: `has no rows; expected rows sorted by ${order}` };
    const violation = findSortViolation(keys, locales);
    if (!violation) return undefined;
    const { keyIndex, rowIndex, undecidableReason } = violation;
    const [name, direction] = sortedBy[keyIndex] as [string, SortDirection];
    if (undecidableReason) {
      return {
        predicate: `has no verifiable order in the column ${quoteText(name)}: ${undecidableReason}`,
        hint: 'List the rows in the expected order with `rows` or `startsWith`.',
        cause: 'undecidable',
      };
    }
    const [previous = '', actual = ''] = [rowIndex - 1, rowIndex].map((index) => this.getCell(index, name)?.value);
    const expected = `${direction === 'ascending' ? '≥' : '≤'} ${formatValue(previous)}`;
    return {
      predicate: `is not sorted by ${order}: row ${rowIndex + 1} has ${quoteValue(actual)} after ${quoteValue(previous)}`,
      differences: [{ rowIndex, expectedValues: new Map([[this.columnIndexes.get(name) as number, expected]]) }],
    };
  }
}
