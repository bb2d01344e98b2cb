import { extname } from 'node:path';
import Papa from 'papaparse';
import { isMap } from '../shared/collections.ts';
import { type Diagnostic, type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { formatCount, normalizeName, quoteText } from '../shared/text.ts';
import { parseYaml } from './parse-yaml.ts';
import { getChildEntries } from './source-positions.ts';

export type DataRow = Record<string, unknown>;

interface CsvLine {
  cells: string[];
  position: SourcePosition;
}

const SEPARATOR_LINE_PATTERN = /^"?sep=(.)"?\n/i;

const MAX_PREAMBLE_LINE_COUNT = 10;
const MAX_ROW_COUNT = 50_000;

/** Throws a UsageError at `position` if `rowCount` exceeds `MAX_ROW_COUNT`. */
export function assertRowCount(rowCount: number, position: SourcePosition): void {
  if (rowCount <= MAX_ROW_COUNT) return;
  throw new UsageError({
    message: `The data has ${rowCount} rows, and the limit is ${MAX_ROW_COUNT}`,
    hint: 'Each row is one test. Split the rows between several scenarios.',
    position,
  });
}

/** Returns the index of the first line with a cell that matches one of `variables`, or 0 if there is none. */
function findHeaderIndex(lines: string[], variables: string[]): number {
  const keys = new Set(variables.map(normalizeName));
  const hasVariableColumn = (line: string): boolean =>
    line.split(/[,;\t|]/).some((cell) => keys.has(normalizeName(cell)));
  return Math.max(0, lines.slice(0, MAX_PREAMBLE_LINE_COUNT).findIndex(hasVariableColumn));
}

function parseCsvLines(fileText: string, file: string, variables: string[]): CsvLine[] {
  const lines: CsvLine[] = [];
  const rawLines = fileText.split('\n');
  const headerIndex = findHeaderIndex(rawLines, variables);
  const text = rawLines.slice(headerIndex).join('\n');
  const delimiter =
    SEPARATOR_LINE_PATTERN.exec(fileText)?.[1] ??
    Papa.parse(text, { preview: 10, skipEmptyLines: 'greedy' }).meta.delimiter;
  let [line, offset] = [1 + headerIndex, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors: [error], meta }) {
      const position = { file, line, column: 1 };
      if (error)
        throw new UsageError({
          message: `Invalid CSV: ${error.message}`,
          hint: 'In a quoted value, escape " as "".',
          position,
        });
      const isData = cells.some((cell) => cell.trim() !== '') && !(line === 1 && SEPARATOR_LINE_PATTERN.test(text));
      if (isData) lines.push({ cells, position });
      for (; offset < meta.cursor; offset++) if (text[offset] === '\n') line++;
    },
  });
  return lines;
}

/**
 * Returns the column names, using a variable's spelling for a header that matches it after normalization, such as
 * `First name` for `${first_name}`.
 */
function resolveColumnNames(cells: string[], variables: string[]): string[] {
  const columnNames = cells.map((cell) => cell.trim());
  const unmatchedVariables = variables.filter((variable) => !columnNames.includes(variable));
  return columnNames.map((name) =>
    variables.includes(name)
      ? name
      : (unmatchedVariables.find((variable) => normalizeName(variable) === normalizeName(name)) ?? name),
  );
}

function parseCsvRows(text: string, file: string, variables: string[]): DataRow[] {
  const [header, ...lines] = parseCsvLines(text, file, variables);
  if (!header) return [];
  assertRowCount(lines.length, (lines[MAX_ROW_COUNT] ?? header).position);
  const columnNames = resolveColumnNames(header.cells, variables);
  const diagnostics: Diagnostic[] = columnNames
    .filter((name, index) => name !== '' && columnNames.indexOf(name) < index)
    .map((name) => ({ message: `Duplicate column name ${quoteText(name)}`, position: header.position }));
  const hint = `Line ${header.position.line} is parsed as the header, which must name every column. A value that contains the separator needs quotes.`;
  // An unnamed first column is assumed to contain row numbers.
  const unnamedColumnIndex = columnNames.findIndex(
    (name, index) => index > 0 && name === '' && lines.some(({ cells }) => cells[index]?.trim()),
  );
  if (unnamedColumnIndex > 0)
    diagnostics.push({
      message: `Column ${unnamedColumnIndex + 1} has values but no header name`,
      hint,
      position: header.position,
    });
  // If the header has a space after each separator, leading whitespace is trimmed from the values.
  const hasSpaceAfterSeparator = columnNames.length > 1 && header.cells.slice(1).every((cell) => cell.startsWith(' '));
  const rows = lines.map(({ cells, position }) => {
    if (cells.length !== columnNames.length) {
      diagnostics.push({
        message: `The row has ${formatCount(cells.length, 'value')}, and the header has ${columnNames.length}`,
        hint,
        position,
      });
    }
    const values = hasSpaceAfterSeparator ? cells.map((cell) => cell.trimStart()) : cells;
    return Object.fromEntries(columnNames.flatMap((name, index) => (name === '' ? [] : [[name, values[index]]])));
  });
  if (diagnostics.length > 0) throw new UsageError(...diagnostics.slice(0, 20));
  return rows;
}

/** Counts the rows much faster than the YAML parser. Returns 0 unless `text` is a valid JSON array. */
function countJsonRows(text: string): number {
  try {
    const data: unknown = JSON.parse(text);
    return Array.isArray(data) ? data.length : 0;
  } catch {
    return 0;
  }
}

/** Parses JSON with the YAML parser, which preserves numbers such as `1.10` and tracks line numbers. */
function parseJsonRows(text: string, file: string): DataRow[] {
  assertRowCount(countJsonRows(text), { file, line: 1, column: 1 });
  const document = parseYaml(text, file);
  // `countJsonRows` cannot count a file with a comment or a trailing comma.
  if (Array.isArray(document.value)) assertRowCount(document.value.length, document.position);
  const invalidValue = Array.isArray(document.value)
    ? getChildEntries(document).find(([, row]) => !isMap(row.value))?.[1]
    : document;
  if (invalidValue)
    document.diagnostics.push({
      message: 'Expected a list of objects, one for each test',
      position: invalidValue.position,
    });
  if (document.diagnostics.length > 0) throw new UsageError(...document.diagnostics.slice(0, 20));
  return document.value as DataRow[];
}

const PARSERS_BY_EXTENSION: Record<string, typeof parseCsvRows> = {
  '.csv': parseCsvRows,
  '.tsv': parseCsvRows,
  '.json': parseJsonRows,
};

/** Reads the rows of the data `file`. `variables` is used to match column names. Cell values are not interpolated. */
export function readDataRows(file: string, callerPosition: SourcePosition, variables: string[] = []): DataRow[] {
  const parseRows = PARSERS_BY_EXTENSION[extname(file).toLowerCase()];
  if (!parseRows)
    throw new UsageError({
      message: 'each: Expected a list of rows, or a .csv or .json file',
      position: callerPosition,
    });
  const rows = parseRows(readTextFile(file, callerPosition), file, variables);
  if (rows.length === 0)
    throw new UsageError({
      message: 'each: The data file has no rows. At least one row is required',
      position: callerPosition,
    });
  return rows;
}
