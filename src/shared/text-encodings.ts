import { unescape as decodePercentEscape } from 'node:querystring';

const MAX_DECODING_DEPTH = 6;
const UTF8_CONTINUATION = '%[89ab][\\da-f]';
/** Matches one JSON, JavaScript, URL or HTML escape sequence, or one invisible character. */
const ESCAPE_PATTERN = new RegExp(
  [
    '[\\u00ad\\u200b-\\u200f\\u2060\\ufeff]',
    '\\\\(?:u[\\da-f]{4}|x[\\da-f]{2})',
    `\\\\["'\\\\/bfnrt]`,
    '%[0-7][\\da-f]',
    `%[cd][\\da-f]${UTF8_CONTINUATION}`,
    `%e[\\da-f](?:${UTF8_CONTINUATION}){2}`,
    `%f[0-4](?:${UTF8_CONTINUATION}){3}`,
    '&(?:#\\d{1,6}|#x[\\da-f]{1,5}|amp|apos|gt|lt|quot);',
  ].join('|'),
  'gi',
);
const CONTROL_CHARACTERS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
const HTML_ENTITIES: Record<string, string> = { amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' };

export interface DecodedText {
  text: string;
  /** Maps an index in `text`, or its length, to the index in the undecoded input. */
  getSourceIndex(index: number): number;
}

function decodeEscape(sequence: string): string {
  if (sequence.length === 1) return '';
  if (sequence.startsWith('%')) return decodePercentEscape(sequence);
  if (sequence.startsWith('&')) {
    const name = sequence.slice(1, -1).toLowerCase();
    return HTML_ENTITIES[name] ?? String.fromCodePoint(Number(name.replace('#', '0')));
  }
  const body = sequence.slice(1);
  return body.length > 1 ? String.fromCharCode(Number(`0x${body.slice(1)}`)) : (CONTROL_CHARACTERS[body] ?? body);
}

/** Replaces each match of the global `pattern` in `source`, and preserves the index mapping. */
export function replaceWithIndexMapping(
  source: DecodedText,
  pattern: RegExp,
  getReplacement: (match: string) => string,
): DecodedText {
  const sourceIndexes: number[] = [];
  let copiedEnd = 0;
  const copyIndexesUntil = (end: number): void => {
    while (copiedEnd < end) sourceIndexes.push(copiedEnd++);
  };
  const text = source.text.replace(pattern, (match: string, index: number) => {
    const replacement = getReplacement(match);
    copyIndexesUntil(index);
    sourceIndexes.push(...Array<number>(replacement.length).fill(index));
    copiedEnd = index + match.length;
    return replacement;
  });
  if (copiedEnd === 0) return source;
  const getSourceIndex = (index: number): number =>
    source.getSourceIndex(sourceIndexes[index] ?? copiedEnd + index - sourceIndexes.length);
  return { text, getSourceIndex };
}

/** Returns `text`, followed by the result of decoding each nested level of JSON, URL and HTML escapes. */
export function listDecodings(text: string): DecodedText[] {
  let currentDecoding: DecodedText = { text, getSourceIndex: (index) => index };
  const decodings = [currentDecoding];
  while (decodings.length <= MAX_DECODING_DEPTH) {
    const nextDecoding = replaceWithIndexMapping(currentDecoding, ESCAPE_PATTERN, decodeEscape);
    if (nextDecoding === currentDecoding) break;
    decodings.push(nextDecoding);
    currentDecoding = nextDecoding;
  }
  return decodings;
}

/**
 * Returns the base64 and base64url substrings that depend only on `text`, for each byte alignment within a longer
 * input.
 */
export function listBase64Forms(text: string): string[] {
  // `btoa` encodes Latin-1.
  const byteStrings = [Buffer.from(text), Buffer.from(text, 'latin1')];
  return byteStrings.flatMap((bytes) =>
    [0, 1, 2].flatMap((offset) => {
      const paddedBytes = Buffer.concat([Buffer.alloc(offset), bytes]);
      const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((paddedBytes.length * 4) / 3)];
      return [paddedBytes.toString('base64').slice(start, end), paddedBytes.toString('base64url').slice(start, end)];
    }),
  );
}
