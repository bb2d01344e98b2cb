// Reads the cells of a column as points in time.
import { createIsoDate, parseMonth } from '../../injected/widgets/dates/date-text.ts';
import type { TableCell } from '../../model/table-content.ts';
import { splitWords } from '../../shared/text.ts';
import { getUnitSeconds } from './sortable-numbers.ts';

const MAX_DATE_LENGTH = 70;
const MAX_LABEL_WORD_COUNT = 3;
const TIME_PATTERN =
  /(?:T|\b)(?:(?<hour>\d\d?)(?=:\d\d| ?[ap]\.?m\b)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?)?(?: ?(?<period>[ap])\.?m\b\.?)?|(?<word>noon|midnight)\b)(?: ?(?:Z|UTC|GMT)?(?<offset>[+-]\d\d?(?::?\d\d)?)| ?(?:Z|UTC|GMT)\b)?/i;
const NUMERIC_DATE_PATTERN =
  /^\P{N}{0,12}?(\d{4}|\d\d?)([-/.年년]) ?(\d\d?)(?:[-/.月월] ?(\d{4}|\d\d?))?(?![\d/-])\P{N}*$/u;
const TIME_ZONE_NAME_PATTERN = /(?<=[ ,(])[A-Z]{2,3}T\)?$/;
/** A preposition, the suffix of an ordinal, or a unit such as 年. */
const CONNECTIVE_PATTERN = /^[\p{Ll}\p{Lo}]{1,2}$/u;
const RELATIVE_TIME_PATTERN = /^(?:(in) )?(?:about |over |almost )?(\d+|an?) ?([a-z]+)( ago)?$|^(last|next) ([a-z]+)$/;
const RELATIVE_SECONDS: Record<string, number> = {
  now: 0,
  'just now': 0,
  today: 0,
  yesterday: -86_400,
  tomorrow: 86_400,
};
/** The positions of the year, the month and the day among the numbers of a date. */
const FIELD_ORDERS = [
  [2, 1, 0],
  [2, 0, 1],
  [0, 1, 2],
] as const;
/** A leap year, for a date that names none. */
const DEFAULT_YEAR = 2000;

/** Apps show recent times relatively and older ones as dates, so a relative time is later than any date. */
const RELATIVE_ORIGIN_MS = Date.UTC(9000, 0);

type FieldOrder = (typeof FIELD_ORDERS)[number];

function getEpochMs(year: number, month: number, day: number): number | undefined {
  // POSIX maps the two-digit years from 69 to the 20th century.
  const isoDate = createIsoDate(year < 69 ? year + 2000 : year < 100 ? year + 1900 : year, month, day);
  return isoDate === undefined ? undefined : Date.parse(isoDate);
}

function parseRelativeTime(text: string): number | undefined {
  const [, future, count, countedUnit, past, adjacent, unit] = RELATIVE_TIME_PATTERN.exec(text) ?? [];
  const unitSeconds = (future ?? past ?? adjacent) ? getUnitSeconds(countedUnit ?? unit ?? '') : undefined;
  if (unitSeconds === undefined) return Object.hasOwn(RELATIVE_SECONDS, text) ? RELATIVE_SECONDS[text] : undefined;
  return unitSeconds * (/\d/.test(count ?? '') ? Number(count) : 1) * (past || adjacent === 'last' ? -1 : 1);
}

function parseTimeMs({
  hour = '0',
  minute = '0',
  second = '0',
  period,
  word,
  offset = '+0',
}: Partial<Record<string, string>>): number {
  const isAfternoon = period?.toLowerCase() === 'p' || word?.toLowerCase() === 'noon';
  const hours = (period ? Number(hour) % 12 : Number(hour)) + (isAfternoon ? 12 : 0);
  const [, sign, offsetHours, offsetMinutes = 0] = /^(.)(\d\d??):?(\d\d)?$/.exec(offset) ?? [];
  const totalOffsetMinutes = (Number(offsetHours) * 60 + Number(offsetMinutes)) * (sign === '-' ? -1 : 1);
  return ((hours * 60 + Number(minute) - totalOffsetMinutes) * 60 + Number(second)) * 1000;
}

function parseNumericDate(text: string, fieldOrder: FieldOrder): number | undefined {
  const [, first = '', separator, second = '', third] = NUMERIC_DATE_PATTERN.exec(text) ?? [];
  if (first.length === 4 && (third || separator !== '.'))
    return getEpochMs(Number(first), Number(second), Number(third ?? 1));
  // Dots never separate a date that starts with its month, and "1.2.10" is a version.
  const isDotted = separator === '.';
  if (!third || third.length < 2 || (isDotted && third.length < 4 && first.length + second.length < 4))
    return undefined;
  if (fieldOrder[0] === 0 && (third.length === 4 || first.length < 2 || separator !== '-')) return undefined;
  const numbers = [first, second, third].map(Number);
  const [year = 0, month = 0, day = 0] = (isDotted ? FIELD_ORDERS[0] : fieldOrder).map((index) => numbers[index]);
  return getEpochMs(year, month, day);
}

