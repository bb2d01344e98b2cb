import type { ScopeOptions, Target } from './target-query.ts';

export interface TableQuery extends ScopeOptions {
  target: Target;
}

export interface TableColumn {
  /** The visible texts of the column's header cells, from the outermost group to its own. Empty if it has none. */
  headerTexts: string[];
  /** Further names that identify the column, such as a label for screen readers. */
  aliases: string[];
}

export interface TableCell {
  /** The cell's text, its field's value or its icon's name. */
  value: string;
  /** Other values that a user may read in the cell, such as the state of a checkbox beside its text. */
  alternatives?: string[];
  /** The `datetime` attribute of the cell's date. */
  dateTime?: string;
}

/** The columns and data rows of a table or grid, in visual order. */
export interface TableContent {
  columns: TableColumn[];
  /** Each row has one cell for each column. */
  rows: TableCell[][];
  /** True if only the requested columns were read, and the cells of the others are empty. */
  hasSkippedColumns?: boolean;
  /** Set if more rows may follow: reading stopped at the requested row count, or scrolling did not reach the end. */
  truncation?: 'row-limit' | 'incomplete-search';
  /** The browser's locale, then the language that the page declares. */
  locales: [string, ...string[]];
}
