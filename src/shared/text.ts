/**
 * Collapses whitespace, and removes invisible format characters such as bidi marks. Joiners and emoji tags are kept,
 * because they change how the adjacent characters are drawn.
 */
export function normalizeWhitespace(text: string): string {
  return text
    .replace(/[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize();
}

/** Removes every character that has no glyph of its own, including joiners and variation selectors. */
export function removeIgnorableCharacters(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, '');
}

export function normalizeForComparison(text: string): string {
  return normalizeWhitespace(removeIgnorableCharacters(text));
}

/** True if two field values differ only in invisible characters and kinds of space. The number of spaces counts. */
export function isSameValue(leftValue: string, rightValue: string): boolean {
  const normalizeValue = (value: string): string =>
    removeIgnorableCharacters(value)
      .replace(/\p{Zs}/gu, ' ')
      .normalize();
  return normalizeValue(leftValue) === normalizeValue(rightValue);
}

/** Splits `text` into lowercase words, which consist of Unicode letters, combining marks and digits. */
export function splitWords(text: string): string[] {
  return (
    text
      .normalize()
      .toLowerCase()
      .replace(/['’]|\ufe0f/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Removes case, whitespace and punctuation differences from `text`. Returns an empty string for a name such as "×". */
export function normalizeName(text: string): string {
  // A separator between digits is preserved, so that "1.5" does not match "15".
  return splitWords(removeIgnorableCharacters(text).replace(/(?<=\d)[^\p{L}\p{N}]+(?=\d)/gu, 'ǀ')).join('');
}

export function isSameName(leftName: string, rightName: string): boolean {
  const normalizedLeft = normalizeName(leftName);
  return normalizedLeft === ''
    ? normalizeForComparison(leftName) === normalizeForComparison(rightName)
    : normalizedLeft === normalizeName(rightName);
}

export function convertToKebabCase(text: string): string {
  return splitWords(text).join('-') || normalizeWhitespace(text);
}

export function truncateText(text: string, maxLength = 80): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 1).toWellFormed()}…` : text;
}

export function quoteText(text: string): string {
  return JSON.stringify(text);
}

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Escapes `pattern` for a RegExp, and converts each `*` to `.*`. */
export function convertWildcardToRegExpSource(pattern: string): string {
  return pattern.split('*').map(RegExp.escape).join('.*');
}

/** True if `pattern` matches all of `text`, ignoring case. */
export function matchesWildcard(pattern: string, text: string): boolean {
  return new RegExp(`^${convertWildcardToRegExpSource(pattern)}$`, 'is').test(text);
}

/** True for a DOM `id` that a framework probably generates on each page load, such as ":r1:", "mui-17" or "xkqzjw". */
export function isGeneratedId(id: string): boolean {
  return /\d|^[:«_]|[:«»]\w|[^aeiouy\W_]{5}/.test(id);
}

/** Returns the first `maxCount` items of `texts`, followed by the number of omitted items, if any. */
export function truncateList(texts: string[], maxCount: number): string[] {
  return texts.length > maxCount ? [...texts.slice(0, maxCount), `… and ${texts.length - maxCount} more`] : texts;
}
