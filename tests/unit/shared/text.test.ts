import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convertToKebabCase, isSameName, isSameValue } from '../../../src/shared/text.ts';

const PROPERTY_OPTIONS = { seed: 11, numRuns: 200 };
const wordArbitrary = fc.stringMatching(/^[a-zéжя京]{1,8}$/);
const wordListArbitrary = fc.array(wordArbitrary, { minLength: 1, maxLength: 4 });

describe('names', () => {
  test('match regardless of case, whitespace and punctuation, but not by prefix', async () => {
    await fc.assert(
      fc.property(wordListArbitrary, wordArbitrary, (words, extraWord) => {
        const name = words.join(' ');
        expect(isSameName(name, `${words.join(' - ').toUpperCase()}…`)).toBe(true);
        expect(isSameName(name, convertToKebabCase(name.normalize('NFD')))).toBe(true);
        expect(isSameName(name, `${name} ${extraWord}`)).toBe(false);
      }),
      PROPERTY_OPTIONS,
    );
  });

  test.each([
    ['×', '+'],
    ['1.5', '15'],
    ['Résumé', 'Resume'],
  ])('%s does not match %s', (firstName, secondName) => {
    expect(isSameName(firstName, secondName)).toBe(false);
  });

  test('ignore invisible format characters', () => {
    expect(isSameName('Order \u206812\u200d3\u2069', 'Order 123')).toBe(true);
  });
});

test('field values are equal across kinds of space, but not across numbers of spaces', () => {
  expect(isSameValue('\u200f1\u202f234\u00a0€', '1 234 €')).toBe(true);
  expect(isSameValue('Ada ', 'Ada')).toBe(false);
});
