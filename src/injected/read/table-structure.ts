// Tells the header rows and data rows of a table from its other rows, and relates each data cell to its column.
import type { TableColumn } from '../../model/table-content.ts';
import { ROW_SELECTOR, TABLE_SELECTOR } from '../dom/table-selectors.ts';
import { findFirstText, getVisibleText } from '../dom/text.ts';
import { findClosest, getAncestors, getParent, queryAll } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle, isVisible } from '../dom/visibility.ts';
import { isDataRow } from './entities.ts';
import { findInferredRows } from './inferred-rows.ts';
import { getRowParts } from './split-rows.ts';
import { findBodyTable, findHeaderTable } from './split-tables.ts';
import { getHeaderText, getNonTextName } from './table-cells.ts';
import { DATA_CELL_SELECTOR, type GridRow, readGridRows } from './table-grid.ts';
import { getTableLibrarySelector } from './table-libraries.ts';

const NON_DATA_ROW_SELECTOR = `:has(> th[scope=rowgroup]:not([rowspan])),${getTableLibrarySelector('nonDataRow')}`;
const TEXT_FIELD_SELECTOR = 'input:not([type=checkbox],[type=radio],[type=hidden])';
const FILTER_NAME_PATTERN = /(?<![a-z])(?:filter|search)/i;
const MAX_BODY_GAP_PX = 3;
const MIN_BOLD_FONT_WEIGHT = 600;

export interface ColumnStructure extends TableColumn {
  /** The innermost header cell. Undefined if the table has no header row. */
  header?: Element;
  /** Several if `header` spans columns that have no headers of their own. */
  slotIndexes: number[];
}

export interface TableStructure {
  columns: ColumnStructure[];
  /** `cells` has the elements of each column. */
  rows: { element: Element; cells: Element[][] }[];
}

/** Returns the elements that form one table with `table`, from left to right. Pinned columns may be in another one. */
export function findTableSections(table: Element): Element[] {
  const bodyTable = findBodyTable(table);
  const row = bodyTable.querySelector(':scope > tbody > tr:not([aria-hidden=true]),[role=row]');
  const parts = row ? getRowParts(row) : [];
  if (parts.length < 2) return [bodyTable];
  const sections = new Set(parts.flatMap((part) => findClosest(part, TABLE_SELECTOR) ?? []));
  // A pinned section may cover the start of a wider one.
  return [...sections].sort((leftSection, rightSection) => {
    const [leftBox, rightBox] = [getCachedBox(leftSection), getCachedBox(rightSection)];
    return Math.round(leftBox.left - rightBox.left) || leftBox.width - rightBox.width;
  });
}

/** Returns the rendered columns and data rows of the table that consists of `sections`. */
export function readTableStructure(sections: Element[]): TableStructure {
  return sections.map(readSection).reduce((table, section) => {
    const sectionRows = new Map(section.rows.map((row) => [getRowParts(row.element)[0], row]));
    // A pinned section that covers another one repeats its columns.
    const names = new Set(table.columns.flatMap(({ headerTexts }) => headerTexts.join() || []));
    const isNewColumn = (_: unknown, index: number): boolean =>
      !names.has(section.columns[index]?.headerTexts.join() ?? '');
    return {
      columns: [...table.columns, ...section.columns.filter(isNewColumn)],
      rows: table.rows.map(({ element, cells }) => {
        const sectionCells = sectionRows.get(getRowParts(element)[0])?.cells ?? section.columns.map(() => []);
        return { element, cells: [...cells, ...sectionCells.filter(isNewColumn)] };
      }),
    };
  });
}

/** True if boxes without row markup are in `table` or directly below it, so that they are probably its rows. */
export function hasUnmarkedRows(table: Element): boolean {
  const { top, bottom, left, right } = getCachedBox(table);
  return findInferredRows().some((row) => {
    const box = getCachedBox(row);
    const isAdjacent = box.top >= top && box.top <= bottom + MAX_BODY_GAP_PX && box.left < right && box.right > left;
    return isAdjacent && box.width > (right - left) / 2 && !findClosest(row, ROW_SELECTOR);
  });
}

/**
 * True if `table` declares more rows than it renders, and cuts off the last one. It then scrolls by script, whereas a
 * paginated table shows its whole page.
 */
