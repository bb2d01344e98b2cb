import { normalizeWhitespace } from './text.ts';
import { type DecodedText, listBase64Forms, listDecodings, replaceWithIndexMapping } from './text-encodings.ts';

/** The minimum length of a secret's substring that is redacted, for apps that truncate or split a secret. */
const FRAGMENT_LENGTH = 8;
/** The minimum length of a secret's encoded or decoded form. A shorter form would match unrelated text. */
const MIN_DERIVED_FORM_LENGTH = 4;
/**
 * A shorter fragment that consists of words is ignored as a false positive, such as "Password" for the secret
 * `Password123`.
 */
const MIN_WORD_FRAGMENT_LENGTH = 16;
const WORD_PATTERN = /^(?:\p{Lu}+|\p{Lu}?\p{Ll}+|\p{Lu}?\p{Ll}{3,}(?:\p{Lu}\p{Ll}{2,})+)$/u;
const MAX_WORD_LENGTH = 30;
/** Includes `+`, which is the form encoding of a space. */
const SPACES_PATTERN = /[\s+]+/g;
/** Fragments are compared with and without spaces, because an app may display a secret in character groups. */
const SPACE_REPLACEMENTS = [' ', ''];

/** A half-open range: `start` is inclusive and `end` is exclusive. */
export type TextRange = [start: number, end: number];

/**
 * Lowercases `text` and preserves its length, which `toLowerCase` changes for "İ". Letters with the same uppercase form
 * map to one letter.
 */
function foldCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ').replaceAll('\u00b5', '\u03bc');
}

function isWordSequence(text: string): boolean {
  return text.split(/[\s_.:/@'-]+/).every((word) => word === '' || WORD_PATTERN.test(word));
}

function isNaturalLanguageFragment(text: string, [start, end]: TextRange): boolean {
  const wordPrefix = /[\p{L}\p{N}]*$/u.exec(text.slice(Math.max(0, start - MAX_WORD_LENGTH), start));
  const wordSuffix = /^[\p{L}\p{N}]*/u.exec(text.slice(end, end + MAX_WORD_LENGTH));
  const fragment = text.slice(start, end);
  return (
    fragment.length < MIN_WORD_FRAGMENT_LENGTH &&
    [fragment, `${wordPrefix}${fragment}${wordSuffix}`].some(isWordSequence)
  );
}

/** Finds secrets in text, in any letter case and under any nesting of JSON, URL and HTML escapes, or in base64. */
export class SecretMatcher {
  private readonly pattern: RegExp;
  private readonly fragments = new Set<string>();

  /** `values` must have at least one item, and no blank item. */
  constructor(values: Iterable<string>) {
    const secretForms = new Set<string>();
    for (const value of values) {
      const derivedForms = [
        ...listDecodings(value).map(({ text }) => text),
        value.toWellFormed(),
        ...[value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())].flatMap(
          listBase64Forms,
        ),
      ].filter((secretForm) => secretForm.trim().length >= MIN_DERIVED_FORM_LENGTH);
      for (const secretForm of [value, normalizeWhitespace(value) || value, ...derivedForms])
        secretForms.add(foldCase(secretForm.trim()));
    }
    const formsByLength = [...secretForms].sort((left, right) => right.length - left.length);
    this.pattern = new RegExp(
      formsByLength.map((secretForm) => secretForm.split(/\s+/).map(RegExp.escape).join('[\\s+]*')).join('|'),
      'g',
    );
    const spacedForms = [...secretForms].flatMap((secretForm) =>
      SPACE_REPLACEMENTS.map((replacement) => secretForm.replace(SPACES_PATTERN, replacement)),
    );
    for (const secretForm of new Set(spacedForms)) {
      for (let end = FRAGMENT_LENGTH; end <= secretForm.length; end++) {
        this.fragments.add(secretForm.slice(end - FRAGMENT_LENGTH, end));
      }
    }
  }

  hasCompleteSecret(text: string): boolean {
    return listDecodings(text).some((decoding) => foldCase(decoding.text).search(this.pattern) >= 0);
  }

  /** Returns the ranges of complete secrets and of fragments in `text`. Ranges may overlap. */
  findRanges(text: string): TextRange[] {
    return listDecodings(text).flatMap((decoding) => {
      const foldedText = foldCase(decoding.text);
      const completeRanges = [...foldedText.matchAll(this.pattern)].map(
        ({ 0: match, index }): TextRange => [index, index + match.length],
      );
      const fragmentRanges = SPACE_REPLACEMENTS.flatMap((replacement) =>
        this.findFragments(foldedText, replacement),
      ).filter(
        (range) => !isNaturalLanguageFragment(decoding.text, range) || this.isTruncatedWithinWord(foldedText, range[1]),
      );
      return [...completeRanges, ...fragmentRanges].map((range) => range.map(decoding.getSourceIndex) as TextRange);
    });
  }

  private findFragments(foldedText: string, spaceReplacement: string): TextRange[] {
    if (foldedText.length < FRAGMENT_LENGTH) return [];
    const foldedDecoding: DecodedText = { text: foldedText, getSourceIndex: (index) => index };
    const { text: normalized, getSourceIndex } = replaceWithIndexMapping(
      foldedDecoding,
      SPACES_PATTERN,
      () => spaceReplacement,
    );
    const mergedRanges: TextRange[] = [];
    for (let end = FRAGMENT_LENGTH; end <= normalized.length; end++) {
      const start = end - FRAGMENT_LENGTH;
      if (!this.fragments.has(normalized.slice(start, end))) continue;
      const previousRange = mergedRanges.at(-1);
      if (previousRange && start <= previousRange[1]) previousRange[1] = end;
      else mergedRanges.push([start, end]);
    }
    return mergedRanges
      .map(
        ([start, end]): TextRange => [
          start + Number(normalized[start] === ' '),
          end - Number(normalized[end - 1] === ' '),
        ],
      )
      .map(([start, end]): TextRange => [getSourceIndex(start), getSourceIndex(end - 1) + 1]);
  }

  /**
   * True if `foldedText` has an ellipsis at index `end` and the secret continues with a letter. False for the label
   * "Password…".
   */
  private isTruncatedWithinWord(foldedText: string, end: number): boolean {
    if (!foldedText.startsWith('…', end) && !foldedText.startsWith('...', end)) return false;
    const suffix = foldedText.slice(0, end).slice(1 - FRAGMENT_LENGTH);
    return [...'abcdefghijklmnopqrstuvwxyz'].some((letter) => this.fragments.has(suffix + letter));
  }
}
