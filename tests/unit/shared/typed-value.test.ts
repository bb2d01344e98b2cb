import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isTypedValueRetained, isTypedValueVerbatim } from '../../../src/shared/typed-value.ts';

const PROPERTY_OPTIONS = { seed: 11, numRuns: 200 };
const wordArbitrary = fc.stringMatching(/^[a-zéжя京]{1,8}$/);

describe('typed values', () => {
  test.each([
    ['5550104477', '(555) 010-4477', true],
    ['5550104477', '+1 555 010 4477', true],
    ['1234.5', '1.234,50 €', true],
    ['1000', '$1,000.00', true],
    ['1231', '12/31', true],
    ['ab-1', 'AB1', true],
    ['1.5', '15', false],
    ['-5', '5', false],
    ['12', '120', false],
    ['12', '0.12', false],
    ['AB1234', 'AB12', false],
    ['', 'left over', false],
  ])('typed value %s matches displayed value %s: %s', (typedValue, displayedValue, isMatch) => {
    expect(isTypedValueRetained(typedValue, displayedValue)).toBe(isMatch);
  });

  test('a truncated value never matches, and a currency-formatted number always matches', async () => {
    await fc.assert(
      fc.property(wordArbitrary, fc.integer(), (text, cents) => {
        expect(isTypedValueRetained(`${text}x`, text)).toBe(false);
        const amount = cents / 100;
        for (const locale of ['en-US', 'de-DE', 'fr-FR']) {
          expect(
            isTypedValueRetained(String(amount), amount.toLocaleString(locale, { style: 'currency', currency: 'EUR' })),
          ).toBe(true);
        }
      }),
      PROPERTY_OPTIONS,
    );
  });
});

test.each([
  ['email', 'kim.lee+a@example.com', 'kimleea@example.com', false],
  ['email', ' kim@example.com, lee@example.com', 'kim@example.com,lee@example.com', true],
  ['email', 'kim@bücher.example', 'kim@xn--bcher-kva.example', true],
  ['url', 'https://example.com/a-b', 'https://example.com/ab', false],
  ['password', 'Secret ', 'Secret', false],
  ['password', 'Secret', 'secret', false],
  ['password', 'Secret\n', 'Secret', true],
])('in a field of type %s, %j is verbatim as %j: %s', (inputType, typedValue, displayedValue, isMatch) => {
  expect(isTypedValueVerbatim(typedValue, displayedValue, inputType)).toBe(isMatch);
});
