// Reads a displayed value as a number, and compares values as `equals` and table cells do.
import { createRequire } from 'node:module';
import type Big from 'big.js';
import { deferTruncation } from './deferred-truncation.ts';
import { normalizeForComparison, quoteText } from './text.ts';

/** An exact number. `unit` is its currency sign or unit, or an empty string. */
export interface Quantity {
  amount: Big;
  unit: string;
}

const MAX_QUANTITY_LENGTH = 200;
const SIGN = '[-+−–]';
/** Only a currency can precede the number, so "Order 12" stays text. `parseQuantity` verifies a three-letter code. */
const PREFIX_UNIT = String.raw`[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?|Rp|Rs\.?|RM|Fr\.`;
const SUFFIX_UNIT = String.raw`[\p{L}\p{Sc}%‰٪°/][\p{L}\p{M}\p{Sc}°/²³.]*`;
const QUANTITY_PATTERN = new RegExp(
  String.raw`^(?<sign>${SIGN})? ?(?<prefix>${PREFIX_UNIT})? ?(?<innerSign>${SIGN})?(?<digits>[\d.,٫][\d.,٫٬'’ ]*?)(?<suffix> ?${SUFFIX_UNIT})?$`,
  'u',
);
/** "1.5k" is not 1.5 of a unit, and it is too imprecise to be 1,500. */
const MAGNITUDE_SUFFIX_PATTERN = /^(?:[kKMB]| ?(?:bn|mn|[Mm]io\.?|Mrd\.?|thousand|[mb]illion|[万億亿].*))$/;
const ACCOUNTING_NEGATIVE_PATTERN = /^\((?=.*\p{Sc})(.*)\)$/u;

interface NumberSyntax {
  /** Captures the integer part and the fraction. */
  pattern: RegExp;
  /** The locale's digits, from zero to nine. */
  digits: string[];
}

const PLAIN_NUMBER_PATTERN = /^(0|[1-9]\d*)?(?:\.(\d+))?$/;
const syntaxByLocale = new Map<string, NumberSyntax>();
let BigConstructor: Big.BigConstructor | undefined;

/** Loads big.js on first use, so that scenarios without comparisons do not pay for it. */
export function createDecimal(value: string | number): Big {
  BigConstructor ??= (createRequire(import.meta.url)('big.js') as Big.BigConstructor)();
  return new BigConstructor(value);
}

function createNumberSyntax(locale: string): NumberSyntax {
  const numberFormat = new Intl.NumberFormat(locale);
  const parts = numberFormat.formatToParts(1234567.5);
  const getSeparator = (type: string): string =>
    RegExp.escape(normalizeForComparison(parts.find((part) => part.type === type)?.value ?? '') || ' ');
  // Keyboards have no typographic apostrophe, which Swiss numbers use.
  const group = /['’]/.test(numberFormat.format(1234567)) ? "['’]" : getSeparator('group');
  // Indian numbers have groups of two digits before the last group.
  const groupLength = parts.filter(({ type }) => type === 'integer')[1]?.value.length === 2 ? '2,3' : '3';
  const groupedDigits = String.raw`[1-9]\d{0,2}(?:${group}\d{${groupLength}})*${group}\d{3}`;
  return {
    pattern: new RegExp(String.raw`^(0|[1-9]\d*|${groupedDigits})?(?:${getSeparator('decimal')}(\d+))?$`),
    digits: Array.from({ length: 10 }, (_, digit) => numberFormat.format(digit)),
  };
}

/**
 * Reads `value` as one number in `locale`, with any currency sign or unit. Digits that are invalid in `locale` can
 * still be a plain decimal, as in JSON. Returns undefined for any other value, including one with a leading zero.
 */
export function parseQuantity(value: unknown, locale: string): Quantity | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? { amount: createDecimal(value), unit: '' } : undefined;
  if (typeof value !== 'string' || value.length > MAX_QUANTITY_LENGTH) return undefined;
  const syntax = syntaxByLocale.getOrInsertComputed(locale, createNumberSyntax);
  const text = normalizeForComparison(value)
    .replace(/[^\P{Nd}\d]/gu, (digit) => (syntax.digits.includes(digit) ? String(syntax.digits.indexOf(digit)) : digit))
    .replace(ACCOUNTING_NEGATIVE_PATTERN, '-$1');
  const { sign, prefix = '', innerSign, digits, suffix = '' } = QUANTITY_PATTERN.exec(text)?.groups ?? {};
  if (digits === undefined || (sign && innerSign) || MAGNITUDE_SUFFIX_PATTERN.test(suffix)) return undefined;
  if (/^[A-Z]{3}$/.test(prefix) && !isCurrencyCode(prefix, text)) return undefined;
  const match = syntax.pattern.exec(digits) ?? PLAIN_NUMBER_PATTERN.exec(digits);
  if (!match) return undefined;
  const [, integerPart = '0', fraction = '0'] = match;
  const minusSign = (sign ?? innerSign ?? '+') === '+' ? '' : '-';
  return {
    amount: createDecimal(`${minusSign}${integerPart.replace(/\D/g, '')}.${fraction}`),
    unit: prefix + suffix.trim(),
  };
}

let currencyCodes: Set<string> | undefined;

/** A code with a hyphen and an integer, such as "CAD-12", is an identifier. */
function isCurrencyCode(code: string, text: string): boolean {
  currencyCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return currencyCodes.has(code) && !/^[A-Z]{3}-\d+$/.test(text);
}

/** Formats the JSON value `value` for a failure message. It is truncated after redaction. */
export function describeValue(value: unknown): string {
  return typeof value === 'string'
    ? quoteText(deferTruncation(value, 200))
    : deferTruncation(JSON.stringify(value), 200);
}

/** Returns a hint for a `value` that has digits, but for which `parseQuantity` found no number in `locale`. */
export function formatNumberHint(value: unknown, locale: string | undefined): string | undefined {
  if (typeof value !== 'string' || !/\d/.test(value)) return undefined;
  if (/^0\d/.test(value)) return 'A leading zero makes a value text. "extract" can take the digits after it.';
  return `Numbers are read in the locale ${locale}, which "use: { locale }" sets. "extract" can take a number from a longer text.`;
}

/** A number without a unit is comparable with any unit. */
export function areUnitsCompatible(left: Quantity, right: Quantity): boolean {
  return left.unit === right.unit || left.unit === '' || right.unit === '';
}

/** Compares numerically if both values are numbers in `locale`, and otherwise compares their whole texts. */
export function areValuesEqual(
  actual: string | number | boolean,
  expected: string | number | boolean,
  locale: string,
): boolean {
  if (actual === expected) return true;
  const expectedQuantity = parseQuantity(expected, locale);
  const actualQuantity = expectedQuantity && parseQuantity(actual, locale);
  if (actualQuantity)
    return areUnitsCompatible(actualQuantity, expectedQuantity) && actualQuantity.amount.eq(expectedQuantity.amount);
  return normalizeForComparison(String(actual)) === normalizeForComparison(String(expected));
}

/** Returns a text that is the same for all values that `areValuesEqual` accepts as equal, and for few others. */
export function getEqualityKey(value: string | number, locale: string): string {
  return parseQuantity(value, locale)?.amount.toString() ?? normalizeForComparison(String(value));
}