function parseMonthName(text: string, locales: string[]): number | undefined {
  return locales.map((locale) => parseMonth(text.replace(/\bsept\b/i, 'sep'), locale)).find(Boolean);
}

const weekdayNamesByLocale = new Map<string, string[]>();

function listWeekdayNames(locale: string): string[] {
  return (['long', 'short'] as const).flatMap((weekday) => {
    const dateFormat = new Intl.DateTimeFormat(locale, { weekday });
    return Array.from({ length: 7 }, (_, day) => splitWords(dateFormat.format(new Date(2000, 0, day + 1)))).flat();
  });
}

/** False for a name or an id that contains a date, such as "Audit Mar 2027" or "INV-2027-01". */
function hasOnlyDateWords(text: string, locales: string[]): boolean {
  const isWeekday = (word: string): boolean =>
    locales.some((locale) => weekdayNamesByLocale.getOrInsertComputed(locale, listWeekdayNames).includes(word));
  const words = text.replace(TIME_ZONE_NAME_PATTERN, '').match(/[\p{L}\p{M}]+/gu) ?? [];
  return words.every(
    (word) => CONNECTIVE_PATTERN.test(word) || isWeekday(word.toLowerCase()) || parseMonthName(word, locales),
  );
}

function parseWrittenDate(text: string, locales: string[]): number | undefined {
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const month = numbers.length <= 2 ? parseMonthName(text, locales) : undefined;
  const [first = 1, second] = numbers;
  if (!month) return undefined;
  return first > 31 ? getEpochMs(first, month, second ?? 1) : getEpochMs(second ?? DEFAULT_YEAR, month, first);
}

/** Returns the time that `text` stands for in each of `FIELD_ORDERS`. */
function parseDateTime(text: string, locales: string[]): (number | undefined)[] {
  if (text === '' || text.length > MAX_DATE_LENGTH) return [];
  const timeMatch = TIME_PATTERN.exec(text);
  const timeMs = timeMatch?.groups ? parseTimeMs(timeMatch.groups) : 0;
  const dateText = text
    .replace(TIME_PATTERN, ' ')
    .replace(/(?:\bat)?[ ,]*$/, '')
    .trim();
  const relativeSeconds = parseRelativeTime(dateText.toLowerCase());
  if (relativeSeconds === undefined && !(/\d/.test(text) && hasOnlyDateWords(dateText, locales))) return [];
  const dateMs =
    relativeSeconds === undefined
      ? dateText === ''
        ? 0
        : parseWrittenDate(dateText, locales)
      : relativeSeconds * 1000 + RELATIVE_ORIGIN_MS;
  return FIELD_ORDERS.map((fieldOrder) => {
    const epochMs = dateMs ?? parseNumericDate(dateText, fieldOrder);
    return epochMs === undefined ? undefined : epochMs + timeMs;
  });
}

/**
 * Removes the label before each full date, as in "Published 2027/03/01". Labels repeat, so `texts` are returned
 * unchanged if all differ, as the names of records do.
 */
function removeDateLabels(texts: string[], locales: string[]): string[] {
  const splitTexts = texts.map((text) => {
    const words = text.match(/\d+\D+\d/) ? text.split(' ') : [];
    const labelLength = words
      .slice(0, MAX_LABEL_WORD_COUNT + 1)
      .findIndex((_, index) => parseDateTime(words.slice(index).join(' '), locales).some((time) => time !== undefined));
    const label = words.slice(0, Math.max(labelLength, 0)).join(' ');
    return /\d/.test(label) ? { label: '', dateText: text } : { label, dateText: text.slice(label.length).trim() };
  });
  const labels = splitTexts.flatMap(({ label }) => label || []);
  return new Set(labels).size < labels.length ? splitTexts.map(({ dateText }) => dateText) : texts;
}

/** Returns the times of `cells` in each format that fits the most of their `texts`. `datetime` attributes take precedence. */
export function listDateReadings(cells: TableCell[], texts: string[], locales: string[]): (number | undefined)[][] {
  const hasAttributes = cells.every(({ dateTime }, index) => texts[index] === '' || /^\d{4}-/.test(dateTime ?? ''));
  const parseTexts = (dateTexts: string[]): (number | undefined)[][] =>
    dateTexts.map((text, index) => parseDateTime((hasAttributes && text && cells[index]?.dateTime) || text, locales));
  let times = parseTexts(texts);
  const hasLabels = texts.some((text, index) => times[index]?.length === 0 && /^\p{L}.* \d+\D+\d/u.test(text));
  if (hasLabels) times = parseTexts(removeDateLabels(texts, locales));
  const readings = FIELD_ORDERS.map((_, orderIndex) => times.map((candidates) => candidates[orderIndex]));
  const counts = readings.map((reading) => reading.filter((time) => time !== undefined).length);
  return readings.filter((_, index) => counts[index] === Math.max(...counts));
}
