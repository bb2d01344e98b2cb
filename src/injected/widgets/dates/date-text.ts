// Converts between ISO dates, such as 2027-03-15, and the text that date fields display.

const DATE_FORMAT_PATTERN =
  /(?<![\p{L}\d])(dd?|tt|jj|gg|mm?m?m?|yy(?:yy)?|jjjj|aaaa)([./ -]+)(dd?|tt|jj|gg|mm?m?m?)([./ ,-]+)(dd?|tt|jj|yy(?:yy)?|jjjj|aaaa)(?![\p{L}\d])/iu;

/** Returns undefined if the date does not exist. */
export function createIsoDate(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const isValid = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isValid ? date.toISOString().slice(0, 10) : undefined;
}

export function isIsoDateText(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text);
}

export function splitIsoDate(isoDate: string): [year: number, month: number, day: number] {
  return isoDate.split('-').map(Number) as [number, number, number];
}

/** Returns the date format in a placeholder or hint, such as `dd.mm.yyyy` or `TT.MM.JJJJ`. */
export function findDateFormat(text: string): string | undefined {
  const [format] = DATE_FORMAT_PATTERN.exec(text) ?? [];
  const units = format?.match(/\p{L}+/gu)?.map(getUnitIndex);
  return new Set(units).size === 3 ? format : undefined;
}

/** Returns the numeric date format of `locale`, such as `dd.mm.yyyy`. */
export function getLocaleDateFormat(locale: string): string {
  const tokens: Record<string, string> = { year: 'yyyy', month: 'mm', day: 'dd' };
  const options = { day: '2-digit', month: '2-digit', year: 'numeric', calendar: 'gregory' } as const;
  // `formatDate` would read the letters of a literal, such as the Bulgarian "г.", as a token.
  return new Intl.DateTimeFormat(locale, options)
    .formatToParts(0)
    .map(({ type, value }) => tokens[type] ?? value.replace(/\s*\p{L}+\.?/gu, ''))
    .join('');
}

export function formatDate(isoDate: string, format: string, locale: string): string {
  const numbers = splitIsoDate(isoDate);
  return format.replace(/\p{L}+/gu, (token) => {
    const unit = getUnitIndex(token);
    if (unit === 1 && token.length > 2) return formatMonthName(numbers[1], token.length > 3 ? 'long' : 'short', locale);
    const digits = String(numbers[unit]).padStart(token.length, '0');
    return unit === 0 ? digits.slice(-token.length) : digits;
  });
}

/** Returns every ISO date that `text` can represent. Without `format`, 03/04/2027 yields two dates. */
export function parsePossibleDates(text: string, locale: string, format?: string): string[] {
  const digits = text.match(/\d+/g) ?? [];
  const numbers = digits.map(Number);
  const namedMonth = parseMonth(text, locale);
  const [a = 0, b = 0, c = 0] = numbers;
  const expandYear = (year: number): number => (year < 100 ? 2000 + year : year);
  let candidates: [number, number, number][];
  if (namedMonth && digits.length >= 2) candidates = [a > 31 ? [a, namedMonth, b] : [expandYear(b), namedMonth, a]];
  else if (digits.length < 3) candidates = [];
  else if (a > 31) candidates = [[a, b, c]];
  else if (!format)
    candidates = [
      [expandYear(c), a, b],
      [expandYear(c), b, a],
    ];
  else {
    const units = format.match(/\p{L}+/gu)?.map(getUnitIndex) ?? [];
    const [year = 0, month = 0, day = 0] = ([0, 1, 2] as const).map((unit) => numbers[units.indexOf(unit)]);
    candidates = [[expandYear(year), month, day]];
  }
  return [...new Set(candidates.flatMap((candidate) => createIsoDate(...candidate) ?? []))];
}

/** Returns the 1-based month that `text` names in `locale` or in English. */
export function parseMonth(text: string, locale: string): number | undefined {
  const words: string[] = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  // Full names are checked first, because "mar" is also a weekday abbreviation in Spanish.
  const entry = getMonthNames(locale).find(([name]) => words.includes(name));
  return entry?.[1];
}

const monthNamesByLocale = new Map<string, [string, number][]>();

function getMonthNames(locale: string): [string, number][] {
  const names =
    monthNamesByLocale.get(locale) ??
    (['long', 'short'] as const).flatMap((length) =>
      [locale, 'en'].flatMap((language) =>
        Array.from({ length: 12 }, (_, index): [string, number] => [
          formatMonthName(index + 1, length, language).toLowerCase(),
          index + 1,
        ]),
      ),
    );
  monthNamesByLocale.set(locale, names);
  return names;
}

function formatMonthName(month: number, length: 'long' | 'short', locale: string): string {
  return new Date(2000, month - 1, 15).toLocaleDateString(locale, { month: length }).replace('.', '');
}

/** Returns 0 for a year token, 1 for a month and 2 for a day. `jj` is a French day, and `jjjj` a German year. */
function getUnitIndex(token: string): 0 | 1 | 2 {
  return /^(y+|a+|jjjj)$/i.test(token) ? 0 : /^m/i.test(token) ? 1 : 2;
}
