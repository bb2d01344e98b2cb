import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FormFields, listBodyDifferences } from '../../../src/shared/body-comparison.ts';

const ORDER = { id: 7, total: '64.50', code: '007', note: null, isPaid: false, lines: [{ sku: 'A-1', token: 'x' }] };
const FORM = new FormFields([
  ['quantity', '3'],
  ['tag', 'a'],
  ['tag', 'b'],
  ['note', 'a\r\nb'],
  ['photo', { name: 'a.png' }],
]);

test.each([
  [ORDER, { id: '7', total: 64.5, note: null, isPaid: 'false' }],
  [ORDER, { lines: [{ sku: { regex: '^A-' } }] }],
  [FORM, { quantity: 3, tag: ['a', 'b'], note: 'a\nb', photo: ['a.png'] }],
])('%# a body contains its subset', (actual, expected) => {
  expect(listBodyDifferences(actual, expected, 'body')).toEqual([]);
});

test.each([
  [ORDER, { code: 7 }, 'body.code: expected 7, but it was "007"'],
  [ORDER, { note: 'null' }, 'body.note: expected "null", but it was null'],
  [ORDER, { lines: [] }, 'body.lines: expected a list of 0 items, but it was a list of 1 item'],
  [ORDER, { lines: [{ sku: 'A' }] }, 'body.lines[0].sku: expected "A", but it was "A-1"'],
  [ORDER, { lines: ['A-1'] }, 'body.lines[0]: expected "A-1", but it was a map'],
  [ORDER, { totl: 1 }, 'body.totl: expected 1, but it is missing (Did you mean "total"?)'],
  [{}, { constructor: null }, 'body.constructor: expected null, but it is missing (body is empty)'],
  ['<html>', {}, 'body: expected a map, but it was "<html>"'],
  [FORM, { tag: 'a' }, 'body.tag: expected "a", but it was a list of 2 items'],
])('%# a difference is described with its path', (actual, expected, difference) => {
  expect(listBodyDifferences(actual, expected, 'body')).toEqual([difference]);
});

test('every JSON value contains itself, and differs from a list that wraps it', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(listBodyDifferences(value, value, 'body')).toEqual([]);
      expect(listBodyDifferences(value, [value], 'body')).not.toEqual([]);
    }),
    { seed: 16, numRuns: 200 },
  );
});