export function hasUnreachableRows(table: Element): boolean {
  const rows = table.ariaRowCount ? queryAll(ROW_SELECTOR, table) : [];
  const lastRow = rows.at(-1);
  if (!lastRow || (table.ariaRowCount !== '-1' && Number(table.ariaRowCount) <= rows.length)) return false;
  const clipper = getAncestors(lastRow)
    .slice(1)
    .find((ancestor) => getCachedStyle(ancestor).overflowY !== 'visible');
  return (
    clipper !== undefined &&
    /hidden|clip/.test(getCachedStyle(clipper).overflowY) &&
    getCachedBox(lastRow).bottom > getCachedBox(clipper).bottom + MAX_BODY_GAP_PX
  );
}

function readSection(table: Element): TableStructure {
  const gridRows = [...new Set([findHeaderTable(table), table])].flatMap(readGridRows);
  const headerRows = findHeaderRows(gridRows);
  const bodyRows = gridRows.filter((row) => !headerRows.includes(row));
  if (headerRows.length > 0 && bodyRows[0] && isFilterRow(bodyRows[0], bodyRows[1])) bodyRows.shift();
  const candidateRows = bodyRows.filter(
    ({ element, ownCells }) =>
      isDataRow(element, ownCells.find((cell) => cell.matches(DATA_CELL_SELECTOR)) ?? null) &&
      !element.matches(NON_DATA_ROW_SELECTOR),
  );
  const columns = headerRows.length > 0 ? readColumns(headerRows) : createUnnamedColumns(candidateRows);
  const dataRows = candidateRows.filter((row) => !isFullWidthRow(row, columns, candidateRows.length));
  const getCells = ({ slots }: GridRow, { slotIndexes }: ColumnStructure): Element[] =>
    slotIndexes.flatMap((index, position) =>
      position > 0 && slots[index] === slots[index - 1] ? [] : (slots[index] ?? []),
    );
  return {
    columns,
    rows: dataRows.map((row) => ({ element: row.element, cells: columns.map((column) => getCells(row, column)) })),
  };
}

function findHeaderRows(rows: GridRow[]): GridRow[] {
  const isInTableHead = ({ element }: GridRow): boolean => getParent(element)?.localName === 'thead';
  if (rows.some(isInTableHead)) return rows.filter(isInTableHead);
  const isHeaderCell = (cell: Element): boolean =>
    cell.matches('[role=columnheader],th:not([scope^=row],[role=rowheader])');
  // The corner above the row headers is an empty data cell, and so is the header of a column of buttons.
  const isHeaderRow = ({ ownCells }: GridRow): boolean => {
    const headerCount = ownCells.filter(isHeaderCell).length;
    const isBlankHeader = (cell: Element, index: number): boolean =>
      (headerCount > 1 || (headerCount === 1 && index === 0)) && !findFirstText(cell);
    return (
      ownCells.some((cell) => cell.role === 'columnheader') ||
      ownCells.every((cell, index) => isHeaderCell(cell) || isBlankHeader(cell, index))
    );
  };
  // A grid may position a header that follows its body in the DOM.
  const startIndex = Math.max(
    0,
    rows.findIndex(({ ownCells }) => ownCells.some((cell) => cell.role === 'columnheader')),
  );
  const endIndex = rows.findIndex((row, index) => index >= startIndex && !isHeaderRow(row));
  // A single heading below the column headers starts a group of rows.
  const headerRows = rows
    .slice(startIndex, endIndex < 0 ? undefined : endIndex)
    .filter(({ ownCells }, index) => index === 0 || ownCells.length > 1 || ownCells[0]?.role === 'columnheader');
  const [firstRow, secondRow] = rows;
  if (headerRows.length > 0 || !firstRow || !secondRow) return headerRows;
  return isBoldRow(firstRow) && !isBoldRow(secondRow) ? [firstRow] : [];
}

function isBoldRow({ ownCells }: GridRow): boolean {
  const textParents = ownCells.flatMap((cell) => findFirstText(cell)?.parentElement ?? []);
  return (
    textParents.length > 1 &&
    textParents.every((parent) => Number(getComputedStyle(parent).fontWeight) >= MIN_BOLD_FONT_WEIGHT)
  );
}

