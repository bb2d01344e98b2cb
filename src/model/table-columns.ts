import { isSameName, normalizeForComparison } from '../shared/text.ts';
import type { TableColumn } from './table-content.ts';

/** Returns the names of `column`, alone and after its groups, from the shortest to the longest. */
function listQualifiedNames({ headerTexts }: TableColumn): string[] {
  return headerTexts.map((_, index) => headerTexts.slice(-index - 1).join(' / '));
}

/** Symbols count in a header, so that "Price ($)" differs from "Price (€)", and "Margin %" from "Margin". */
function isSameHeader(leftName: string, rightName: string): boolean {
  const extractSymbols = (name: string): string => name.replace(/[^\p{Sc}%#]/gu, '');
  return isSameName(leftName, rightName) && extractSymbols(leftName) === extractSymbols(rightName);
}

/** An empty `name` refers to a column that shows no header text. */
export function hasColumnName(column: TableColumn, name: string): boolean {
  if (name === '') return column.headerTexts.length === 0;
  return [...listQualifiedNames(column), ...column.aliases].some((columnName) => isSameHeader(columnName, name));
}

/** Returns the indexes of the `columns` that have `name`. An exact header text takes precedence. */
export function findColumnIndexes(columns: TableColumn[], name: string): number[] {
  const indexes = [...columns.keys()].filter((index) => hasColumnName(columns[index] as TableColumn, name));
  const exactIndexes = indexes.filter(
    (index) => columns[index]?.headerTexts.join(' / ') === normalizeForComparison(name),
  );
  return exactIndexes.length > 0 ? exactIndexes : indexes;
}

/** Returns the shortest name that identifies each of `columns`, or else its longest one. */
export function listColumnNames(columns: TableColumn[]): string[] {
  return columns.map((column) => {
    const names = listQualifiedNames(column);
    const uniqueName = names.find((name) => names.length === 1 || findColumnIndexes(columns, name).length === 1);
    return uniqueName ?? names.at(-1) ?? column.aliases[0] ?? '';
  });
}
