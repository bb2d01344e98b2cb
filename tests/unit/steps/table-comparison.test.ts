import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { TableContent } from '../../../src/model/table-content.ts';
import { formatTable } from '../../../src/results/format-table.ts';
import { getStepSchema } from '../../../src/runner/step-schema.ts';
import { Secrets } from '../../../src/shared/secrets.ts';
import { expectTableStep } from '../../../src/steps/expect-table.ts';
import { compareTable, type TableExpectation } from '../../../src/steps/table/compare-table.ts';
import { assignRows } from '../../../src/steps/table/match-rows.ts';

function compareRows(headers: string[], rows: string[][], expectation: TableExpectation, language = 'en') {
  const table: TableContent = {
    columns: headers.map((header) => ({ headerTexts: [header], aliases: [] })),
    rows: rows.map((values) => values.map((value) => ({ value }))),
    locales: ['en-US', language],
  };
  return compareTable(table, { target: 'Orders' }, expectation);
}

const checkOrder = (values: string[], direction: 'ascending' | 'descending' = 'ascending', language?: string) =>
  compareRows(
    ['Value'],
    values.map((value) => [value]),
    { sortedBy: [['Value', direction]] },
    language,
  );

describe('sortedBy', () => {
  test.each([
    [['-$5.00', '$9.50', '$120.00', '$1,250.50']],
    [['9%', '10%', '100%']],
    [['900 B', '2 KB', '1.5 MB']],
    [['900', '1.5k', '2M']],
    [['1 item', '2 items', '10 items']],
    [['45 s', '2 min', '1 h']],
    [['1h 30m', '2h 5m', '1d 2h']],
    [['9007199254740992', '9007199254740993']],
    [['Free', '$5', '$10']],
    [['2026-12-31', '2027-01-02']],
    [['2027-01-02T10:00:00+02:00', '2027-01-02T09:00:00Z']],
    [['Dec. 31, 2026, 7:04 p.m.', 'Sept. 1, 2027, midnight', 'Sept. 1, 2027, 9 a.m.', 'Sept. 1, 2027, noon']],
    [['Thu, 31 Dec 2026', 'Fri, 1 Jan 2027']],
    [['December 2026', 'April 2027']],
    [['31/12/2026', '02/01/2027', '01/02/2027']],
    [['12/31/26, 9:00 PM', '1/2/27, 8:00 AM']],
    [['02.01.2027', '01.02.2027']],
    [['9:30 AM', '12:15 PM', '1:00 PM']],
    [['1 year ago', '3 weeks ago', 'yesterday', '5 minutes ago']],
    [['Mar 5, 2027', 'Apr 1, 2027', 'Never']],
    [['apple', 'Banana', 'Éclair', 'fig']],
    [['Banana', 'Cherry', 'apple']],
    [['Item 2', 'Item 10', 'Item 11']],
    [['Item 1', 'Item 10', 'Item 2']],
    [['Item 9', 'Item 10']],
    [['', 'apple', 'Banana']],
    [['1.2.9', '1.2.10', '1.10.0', '2.0.0']],
    [['April 5 party', 'Banana', 'Cherry']],
    [['Decor 3', 'Mar 2 Ltd', 'May 1 Studio', 'Nova']],
    [['', '—', '1', '2']],
    [['a', 'b', '']],
    [['CRN-2027-02', 'INV-2027-01']],
    [['Audit Mar 2027', 'Report Jan 2027']],
    [['Audit 2027-03-01', 'Report 2027-01-01']],
    [['Published 2024/03/01', 'Last Modified 2025/03/01', 'Published 2026/01/01']],
  ])('%j is ascending and not descending', (values) => {
    expect(checkOrder(values)).toBeUndefined();
    expect(checkOrder(values.toReversed(), 'descending')).toBeUndefined();
    expect(checkOrder(values, 'descending')?.message).toContain('is not sorted');
  });

  test.each([
    [['1', '10', '2']],
    [['$10', '$5', 'Free']],
    [['1.5k', '900']],
    [['1 MB', '900 KB']],
    [['-1', '-2']],
    [['Apr 1, 2027', 'Mar 5, 2027']],
    [['April 1st, 2027 at 9:00 AM EST', 'March 5th, 2027 at 9:00 AM EST']],
    [['01/01/2027', '31/12/2026']],
    [['1 day ago', '2 days ago']],
    [['Item 2', 'Item 10', 'Item 3']],
    [['a', 'B', 'a']],
    [['1', '', '2']],
  ])('%j is not ascending', (values) => {
    expect(checkOrder(values)?.message).toContain('is not sorted');
  });

  test.each([
    [['01/02/2027', '02/01/2027'], 'the day or the month first'],
    [['$5', '€6'], 'different units'],
    [['1.234,50 €', '9,00 €'], 'is not a number'],
    [['Free', '$5', '$5'], 'its only two values'],
    [['', ''], 'all of its cells are empty'],
  ])('%j has no known order', (values, reason) => {
    expect(checkOrder(values)).toMatchObject({ cause: 'undecidable', message: expect.stringContaining(reason) });
  });

  test("follows the page's language", () => {
    expect(checkOrder(['9,00 €', '1.234,50 €'], 'ascending', 'de')).toBeUndefined();
    expect(checkOrder(['5. März 2027', '1. Mai 2027'], 'ascending', 'de')).toBeUndefined();
    expect(checkOrder(['Zorn', 'Åberg'], 'ascending', 'sv')).toBeUndefined();
    expect(checkOrder(['a', 'b'], 'ascending', 'not a language')).toBeUndefined();
  });

  test('never accepts different values in both directions', async () => {
    const valueArbitrary = fc.constantFrom('', 'a', 'B', 'Item 9', 'Item 10', '-c', 'Åsa', '9', '10', '2027-01-02');
    await fc.assert(
      fc.property(fc.array(valueArbitrary, { minLength: 2, maxLength: 4 }), (values) => {
        fc.pre(new Set(values.filter(Boolean)).size > 1);
        expect(checkOrder(values) ?? checkOrder(values, 'descending')).toBeDefined();
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('accepts exactly the sorted permutations of several keys', async () => {
    const rowsArbitrary = fc.array(fc.tuple(fc.integer({ min: -2, max: 2 }), fc.nat(20)), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.property(rowsArbitrary, (rows) => {
        const sortedRows = rows.toSorted((left, right) => left[0] - right[0] || right[1] - left[1]);
        const sortedBy: TableExpectation['sortedBy'] = [
          ['A', 'ascending'],
          ['B', 'descending'],
        ];
        const isAccepted = !compareRows(
          ['A', 'B'],
          rows.map((row) => row.map(String)),
          { sortedBy },
        );
        expect(isAccepted).toBe(String(rows) === String(sortedRows));
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test('assignRows finds a maximum assignment', async () => {
  const countAssignable = ([matches, ...otherRows]: boolean[][], usedIndexes: number[] = []): number =>
    matches
      ? Math.max(
          countAssignable(otherRows, usedIndexes),
          ...matches.map((isMatch, index) =>
            isMatch && !usedIndexes.includes(index) ? 1 + countAssignable(otherRows, [...usedIndexes, index]) : 0,
          ),
        )
      : 0;
  await fc.assert(
    fc.property(fc.array(fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }), { maxLength: 5 }), (matrix) => {
      const assignments = assignRows(
        matrix.map(() => [0, 1, 2, 3]),
        (row, column) => matrix[row][column],
      );
      expect(new Set(assignments.values()).size).toBe(countAssignable(matrix));
      expect(assignments.entries().every(([column, row]) => matrix[row][column])).toBe(true);
    }),
    { seed: 1 },
  );
});

test('containsRows finds a row by any value that equals its cell', () => {
  const rows = [
    ['$1,250.50', 'True'],
    ['-0.00', 'False'],
    ['007', 'True'],
  ];
  const containsRows = [{ A: '007' }, { A: 0, B: 'false' }, { B: 'true', A: '1250.5' }];
  expect(compareRows(['A', 'B'], rows, { containsRows })).toBeUndefined();
  expect(compareRows(['A', 'B'], rows, { containsRows: [{ A: '€1,250.50' }] }).message).toContain('has no row');
});

test('a row that may be a placeholder is accepted only by its value', () => {
  const compareRow = (row: string[], expectation: TableExpectation) => compareRows(['A', 'B', 'C'], [row], expectation);
  expect(compareRow(['No data', '', ''], { rowCount: 1 })?.cause).toBe('undecidable');
  expect(compareRow(['No data', '', ''], { sortedBy: [['A', 'ascending']] })?.cause).toBe('undecidable');
  expect(compareRow(['Lamp', '', ''], { rowCount: 1, rows: [{ A: 'Lamp' }] })).toBeUndefined();
  expect(compareRow(['Lamp', '', '3'], { rowCount: 1 })).toBeUndefined();
});

test('an expected number is not read in the locale', () => {
  const { containsRows } = getStepSchema(expectTableStep).parse({
    expectTable: 'Rates',
    containsRows: [{ Rate: 1.125 }],
  });
  const compareCell = (value: string) =>
    compareTable(
      { columns: [{ headerTexts: ['Rate'], aliases: [] }], rows: [[{ value }]], locales: ['de-DE'] },
      { target: 'Rates' },
      { containsRows } as TableExpectation,
    );
  expect(compareCell('1,125')).toBeUndefined();
  expect(compareCell('1.125')?.message).toContain('has no row { Rate: 1.125 }');
});

describe('the failure', () => {
  test('shows the relevant part of a large table', () => {
    const headers = Array.from({ length: 30 }, (_, index) => `C${index}`);
    const rows = Array.from({ length: 1000 }, (_, row) =>
      headers.map((_header, column) => `${row * column || `名${row}`}`),
    );
    const { table } = compareRows(headers, rows, { containsRows: [{ C0: '名500', C20: '7' }, { C0: 'Lamp' }] });
    expect(formatTable(table)).toMatchInlineSnapshot(`
      "The table (1000 rows, 6 of 30 columns shown):
        #   | C0    | C1  | C2   | C3   | C4   | C20
        1   | 名0   | 名0 | 名0  | 名0  | 名0  | 名0
        2   | 名1   | 1   | 2    | 3    | 4    | 20
        3   | 名2   | 2   | 4    | 6    | 8    | 40
        …
        500 | 名499 | 499 | 998  | 1497 | 1996 | 9980
      > 501 | 名500 | 500 | 1000 | 1500 | 2000 | [10000] expected 7
        502 | 名501 | 501 | 1002 | 1503 | 2004 | 10020
        …
      >     | Lamp  |     |      |      |      |                     ← missing row"
    `);
  });

  test('redacts a secret that a cell truncates', () => {
    const secrets = new Secrets();
    secrets.addSecret('correct-horse-battery-staple');
    const failure = compareRows(['Key'], [['Key correct-horse-battery-staple']], { rowCount: 2 });
    expect(formatTable(secrets.redactData(failure).table)).toContain('1 | Key •••');
  });

  test('tells a repeated row from a missing one', () => {
    const failure = compareRows(['Name'], [['Lamp'], ['Desk']], { containsRows: [{ Name: 'Lamp' }, { Name: 'Lamp' }] });
    expect(failure.message).toBe('The table "Orders" has no further row { Name: "Lamp" }');
  });

  test('distinguishes headers by their symbols', () => {
    expect(compareRows(['Margin %'], [['5']], { rows: [{ Margin: '5' }] }).hint).toBe('Did you mean "Margin %"?');
  });
});
