import * as fc from 'fast-check';

const escapeUnicode = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const encodeJson = (text: string) => JSON.stringify(text).slice(1, -1);

/** Encodings that apps and servers commonly apply to a value. */
export const ENCODINGS: Record<string, (secret: string) => string> = {
  plain: (secret) => secret,
  upperCase: (secret) => secret.toUpperCase(),
  uri: encodeURI,
  uriComponent: encodeURIComponent,
  uriComponentTwice: (secret) => encodeURIComponent(encodeURIComponent(secret)),
  form: (secret) => new URLSearchParams({ '': secret }).toString().slice(1),
  json: encodeJson,
  nestedJson: (secret) => encodeJson(encodeJson(encodeJson(secret))),
  jsonInUri: (secret) => encodeURIComponent(encodeJson(secret)),
  phpJson: (secret) =>
    encodeJson(secret)
      .replaceAll('/', '\\/')
      .replace(/[^ -~]/g, escapeUnicode),
  goJson: (secret) => encodeJson(secret).replace(/[&<>]/g, escapeUnicode),
  html: (secret) => secret.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
  base64: (secret) => Buffer.from(secret).toString('base64'),
  base64OfBasicLogin: (secret) => Buffer.from(`ada:${secret}`).toString('base64'),
  base64OfUri: (secret) => btoa(encodeURIComponent(secret)),
  base64urlOfJson: (secret) => Buffer.from(JSON.stringify({ pw: secret })).toString('base64url'),
};

const alphanumericArbitrary = fc.stringMatching(/^[a-z][0-9][A-Z][a-z][0-9]$/);
const separatorArbitrary = fc.constantFrom(
  '',
  '',
  '',
  ' ',
  '&',
  '/',
  '"',
  '\\',
  '+',
  '%',
  '<',
  '=',
  '?',
  '#',
  'é',
  '😀',
  '%41',
  '\\n',
);

/**
 * Generates secrets of 10 to about 250 characters: random character groups, separated by characters that `ENCODINGS`
 * escape.
 */
export const secretArbitrary = fc
  .tuple(
    alphanumericArbitrary,
    fc.array(fc.tuple(separatorArbitrary, alphanumericArbitrary), { minLength: 1, maxLength: 40, size: 'max' }),
  )
  .map((groups) => groups.flat(2).join(''));

function listSubstrings(characters: string[]) {
  return Array.from({ length: characters.length - 7 }, (_, index) => characters.slice(index, index + 8).join(''));
}

/** Returns, for each encoding, the first 8-character substring of `secret` that occurs in `text`. */
export function findLeaks(text: string, secret: string): string[] {
  return Object.entries(ENCODINGS).flatMap(([name, encodeSecret]) => {
    // Base64 does not encode each character independently, and the start and end also encode the user name or JSON
    // syntax.
    const substrings = name.includes('base64')
      ? listSubstrings([...encodeSecret(secret).slice(10, -6)])
      : listSubstrings([...secret]).map((substring) => encodeSecret(substring));
    const leak = substrings.find((substring) => text.includes(substring));
    return leak ? [`${name}: ${leak}`] : [];
  });
}
