import { normalizeWhitespace } from './text.ts';

const UNFORMATTED_NUMBER_PATTERN = /^[-+]?(\d+([.,]\d+)?|\.\d+)$/;
/** One pattern per decimal separator: digits with optional grouping separators, and an optional fraction. */
const NUMBER_FORMAT_PATTERNS = [
  /^(\d{1,3}(?:[,' ]\d{2,3})*[,' ]\d{3}|\d*)(?:\.(\d*))?$/,
  /^(\d{1,3}(?:[.' ]\d{3})+|\d*)(?:,(\d*))?$/,
];

/**
 * True if `displayedValue` contains the letters and digits of `typedValue` in order or, for a number, has the same
 * value. Input masks and formatting are accepted. A truncated value, or one that reverted to `previousValue`, is not.
 */
export function isTypedValueRetained(typedValue: string, displayedValue: string, previousValue = ''): boolean {
  if (displayedValue === typedValue) return true;
  const [expectedCharacters, actualCharacters] = [
    extractAlphanumerics(typedValue),
    extractAlphanumerics(displayedValue),
  ];
  if (expectedCharacters.length === 0)
    return (
      actualCharacters.length === 0 &&
      (typedValue.trim() === '' || normalizeWhitespace(displayedValue) === normalizeWhitespace(typedValue))
    );
  const displayedNumbers = UNFORMATTED_NUMBER_PATTERN.test(typedValue.trim())
    ? parseNumberCandidates(displayedValue)
    : [];
  const isPhoneLike = /^\+?\d{7,}$/.test(typedValue) && expectedCharacters.join('') === actualCharacters.join('');
  if (displayedNumbers.length > 0 && !isPhoneLike)
    return parseNumberCandidates(typedValue).some((value) => displayedNumbers.includes(value));
  // An unchanged value is accepted only if it differs from `typedValue` by an input mask's prefix, such as a country
  // code.
  const isEquivalent = /\p{L}/u.test(typedValue)
    ? actualCharacters.join('') === expectedCharacters.join('')
    : actualCharacters.join('').endsWith(expectedCharacters.join(''));
  if (displayedValue === previousValue && !isEquivalent) return false;
  let matchedCount = 0;
  for (const character of actualCharacters) if (character === expectedCharacters[matchedCount]) matchedCount++;
  return matchedCount === expectedCharacters.length;
}

/**
 * True if `displayedValue` equals `typedValue`, apart from the browser's own sanitization for `inputType`: it removes
 * line breaks, trims a URL and each email address, and may convert the domain of an address to Punycode.
 */
export function isTypedValueVerbatim(typedValue: string, displayedValue: string, inputType: string): boolean {
  const sanitizeAddress = (address: string): string =>
    address.trim().replace(/(?<=@)[^@]*\P{ASCII}[^@]*$/u, (domain) => URL.parse(`http://${domain}`)?.host ?? domain);
  const sanitizeValue = (value: string): string =>
    inputType === 'email' ? value.split(',').map(sanitizeAddress).join() : inputType === 'url' ? value.trim() : value;
  return sanitizeValue(typedValue.replace(/[\r\n]/g, '')) === sanitizeValue(displayedValue);
}

/**
 * False if `displayedValue` has fewer lines than `typedValue`. Lines without letters or digits do not count, because an
 * editor may convert them to markup, such as `---` to a rule.
 */
export function areLinesRetained(typedValue: string, displayedValue: string): boolean {
  const countLines = (text: string): number =>
    text.split(/[\r\n]/).filter((line) => extractAlphanumerics(line).length > 0).length;
  return countLines(displayedValue) >= countLines(typedValue);
}

function extractAlphanumerics(text: string): string[] {
  return (
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]/gu) ?? []
  );
}

/** Returns every numeric interpretation of a formatted `text` such as `-$1,234.50` or `1.234,50 €`. */
function parseNumberCandidates(text: string): number[] {
  const [, prefix = '', digits = ''] =
    /^([^\d.,]*)([\d.,' ]*\d)[^\d]*$/.exec(normalizeWhitespace(text).replace('’', "'")) ?? [];
  const sign = /[-−]/.test(prefix) ? -1 : 1;
  return NUMBER_FORMAT_PATTERNS.flatMap((pattern) => {
    const [, integerPart = '', fraction = ''] = pattern.exec(digits) ?? [];
    return integerPart || fraction ? [sign * Number(`${integerPart.replace(/\D/g, '')}.${fraction || 0}`)] : [];
  });
}
