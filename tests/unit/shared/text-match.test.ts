import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  ELEMENT_EDGE,
  extractElementEdges,
  formatPartialMatchHint,
  insertElementEdges,
  matchesText,
  widenForAbsence,
} from '../../../src/shared/text-match.ts';
import { createTextArbitrary } from '../../support/text-arbitrary.ts';

const PROPERTY_OPTIONS = { seed: 11, numRuns: 200 };
const wordArbitrary = fc.stringMatching(/^[a-zéжя0-9]{1,8}$/);

/** Replaces each `|` in `text` with an element edge. */
const markEdges = (text: string): string => text.replaceAll('|', ELEMENT_EDGE);

describe('plain text', () => {
  test.each([
    ['Paid', 'Unpaid'],
    ['Paid', 'Un\u00adpaid'],
    ['1 item', '11 items'],
    ['Order 1', 'Order 12'],
    ['Order 1', 'Order 1A'],
    ['You can', "You can't"],
    ['1.50', '21.50'],
    ['$10', '$1000'],
    ['$10', '$10.50'],
    ['$10', '$10,000'],
    ['$10', '-$10'],
    ['5', '-5'],
    ['5', 'Total: −5'],
    ['5', '$-5'],
    ['5', '5.5'],
    ['5', '1,5'],
    ['5', '.5'],
    ['-5', '2-5'],
    ['234,50 €', '1\u202f234,50\u00a0€'],
    ['10', '10 000'],
    ['000', "1'000"],
    ['٥', '١٥'],
    ['caf', 'café'],
    ['плачен', 'оплачен'],
    ['कम', 'कमी'],
    ['ก', 'กี'],
    ['결제', '미결제'],
    ['1件', '11件'],
    ['a.c', 'abc'],
    ['\u200e', 'abc'],
  ])('%j does not match %j', (expectedText, text) => {
    expect(matchesText(text, expectedText)).toBe(false);
  });

  test.each([
    ['Paid', 'Unpaid, then paid'],
    ['Order 1', 'Order 1.'],
    ['Order 1', 'Order 1, shipped'],
    ['Order 1', 'Order 1\n250'],
    ['Order 1', 'Order 1| |250'],
    ['Kim', "Kim's order"],
    ['3', '2-3'],
    ['9%', '5%-9%'],
    ['1001', 'INV-1001'],
    ['-5', 'Total: -5'],
    ['10', '$10'],
    ['555 010 4477', '+1 555 010 4477'],
    ['.csv', 'report.csv'],
    ['保存', '設定を保存しました'],
    ['3', '全3件'],
    ['PDF', 'ユーザーPDFを保存'],
    ['บันทึก', 'บันทึกแล้ว'],
    ['3', '3개'],
    ['Inbox', '|Inbox||3|'],
    ['Unpaid order', '|Un|paid| |order|'],
    ['Welcome, Mira!', 'Welcome,\u00a0\u2068Mira\u2069!'],
    ['⚠ Late', '⚠\ufe0f Late'],
    ['café', 'CAFE\u0301'],
  ])('%j matches %j', (expectedText, text) => {
    expect(matchesText(markEdges(text), expectedText)).toBe(true);
  });

  test('matches any text between line breaks, in any letter case', async () => {
    await fc.assert(
      fc.property(
        fc.string().filter((text) => text.trim() !== ''),
        (text) => matchesText(`before\n${text}\tafter`, text.toUpperCase()),
      ),
      PROPERTY_OPTIONS,
    );
  });

  test('a part of a word matches only at an element edge, or with contains', async () => {
    await fc.assert(
      fc.property(wordArbitrary, wordArbitrary, (prefix, suffix) => {
        for (const part of [prefix, suffix]) {
          expect(matchesText(prefix + suffix, part)).toBe(false);
          expect(matchesText(prefix + suffix, { contains: part })).toBe(true);
          expect(matchesText(prefix + ELEMENT_EDGE + suffix, part)).toBe(true);
        }
      }),
      PROPERTY_OPTIONS,
    );
  });

  test('a formatted number matches no other number of the same format', async () => {
    const centsArbitrary = fc.integer({ min: -1e9, max: 1e9 });
    await fc.assert(
      fc.property(
        centsArbitrary,
        fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH'),
        fc.integer({ min: 1, max: 9 }),
        (cents, locale, digitCount) => {
          const formatAmount = (value: number): string =>
            (value / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
          const trailingCents = Math.abs(cents) % 10 ** digitCount;
          expect(matchesText(`Total ${formatAmount(cents)}.`, formatAmount(trailingCents))).toBe(
            trailingCents === cents,
          );
        },
      ),
      PROPERTY_OPTIONS,
    );
  });
});

test.each([
  ['error', '3 errors', true],
  ['$10', '$10.00', true],
  ['Order 1', 'Order 12', false],
])('an absence check finds %j in %j: %s', (expectedText, text, isFound) => {
  expect(matchesText(text, widenForAbsence(expectedText))).toBe(isFound);
});

test('the hint quotes the text that contains would match', () => {
  expect(formatPartialMatchHint(['Invoice', markEdges('Status: |Unpaid|')], 'Paid')).toMatch(
    /"Status: Unpaid".*\{ contains: "Paid" \}/,
  );
  expect(formatPartialMatchHint(['Invoice'], 'Paid')).toBeUndefined();
});

test('element edges give the same matches after they are converted to offsets', async () => {
  await fc.assert(
    fc.property(
      createTextArbitrary('a1.- \n||').map(markEdges),
      createTextArbitrary('a1.- ', 3),
      (markedText, expectedText) => {
        const restoredText = insertElementEdges(extractElementEdges(markedText, 100));
        expect(matchesText(restoredText, expectedText)).toBe(matchesText(markedText, expectedText));
      },
    ),
    { ...PROPERTY_OPTIONS, numRuns: 2000 },
  );
});
