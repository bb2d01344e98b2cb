// Parses the body of a request or a response, and compares it with the part that a scenario expects.
import { isMap } from './collections.ts';
import { textMatchSchema } from './schemas.ts';
import { formatSuggestion } from './suggest.ts';
import { truncateList } from './text.ts';
import { describeTextMatch, matchesText } from './text-match.ts';
import { createDecimal, describeValue } from './value-comparison.ts';

const MAX_KEY_COUNT = 12;
const MAX_DIFFERENCE_COUNT = 6;
const DECIMAL_PATTERN = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** The fields of form data. A field is a list only if it is repeated, or if the scenario expects a list. */
export class FormFields {
  readonly valuesByName: Record<string, string[]>;

  /** A file is represented by its name. */
  constructor(entries: Iterable<[string, string | { name: string }]>) {
    this.valuesByName = Object.create(null);
    for (const [name, value] of entries) {
      this.valuesByName[name] ??= [];
      // Browsers send each line break of a form as CRLF.
      this.valuesByName[name].push(typeof value === 'string' ? value.replaceAll('\r\n', '\n') : value.name);
    }
  }
}

/**
 * Parses `body` as JSON, or returns it unchanged. An unsafe integer, such as a long id, becomes a string to preserve
 * its digits.
 */
export function parseJsonBody(body: string): unknown {
  try {
    return JSON.parse(body, (_key, value, { source = '' }) =>
      /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? source : value,
    );
  } catch {
    return body;
  }
}

const isScalar = (value: unknown): boolean => typeof value !== 'object';
const formatItemCount = ({ length }: unknown[]): string => `a list of ${length} ${length === 1 ? 'item' : 'items'}`;

/** Omits the content of a list or a map, which can hold tokens that the scenario never asked about. */
function summarizeValue(value: unknown): string {
  return Array.isArray(value) ? formatItemCount(value) : isMap(value) ? 'a map' : describeValue(value);
}

/** Variables and form fields are always text, so a number or a boolean equals its text. */
function areScalarsEqual(actual: unknown, expected: unknown): boolean {
  if (!isScalar(actual) || !isScalar(expected)) return actual === expected;
  const [actualText, expectedText] = [String(actual), String(expected)];
  const isNumeric =
    (typeof actual === 'number' || typeof expected === 'number') &&
    DECIMAL_PATTERN.test(actualText) &&
    DECIMAL_PATTERN.test(expectedText);
  return isNumeric ? createDecimal(actualText).eq(expectedText) : actualText === expectedText;
}

function findMapDifferences(
  actual: Record<string, unknown>,
  expected: Record<string, unknown>,
  path: string,
): string[] {
  const isForm = actual instanceof FormFields;
  const actualEntries: Record<string, unknown> = isForm ? actual.valuesByName : actual;
  return Object.entries(expected).flatMap(([key, expectedValue]) => {
    if (Object.hasOwn(actualEntries, key)) {
      const value = actualEntries[key];
      const isSingleField = isForm && (value as string[]).length === 1 && !Array.isArray(expectedValue);
      return findDifferences(isSingleField ? (value as string[])[0] : value, expectedValue, `${path}.${key}`);
    }
    const keys = Object.keys(actualEntries);
    const keyList = keys.length > 0 ? `has ${truncateList(keys, MAX_KEY_COUNT).join(', ')}` : 'is empty';
    const explanation = formatSuggestion(key, keys) ?? `${path} ${keyList}`;
    return `${path}.${key}: expected ${summarizeValue(expectedValue)}, but it is missing (${explanation})`;
  });
}

function findDifferences(actual: unknown, expected: unknown, path: string): string[] {
  const textMatch = isMap(expected) && isScalar(actual) && textMatchSchema.safeParse(expected).data;
  if (textMatch ? matchesText(String(actual), textMatch) : areScalarsEqual(actual, expected)) return [];
  if (isMap(expected) && isMap(actual)) return findMapDifferences(actual, expected, path);
  if (Array.isArray(expected) && Array.isArray(actual) && actual.length === expected.length)
    return expected.flatMap((item, index) => findDifferences(actual[index], item, `${path}[${index}]`));
  const expectation = textMatch ? describeTextMatch(textMatch) : summarizeValue(expected);
  return [`${path}: expected ${expectation}, but it was ${summarizeValue(actual)}`];
}

/**
 * Describes how the body `actual`, which the messages call `name`, fails to contain `expected`: maps by subset, and
 * lists item by item. Returns an empty list if it contains it.
 */
export function listBodyDifferences(actual: unknown, expected: unknown, name: string): string[] {
  return truncateList(findDifferences(actual, expected, name), MAX_DIFFERENCE_COUNT);
}
