// Functions that remove data, such as numbers, dates and typed values, from an element's name.
import { SECRET_MASK } from '../../shared/secrets.ts';
import { normalizeName, normalizeWhitespace } from '../../shared/text.ts';
import { DATA_PLACEHOLDER } from '../snapshot-node.ts';

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?';
const WEEKDAY = '(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?\\b';
const DATE_PATTERN = new RegExp(
  [
    `\\b${WEEKDAY}(?:${DAY}\\.? (?:of )?${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?`,
    `\\b${MONTH} \\d{4}`,
    '\\b\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]+Z?)?',
    '\\b\\d{1,4}([./])\\d{1,2}\\1\\d{2,4}',
    '\\b\\d{1,2}(?::\\d\\d){1,2}(?: ?[ap]m\\b)?',
    '\\b(?:\\d+|an?|a few) ?(?:s|sec|second|m|min|minute|h|hr|hour|d|day|week|month|year)s? ago\\b',
    '\\bjust now\\b',
  ].join('|'),
  'gi',
);
export const UUID_PATTERN = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const EMAIL_PATTERN = /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g;
const REFERENCE_NUMBER_PATTERN = /\b[A-Z]{1,5}-?\d{3,}[\w-]*|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}\b/g;
// Does not match the digits in "2FA" or "S3", but matches the badge count in "Inbox3".
const NUMBER_PATTERN =
  /(?:(?<![\p{LC}\d])|(?<=\p{Ll}{3}))[#\p{Sc}]?\d+(?:[.,/-]\d+)*(?:[+%smhd]| ?\p{Sc}| ?(?:[kKMG]i?B?|[bB]ytes?)\b)?(?![\p{LC}\d])/gu;
// Calendar words are treated like numbers: they are data unless they distinguish two sibling names.
const CALENDAR_WORD_PATTERN =
  /\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|(?<=. )May|June|July|August|September|October|November|December|yesterday|today|tomorrow)\b/g;
const MAX_NAME_LENGTH = 300;

function normalizeSeparators(text: string): string {
  const normalizedText = normalizeWhitespace(text.replace(/\([\s,:/–-]*\)|\[\s*\]/g, ' '))
    .replace(/\*(?:[\s,]*\*)+/g, DATA_PLACEHOLDER)
    .replace(/^[\s,:;·|/–—-]+|[\s,:;·|/–—-]+$/g, '');
  return normalizeName(normalizedText) === '' ? DATA_PLACEHOLDER : normalizedText;
}

function stripPattern(name: string, pattern: RegExp | string, replacement: string): string {
  const strippedName = name.replaceAll(pattern, replacement);
  return strippedName === name ? name : normalizeSeparators(strippedName);
}

export function stripNumbers(name: string): string {
  return stripPattern(stripPattern(name, NUMBER_PATTERN, ' '), CALENDAR_WORD_PATTERN, ' ');
}

/** Removes dates, times, email addresses, generated IDs, secrets and matches of `masks` from `name`. */
export function stripDataPatterns(name: string, masks: RegExp[] = []): string {
  const maskedName = [...masks, SECRET_MASK, UUID_PATTERN, EMAIL_PATTERN, REFERENCE_NUMBER_PATTERN].reduce<string>(
    (text, pattern) => stripPattern(text, pattern, DATA_PLACEHOLDER),
    normalizeWhitespace(name).slice(0, MAX_NAME_LENGTH),
  );
  return stripPattern(maskedName, DATE_PATTERN, ' ');
}

// Only cased letters and digits are word characters, because most caseless writing systems do not delimit words with
// spaces.
const isSameWord = (leftCharacter = '', rightCharacter = ''): boolean =>
  /^[\p{LC}\d]{2}$/u.test(leftCharacter + rightCharacter);

function stripValue(name: string, value: string): string {
  if (!name.includes(value)) return name;
  const strippedName = name.replaceAll(value, (match, offset: number) =>
    isSameWord(name[offset - 1], value[0]) || isSameWord(value.at(-1), name[offset + value.length])
      ? match
      : DATA_PLACEHOLDER,
  );
  return strippedName === name ? name : normalizeSeparators(strippedName);
}

/**
 * Replaces whole-word occurrences of `values` in `name` with the data placeholder. `stripNumbers` handles values with
 * no letters.
 */
export function stripValues(name: string, values: Iterable<string>): string {
  return [...values]
    .filter((value) => value.length > 1 && name.includes(value) && /\p{L}/u.test(value))
    .sort((leftValue, rightValue) => rightValue.length - leftValue.length)
    .reduce(stripValue, name);
}
