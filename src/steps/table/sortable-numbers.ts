// Reads the cells of a column as numbers on one scale.
import { quoteText } from '../../shared/text.ts';
import { parseQuantity } from '../../shared/value-comparison.ts';

const MAGNITUDES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, B: 1e9, bn: 1e9 };
const MAGNITUDE_PATTERN = /(?<=\d)(?:k|K|M|B|bn)$/;
/** The factors of the units that can be converted into each other. */
const UNIT_SCALES: Record<string, number>[] = [
  { b: 1, byte: 1, kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30, tib: 2 ** 40 },
  {
    ms: 0.001,
    s: 1,
    sec: 1,
    second: 1,
    m: 60,
    min: 60,
    minute: 60,
    h: 3600,
    hr: 3600,
    hour: 3600,
    d: 86_400,
    day: 86_400,
    week: 604_800,
    month: 2_629_746,
    year: 31_556_952,
  },
  { mg: 1, g: 1e3, kg: 1e6, t: 1e9 },
  { mm: 1, cm: 10, m: 1e3, km: 1e6 },
  { ml: 1, cl: 10, l: 1e3 },
];
/** A fixed-point integer keeps the order of long ids, which a float would round to one value. */
const FIXED_POINT_FACTOR = 1e18;
const AMOUNT_PATTERN = /^\P{L}*(?:\p{Sc}\P{L}*\d|\d\P{L}*[\p{Sc}%]|\d,\d)\P{L}*$/u;

/** Removes the plural ending, so that "1 item" and "2 items" have one unit. */
function normalizeUnit(unit: string): string {
  return unit.toLowerCase().replace(/(?<=\p{L}{2})s$/u, '');
}

export function getUnitSeconds(unit: string): number | undefined {
  return UNIT_SCALES[1]?.[normalizeUnit(unit)];
}

/** Converts a duration of several units, such as "1h 30m", to seconds. Returns any other `text` unchanged. */
function sumDuration(text: string): string {
  if (!/^(?:\d{1,9} ?[a-z]+,? ?){2,4}$/i.test(text)) return text;
  const seconds = text
    .matchAll(/(\d+) ?([a-z]+)/gi)
    .reduce((sum, [, count, unit = '']) => sum + Number(count) * (getUnitSeconds(unit) ?? Number.NaN), 0);
  return Number.isInteger(seconds) ? `${seconds} s` : text;
}

/**
 * Returns the number in each of `texts`, or undefined for other text. Returns a reason instead if the numbers have no
 * common scale. Uses the first of `locales` in which the most texts are numbers.
 */
export function readSortableNumbers(texts: string[], locales: string[]): (bigint | undefined)[] | string {
  // Beside "2 KB", the "B" of "900B" is a unit.
  const hasByteUnits = texts.some((text) => /\d ?[KMGT]i?B$/i.test(text));
  const readQuantities = (locale: string) =>
    texts.map(sumDuration).map((text) => {
      const magnitude = MAGNITUDE_PATTERN.exec(text)?.[0] ?? '';
      const quantity = parseQuantity(text.slice(0, text.length - magnitude.length), locale);
      if (!quantity || !magnitude) return quantity;
      return hasByteUnits
        ? { ...quantity, unit: magnitude }
        : { ...quantity, amount: quantity.amount.times(MAGNITUDES[magnitude] ?? 1) };
    });
  const countDefined = (items: unknown[]): number => items.filter(Boolean).length;
  const valueCount = countDefined(texts);
  let quantities: ReturnType<typeof readQuantities> = [];
  for (const locale of locales) {
    const candidates = countDefined(quantities) < valueCount ? readQuantities(locale) : [];
    if (countDefined(candidates) > countDefined(quantities)) quantities = candidates;
  }
  const unreadAmounts = texts.filter((text, index) => !quantities[index] && AMOUNT_PATTERN.test(text));
  if ((countDefined(quantities) + unreadAmounts.length) * 2 < valueCount) return [];
  if (unreadAmounts[0]) return `${quoteText(unreadAmounts[0])} is not a number in the locale ${locales[0]}`;
  const units = [...new Set(quantities.flatMap((quantity) => normalizeUnit(quantity?.unit ?? '') || []))];
  const scale = units.length > 1 ? UNIT_SCALES.find((factors) => units.every((unit) => unit in factors)) : {};
  if (!scale) {
    // Texts such as "12A" and "12B" are labels.
    const isLabelColumn = texts.every((text) => /^\d*\p{L}*$/u.test(text));
    return isLabelColumn ? [] : `its values have the different units ${units.slice(0, 5).map(quoteText).join(', ')}`;
  }
  return quantities.map(
    (quantity) =>
      quantity &&
      BigInt(
        quantity.amount
          .times(scale[normalizeUnit(quantity.unit)] ?? 1)
          .times(FIXED_POINT_FACTOR)
          .toFixed(0),
      ),
  );
}
