import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { areValuesEqual, parseQuantity } from '../../../src/shared/value-comparison.ts';

test.each([
  ['$1,234.50', 1234.5, 'en-US'],
  ['$1,234.50', '1234.50', 'en-US'],
  ['1.234,50 €', 1234.5, 'de-DE'],
  ['1.234,50 €', '1234.50', 'de-DE'],
  ['1.234', 1234, 'de-DE'],
  ['1 234,5', 1234.5, 'fr-FR'],
  ["CHF 1'234.50", 1234.5, 'de-CH'],
  ['₹1,23,456', 123456, 'en-IN'],
  ['١٢٫٥', 12.5, 'ar-EG'],
  ['−5 °C', -5, 'en-US'],
  ['-$5.00', '$-5', 'en-US'],
  ['($5.00)', -5, 'en-US'],
  ['12 kg', '12.0kg', 'en-US'],
  ['3 items', 3, 'en-US'],
  ['19%', 19, 'en-US'],
  ['007', '007', 'en-US'],
  ['Paid\u200e  in full', 'Paid in full', 'en-US'],
  ['true', true, 'en-US'],
])('%j equals %j in %s', (actual, expected, locale) => {
  expect(areValuesEqual(actual, expected, locale)).toBe(true);
});

test.each([
  ['$5', '€5', 'en-US'],
  ['5 kg', '5 g', 'en-US'],
  ['007', 7, 'en-US'],
  ['1.234', 1.234, 'de-DE'],
  ['1,5', 15, 'en-US'],
  ['1,23,456', 123456, 'en-US'],
  ['Order 12', 12, 'en-US'],
  ['SKU 12', 12, 'en-US'],
  ['CAD-12', -12, 'en-US'],
  ['1.5k', 1.5, 'en-US'],
  ['$2 million', 2, 'en-US'],
  ['5 Main Street', 5, 'en-US'],
  ['1 of 2', 1, 'en-US'],
  ['(5)', -5, 'en-US'],
  ['', 0, 'en-US'],
  ['.', 0, 'en-US'],
  ['1e3', 1000, 'en-US'],
  ['9007199254740993', '9007199254740992', 'en-US'],
  ['Unpaid', 'Paid', 'en-US'],
  ['paid', 'Paid', 'en-US'],
])('%j differs from %j in %s', (actual, expected, locale) => {
  expect(areValuesEqual(actual, expected, locale)).toBe(false);
});

test('an amount that Intl formats as a currency is read exactly', async () => {
  const locales = ['en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'es-ES', 'pt-BR', 'sv-SE', 'pl-PL', 'nl-NL', 'ja-JP'];
  await fc.assert(
    fc.property(
      fc.integer({ min: -1e11, max: 1e11 }),
      fc.constantFrom(...locales),
      fc.constantFrom('USD', 'EUR', 'CHF', 'SEK', 'PLN', 'BRL'),
      (cents, locale, currency) => {
        const text = new Intl.NumberFormat(locale, { style: 'currency', currency }).format(cents / 100);
        expect(parseQuantity(text, locale)?.amount.times(100).toNumber(), text).toBe(cents);
      },
    ),
    { seed: 16, numRuns: 400 },
  );
});
