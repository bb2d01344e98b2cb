import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  createIsoDate,
  findDateFormat,
  formatDate,
  parseMonth,
  parsePossibleDates,
} from '../../../../../src/injected/widgets/dates/date-text.ts';

const isoDateArbitrary = fc
  .integer({ min: 0, max: 36_000 })
  .map((days) => Temporal.PlainDate.from('2000-01-01').add({ days }).toString());

test('createIsoDate rejects a date that does not exist', () => {
  expect(createIsoDate(2028, 2, 29)).toBe('2028-02-29');
  expect(createIsoDate(2027, 2, 29)).toBeUndefined();
  expect(createIsoDate(2027, 13, 1)).toBeUndefined();
});

test.each([
  ['Date (dd.mm.yyyy)', 'dd.mm.yyyy'],
  ['TT.MM.JJJJ', 'TT.MM.JJJJ'],
  ['jj/mm/aaaa', 'jj/mm/aaaa'],
  ['MMM d, yyyy', 'MMM d, yyyy'],
  ['mm/mm/yyyy', undefined],
  ['Select a date', undefined],
])('findDateFormat(%j) returns %j', (text, expectedFormat) => {
  expect(findDateFormat(text)).toBe(expectedFormat);
});

test.each([
  ['TT.MM.JJJJ', 'de', '05.03.2027'],
  ['jj/mm/aaaa', 'fr', '05/03/2027'],
  ['m/d/yy', 'en', '3/5/27'],
  ['d MMMM yyyy', 'de', '5 März 2027'],
])('formatDate applies the format %s in the locale %s', (format, locale, expectedText) => {
  expect(formatDate('2027-03-05', format, locale)).toBe(expectedText);
});

describe('parsePossibleDates', () => {
  test('inverts formatDate', async () => {
    const formatArbitrary = fc.constantFrom(
      'dd.mm.yyyy',
      'mm/dd/yyyy',
      'yyyy-mm-dd',
      'd/m/yy',
      'MMM d, yyyy',
      'd MMMM yyyy',
    );
    await fc.assert(
      fc.property(
        isoDateArbitrary,
        formatArbitrary,
        fc.constantFrom('en', 'de', 'fr', 'es'),
        (isoDate, format, locale) => {
          expect(parsePossibleDates(formatDate(isoDate, format, locale), locale, format)).toEqual([isoDate]);
        },
      ),
      { seed: 13, numRuns: 200 },
    );
  });

  test.each([
    ['03/04/2027', ['2027-03-04', '2027-04-03']],
    ['15/03/2027', ['2027-03-15']],
    ['04/04/2027', ['2027-04-04']],
    ['31/02/2027', []],
    ['03/2027', []],
  ])('returns every valid reading of %s without a format', (text, expectedDates) => {
    expect(parsePossibleDates(text, 'en')).toEqual(expectedDates);
  });
});

test('parseMonth prefers a full month name to a weekday abbreviation', () => {
  expect(parseMonth('mar, 6 de abril de 2027', 'es')).toBe(4);
});
