// The matcher for every expected text: in checks, signals and scopes.
import { deferTruncation } from './deferred-truncation.ts';
import { normalizeForComparison, normalizeWhitespace, quoteText } from './text.ts';

/**
 * A string matches whole words and numbers, and `contains` any substring; both ignore case. `preservesDigitRuns` is
 * internal: see `widenForAbsence`.
 */
export type TextMatch =
  string | { contains: string; preservesDigitRuns?: boolean } | { regex: string } | { exact: string };

/** Marks an element's edge in a searched text: a boundary that has no width. It is a Unicode noncharacter. */
export const ELEMENT_EDGE = '\ufdd2';

const UNSPACED_SCRIPTS = [
  'Han',
  'Hiragana',
  'Katakana',
  'Bopomofo',
  'Thai',
  'Lao',
  'Khmer',
  'Myanmar',
  'Tibetan',
  'Yi',
];
const UNSPACED_CHARACTERS = UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join('');
/** Hangul forms its own words, because particles and counters attach to Latin words and digits. ー lengthens kana. */
const WORD_CHARACTER = String.raw`[[\p{L}\p{N}]--[${UNSPACED_CHARACTERS}\p{sc=Hangul}ーｰ]]`;
/** An apostrophe separates words ("Kim's", "l'ordre"), but "can't" is not an occurrence of "can". */
const WORD = String.raw`${WORD_CHARACTER}[${WORD_CHARACTER}\p{M}]*(?:['’]t(?!\p{L}))?|\p{sc=Hangul}+|\P{M}\p{M}+`;
/** After a word or a quantity, a dash is a hyphen or a range: "A-3", "2-3", "5%-9%". */
const MINUS_SIGN = String.raw`(?<![${WORD_CHARACTER}%\)\]]|\d\p{Sc})[\-−–]\p{Sc}?`;
const LEADING_DECIMAL_POINT = String.raw`(?<![\p{L}\p{N}.])\.`;
/** "1 234 567", but not the end of a date or a part of a phone number. The bounded repetition keeps it linear. */
const SPACE_GROUPED_DIGITS = String.raw`(?<!\d[\-\/:])[1-9]\d{0,2}(?: \d{3}){1,6}(?! ?\d)`;
const NUMBER = String.raw`(?:${MINUS_SIGN})?(?:${LEADING_DECIMAL_POINT})?(?:${SPACE_GROUPED_DIGITS}|\p{Nd}+)(?:[.,'’٫٬]\p{Nd}+)*`;

const DIGIT_RUN_PATTERNS = [/\p{Nd}+/gu];

let wordAndNumberPatterns: RegExp[] | undefined;

/** Compiled on first use, because the injected script loads in every frame and these character classes are large. */
function getWordAndNumberPatterns(): RegExp[] {
  wordAndNumberPatterns ??= [WORD, NUMBER].map((source) => new RegExp(source, 'gv'));
  return wordAndNumberPatterns;
}

/** True if `text`, which may contain `ELEMENT_EDGE` markers, satisfies `match`. */
export function matchesText(text: string, match: TextMatch): boolean {
  if (typeof match === 'string') return includesWholeTokens(text, match, getWordAndNumberPatterns());
  if ('contains' in match)
    return includesWholeTokens(text, match.contains, match.preservesDigitRuns ? DIGIT_RUN_PATTERNS : []);
  const actualText = normalizeForComparison(removeElementEdges(text));
  return 'regex' in match
    ? new RegExp(match.regex).test(actualText)
    : actualText === normalizeForComparison(match.exact);
}

/**
 * Returns the match that an absence check uses for `match`. It also finds a part of a word ("error" in "errors") and
 * of a formatted number ("$10" in "$10.00"), but "Order 12" is still no occurrence of "Order 1".
 */
export function widenForAbsence(match: TextMatch): TextMatch {
  return typeof match === 'string' ? { contains: match, preservesDigitRuns: true } : match;
}

/** Returns the text that every occurrence of `match` contains, or undefined for a regular expression. */
export function getLiteralText(match: TextMatch): string | undefined {
  if (typeof match === 'string') return match;
  return 'regex' in match ? undefined : 'exact' in match ? match.exact : match.contains;
}

/** True if `match` can match a part of a text wherever it occurs. `exact` and `regex` depend on the text's ends. */
export function isSubstringMatch(match: TextMatch): boolean {
  return typeof match === 'string' || 'contains' in match;
}

export function describeTextMatch(match: TextMatch): string {
  if (typeof match === 'string') return quoteText(match);
  if ('contains' in match) return `the substring ${quoteText(match.contains)}`;
  return 'regex' in match ? `/${match.regex}/` : `exactly ${quoteText(match.exact)}`;
}

