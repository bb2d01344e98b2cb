// Decides whether the rows of a table are sorted.
import type { TableCell } from '../../model/table-content.ts';
import { listDateReadings } from './sortable-dates.ts';
import { readSortableNumbers } from './sortable-numbers.ts';

export type SortDirection = 'ascending' | 'descending';

export interface SortKey {
  cells: TableCell[];
  direction: SortDirection;
}

export interface SortViolation {
  keyIndex: number;
  /** The row that must not follow its predecessor. */
  rowIndex: number;
  /** Set if the order is unknown, as opposed to wrong. */
  undecidableReason?: string;
}

/** The number that each cell stands for in one format. Undefined for a cell with other text. */
type Reading = (number | bigint | undefined)[];
type CompareTexts = (left: string, right: string) => number;
/** Compares the cell at `rowIndex` with its predecessor. The result is positive if they are in ascending order. */
type CompareRows = (rowIndex: number) => number;

const EMPTY_VALUE_PATTERN = /^(?:[-–—]*|n\/a)$/i;

function compareValues<Value>(left: Value, right: Value): number {
  return left < right ? -1 : Number(left > right);
}

/**
 * Returns the orders in which back ends sort text, starting with the one that a user expects. They differ in letter
 * case, embedded numbers and punctuation.
 */
function listTextOrders(locales: string[]): CompareTexts[] {
  const collatorOptions = [{}, { ignorePunctuation: true }].flatMap((punctuation) =>
    [true, false].flatMap((numeric) =>
      (['base', 'variant'] as const).map((sensitivity) => ({ ...punctuation, numeric, sensitivity })),
    ),
  );
  return [
    ...locales.flatMap((locale) => collatorOptions.map((options) => new Intl.Collator(locale, options).compare)),
    compareValues,
    (left, right) => compareValues(left.toLowerCase(), right.toLowerCase()),
  ];
}

/** Returns each format in which `cells` can be read, or the reason why they have no known order. */
function listReadings(cells: TableCell[], texts: string[], locales: string[]): Reading[] | string {
  const valueCount = texts.filter(Boolean).length;
  const isTypical = (reading: Reading): boolean =>
    reading.filter((value) => value !== undefined).length * 2 >= Math.max(valueCount, 1);
  const dateReadings = listDateReadings(cells, texts, locales).filter(isTypical);
  if (dateReadings.length > 0) return dateReadings;
  const numbers = readSortableNumbers(texts, locales);
  return typeof numbers === 'string' ? numbers : [isTypical(numbers) ? numbers : []];
}

/** Empty cells may be at either end, and so may the texts in a column of numbers or dates, such as "Free" or "Never". */
function listRowOrders(texts: string[], reading: Reading, textOrders: CompareTexts[]): CompareRows[] {
  const hasText = texts.some((text, index) => text !== '' && reading[index] === undefined);
  const ranks = (texts.includes('') ? [2, -2] : [2]).flatMap((emptyRank) =>
    (hasText && reading.length > 0 ? [1, -1] : [1]).map((textRank) => ({ emptyRank, textRank })),
  );
  return textOrders.slice(0, hasText ? undefined : 1).flatMap((compareTexts) =>
    ranks.map(({ emptyRank, textRank }): CompareRows => {
      const getRank = (index: number): number =>
        texts[index] === '' ? emptyRank : reading[index] === undefined ? textRank : 0;
      return (index) =>
        getRank(index) - getRank(index - 1) ||
        (reading[index] === undefined
          ? compareTexts(texts[index] ?? '', texts[index - 1] ?? '')
          : compareValues(reading[index], reading[index - 1]));
    }),
  );
}

/**
 * Returns a row that is out of order in the first of `rowOrders` that sorts the rows in either direction. Only
 * `comparableIndexes` indicate a direction. This keeps "Item 9, Item 10" from being both ascending and descending.
 */
