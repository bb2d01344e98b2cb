import { expect, test } from 'vitest';
import { containsOptionName, displaysAllLabels } from '../../../../../src/injected/widgets/dropdown/selection-state.ts';

test.each([
  ['Porto (OPO)', true],
  ['City: Porto', true],
  ['Porto - Portugal', true],
  ['Porto Alegre', false],
  ['Porto-Novo', false],
])('containsOptionName(%j, "Porto") is %s', (text, isExpectedMatch) => {
  expect(containsOptionName(text, 'Porto')).toBe(isExpectedMatch);
});

test('displaysAllLabels splits at commas only for several labels', () => {
  expect(displaysAllLabels(['Sales, Design'], ['Design', 'Sales'])).toBe(true);
  expect(displaysAllLabels(['Sales, Design, Legal'], ['Design', 'Sales'])).toBe(false);
  expect(displaysAllLabels(['Portugal, Porto'], ['Porto, Portugal'])).toBe(false);
});
