import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  type Choice,
  findChoice,
  hasExactSelection,
  isSameChoice,
  isSameList,
  parseBoolean,
} from '../../../../src/injected/widgets/values.ts';

test.each([
  ['New York', 'new-york', true],
  ['C', 'C++', false],
  ['C', 'C#', false],
  ['A+', 'A-', false],
  ['-5', '5', false],
  ['< 10', '> 10', false],
  ['1.5', '15', false],
  ['Porto', 'Porto Alegre', false],
])('isSameChoice(%j, %j) is %s', (left, right, isExpectedSame) => {
  expect(isSameChoice(left, right)).toBe(isExpectedSame);
});

test('findChoice prefers an exact label to a value, and a value to a normalized label', () => {
  const choices = [{ label: 'OPEN' }, { label: 'Active', value: 'open' }, { label: 'open' }];
  expect(findChoice(choices, 'open')).toBe(choices[2]);
  expect(findChoice(choices.slice(0, 2), 'open')).toBe(choices[1]);
  expect(findChoice(choices.slice(0, 1), 'open')).toBe(choices[0]);
  expect(findChoice(choices, 'ope')).toBeUndefined();
});

test('isSameList ignores order and case, but not a missing item', async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(fc.stringMatching(/^[a-z]{1,6}$/), { minLength: 1, maxLength: 5 }), (labels) => {
      expect(isSameList(labels, labels.map((label) => label.toUpperCase()).reverse())).toBe(true);
      expect(isSameList(labels, labels.slice(1))).toBe(false);
      expect(isSameList(labels.slice(1), labels)).toBe(false);
    }),
    { seed: 13, numRuns: 100 },
  );
});

describe('hasExactSelection', () => {
  const choices: Choice[] = [
    { label: 'Select one', value: '' },
    { label: 'Red', value: 'r' },
    { label: 'Blue', value: 'b' },
  ];

  test.each<[string[], string | string[], boolean]>([
    [['Red', 'Blue'], ['b', 'red'], true],
    [['Red', 'Blue'], 'Red', false],
    [['Red'], ['Red', 'Blue'], false],
    [['Red'], ['Red', 'Green'], false],
    [['Select one'], '', true],
    [['Red'], '', false],
  ])('with %j selected and the value %j is %s', (selectedLabels, value, isExpectedMatch) => {
    expect(hasExactSelection(choices, ({ label }) => selectedLabels.includes(label), value)).toBe(isExpectedMatch);
  });
});

test('parseBoolean accepts only true, false and the empty string', () => {
  expect(['TRUE', 'false', '', 'yes'].map(parseBoolean)).toEqual([true, false, false, undefined]);
});