function findReversedRow(
  rowOrders: CompareRows[],
  { rowIndexes, comparableIndexes, sign }: { rowIndexes: number[]; comparableIndexes: number[]; sign: number },
): number | undefined {
  for (const compareRows of rowOrders) {
    const rowIndex = comparableIndexes.find((index) => compareRows(index) !== 0);
    if (rowIndex === undefined) continue;
    const actualSign = Math.sign(compareRows(rowIndex));
    if (rowIndexes.every((index) => compareRows(index) * actualSign >= 0))
      return actualSign === sign ? undefined : rowIndex;
  }
  return undefined;
}

function isValidLocale(locale: string): boolean {
  try {
    return Intl.Collator.supportedLocalesOf(locale).length > 0;
  } catch {
    return false;
  }
}

/**
 * Returns undefined if the rows are sorted by `keys`. A column must follow one text order throughout, and must be
 * sorted in every format that fits its values.
 */
export function findSortViolation(keys: SortKey[], pageLocales: string[]): SortViolation | undefined {
  const locales = [...new Set(pageLocales.map((locale) => (isValidLocale(locale) ? locale : 'en')))];
  // The page's language takes precedence over the browser's.
  const textOrders = listTextOrders(locales.toReversed());
  const columns = keys.map(({ cells, direction }) => {
    const texts = cells.map(({ value }) => (EMPTY_VALUE_PATTERN.test(value) ? '' : value));
    const readings = texts.some(Boolean) ? listReadings(cells, texts, locales) : 'all of its cells are empty';
    return { texts, readings, sign: direction === 'ascending' ? 1 : -1 };
  });
  /** `rowIndexes` are the rows that tie with their predecessors in all keys before `keyIndex`. */
  const findViolation = (keyIndex: number, rowIndexes: number[]): SortViolation | undefined => {
    const column = columns[keyIndex];
    if (!column || (keyIndex > 0 && rowIndexes.length === 0)) return undefined;
    const { texts, readings, sign } = column;
    if (typeof readings === 'string') return { keyIndex, rowIndex: 0, undecidableReason: readings };
    const violations = readings.map((reading) => {
      const rowOrders = listRowOrders(texts, reading, textOrders);
      const changeIndexes = rowIndexes.filter(
        (index) => texts[index] && texts[index - 1] && texts[index] !== texts[index - 1],
      );
      const comparableIndexes = changeIndexes.filter((index) => typeof reading[index] === typeof reading[index - 1]);
      if (changeIndexes.length === 1 && comparableIndexes.length === 0)
        return { keyIndex, rowIndex: 0, undecidableReason: 'its only two values are a text and a number or date' };
      const reversedIndex = findReversedRow(rowOrders, { rowIndexes, comparableIndexes, sign });
      if (reversedIndex !== undefined) return { keyIndex, rowIndex: reversedIndex };
      let latestViolation: SortViolation | undefined;
      for (const compareRows of rowOrders) {
        const rowIndex = rowIndexes.find((index) => compareRows(index) * sign < 0);
        const violation =
          rowIndex === undefined
            ? findViolation(
                keyIndex + 1,
                rowIndexes.filter((index) => compareRows(index) === 0),
              )
            : { keyIndex, rowIndex };
        if (!violation) return undefined;
        // The order that holds longest is probably the intended one.
        if (
          !latestViolation ||
          (violation.keyIndex - latestViolation.keyIndex || violation.rowIndex - latestViolation.rowIndex) > 0
        )
          latestViolation = violation;
      }
      return latestViolation;
    });
    const violation = violations.find(Boolean);
    if (!violation || !violations.includes(undefined)) return violation;
    const undecidableReason =
      'its dates can be read with the day or the month first, and are sorted in only one reading';
    return { keyIndex, rowIndex: violation.rowIndex, undecidableReason };
  };
  return findViolation(0, [...(keys[0]?.cells.keys() ?? [])].slice(1));
}