/** True for a row of only fields that is marked up as a filter, or is blank while `nextRow` has no text field. */
function isFilterRow({ element, ownCells }: GridRow, nextRow?: GridRow): boolean {
  const fields = queryAll('input,select', element);
  if (fields.length === 0 || getVisibleText(element, 'select,button,[role=combobox]') !== '') return false;
  const attributes = ['type', 'placeholder', 'aria-label', 'name', 'class'];
  const hasFilterMarkup = (part: Element): boolean =>
    attributes.some((attribute) => FILTER_NAME_PATTERN.test(part.getAttribute(attribute) ?? ''));
  const textFields = queryAll(TEXT_FIELD_SELECTOR, element) as HTMLInputElement[];
  const isBlank = textFields.length > 0 && textFields.every(({ value }) => value === '');
  return (
    [element, ...ownCells, ...fields].some(hasFilterMarkup) ||
    (isBlank && nextRow !== undefined && queryAll(TEXT_FIELD_SELECTOR, nextRow.element).length === 0)
  );
}

/** True for a row with one content that belongs to no column: a placeholder, a group heading or a row's details. */
function isFullWidthRow({ slots }: GridRow, columns: ColumnStructure[], rowCount: number): boolean {
  const cells = new Set(slots.filter((cell) => cell !== undefined));
  if (columns.length < 2 || cells.size >= columns.length) return false;
  const [cell, otherCell] = [...cells].filter((candidate) => candidate.hasChildNodes() && hasContent(candidate));
  if (!cell || otherCell) return !cell && cells.size === 1;
  const coveredColumns = columns.filter(({ slotIndexes }) => slotIndexes.some((index) => slots[index] === cell));
  if (coveredColumns.length > 1) return coveredColumns.length * 2 > columns.length;
  const header = coveredColumns[0]?.header;
  return (
    cells.size === 1 &&
    header !== undefined &&
    ((rowCount === 1 && !cell.ariaColIndex) || getCachedBox(cell).width > getCachedBox(header).width * 1.5)
  );
}

function hasContent(cell: Element): boolean {
  return findFirstText(cell) !== undefined || queryAll('input,select,textarea,img,svg', cell).some(isVisible);
}

function readColumns(headerRows: GridRow[]): ColumnStructure[] {
  const texts = new Map(headerRows.flatMap(({ ownCells }) => ownCells.map((cell) => [cell, getHeaderText(cell)])));
  const slotCount = Math.max(...headerRows.map(({ slots }) => slots.length));
  const columnsByHeader = new Map<Element, ColumnStructure>();
  for (let slotIndex = 0; slotIndex < slotCount; slotIndex++) {
    const cells = [...new Set(headerRows.flatMap(({ slots }) => slots[slotIndex] ?? []))];
    const namedCells = cells.filter((cell) => texts.get(cell));
    const header = namedCells.at(-1) ?? cells[0];
    // `visibility` hides a column and keeps its slot.
    if (!header || !(header.checkVisibility({ visibilityProperty: true }) || isVisible(header))) continue;
    const isSingleColumn = (cell: Element): boolean =>
      headerRows.every(({ slots }) => slots[slotIndex - 1] !== cell && slots[slotIndex + 1] !== cell);
    const aliases =
      namedCells.length > 0
        ? namedCells.filter(isSingleColumn).flatMap((cell) => [texts.get(cell) ?? '', getVisibleText(cell)])
        : [getNonTextName(header) || header.textContent.trim()];
    const column = columnsByHeader.get(header) ?? {
      header,
      headerTexts: namedCells.map((cell) => texts.get(cell) ?? ''),
      aliases: aliases.filter(Boolean),
      slotIndexes: [],
    };
    column.slotIndexes.push(slotIndex);
    columnsByHeader.set(header, column);
  }
  return [...columnsByHeader.values()];
}

/** The columns of a table without headers are named by their 1-based indexes. */
function createUnnamedColumns(rows: GridRow[]): ColumnStructure[] {
  const length = rows.reduce((maxLength, { slots }) => Math.max(maxLength, slots.length), 0);
  return Array.from({ length }, (_, index) => ({ headerTexts: [], aliases: [`${index + 1}`], slotIndexes: [index] }));
}