/** Returns the first of `texts` in which `match` occurs only inside a longer word or number, formatted as a hint. */
export function formatPartialMatchHint(texts: string[], match: TextMatch | undefined): string | undefined {
  if (typeof match !== 'string') return undefined;
  const partialText = texts.find((text) => matchesText(text, { contains: match }) && !matchesText(text, match));
  if (partialText === undefined) return undefined;
  return formatSubstringHint(match, quoteText(deferTruncation(formatSearchableText(partialText), 200)));
}

export function formatSubstringHint(expectedText: string, location: string): string {
  const quotedText = quoteText(expectedText);
  return `${quotedText} occurs only inside a longer word or number, in ${location}. To match a substring, write { contains: ${quotedText} }.`;
}

/** An event's text. Markers in `text` would hide a secret from redaction, so element edges are stored as offsets. */
export interface TextWithEdges {
  text: string;
  edgeOffsets?: number[];
}

/** Normalizes `markedText`, and marks it for truncation to `maxLength`. */
export function extractElementEdges(markedText: string, maxLength: number): TextWithEdges {
  const segments = splitIntoSegments(markedText, normalizeWhitespace);
  let offset = 0;
  const edgeOffsets = segments
    .slice(0, -1)
    .map((segment) => (offset += segment.length))
    .filter((edgeOffset) => edgeOffset < maxLength);
  return { text: deferTruncation(segments.join(''), maxLength), ...(edgeOffsets.length > 0 && { edgeOffsets }) };
}

export function insertElementEdges({ text, edgeOffsets = [] }: TextWithEdges): string {
  return [0, ...edgeOffsets].map((offset, index) => text.slice(offset, edgeOffsets[index])).join(ELEMENT_EDGE);
}

/** Converts a `text` with `ELEMENT_EDGE` markers to the form in which a user would write it. */
export function formatSearchableText(text: string): string {
  return normalizeWhitespace(removeElementEdges(text));
}

export function removeElementEdges(text: string): string {
  return text.replaceAll(ELEMENT_EDGE, '');
}

/** Removes the differences that a substring match ignores. */
export function foldText(text: string): string {
  // The lowercase form of Σ depends on its position in the word.
  return normalizeForComparison(text).toLowerCase().replaceAll('ς', 'σ');
}

/**
 * Normalizes `text`, and splits it at element edges, line breaks and tabs, none of which a token spans. `normalizeText`
 * must collapse whitespace.
 */
function splitIntoSegments(text: string, normalizeText: (text: string) => string): string[] {
  return normalizeText(text.replace(/[\n\r\t]/g, `${ELEMENT_EDGE} `))
    .replace(/[ \ufdd2]{2,}/g, (separators) => (separators.includes(' ') ? `${ELEMENT_EDGE} ` : ELEMENT_EDGE))
    .replace(/^\ufdd2 ?|\ufdd2 ?$/g, '')
    .split(ELEMENT_EDGE);
}

/** True if `expectedText` occurs in `text` with neither end inside a token that one of `tokenPatterns` matches. */
function includesWholeTokens(text: string, expectedText: string, tokenPatterns: RegExp[]): boolean {
  const segments = splitIntoSegments(text, foldText);
  const [foldedText, searchText] = [segments.join(''), foldText(expectedText)];
  // `searchText` is empty if `expectedText` is invisible. It would otherwise match every text.
  if (searchText === '') return foldedText === '';
  let startIndex = foldedText.indexOf(searchText);
  if (startIndex < 0) return false;
  const interiorFlags = flagTokenInteriors(segments, foldedText.length, tokenPatterns);
  // "-5" is a negative number, so its dash must be a sign in `text` too, and not the hyphen of "2-5".
  const isSigned = tokenPatterns === wordAndNumberPatterns && /^[-−–]\p{Sc}?\d/u.test(searchText);
  for (; startIndex >= 0; startIndex = foldedText.indexOf(searchText, startIndex + 1))
    if (
      !interiorFlags[startIndex] &&
      !interiorFlags[startIndex + searchText.length] &&
      (!isSigned || interiorFlags[startIndex + 1])
    )
      return true;
  return false;
}

/** Returns a flag for each offset in the joined `segments`, which is 1 if the offset is inside a token. */
function flagTokenInteriors(segments: string[], textLength: number, tokenPatterns: RegExp[]): Uint8Array {
  const interiorFlags = new Uint8Array(textLength);
  let segmentOffset = 0;
  for (const segment of segments) {
    for (const { 0: token, index } of tokenPatterns.flatMap((pattern) => [...segment.matchAll(pattern)]))
      interiorFlags.fill(1, segmentOffset + index + 1, segmentOffset + index + token.length);
    segmentOffset += segment.length;
  }
  return interiorFlags;
}
