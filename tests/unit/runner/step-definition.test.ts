import { expect, test } from 'vitest';
import { createScenarioRegistry } from '../../../src/config/step-registry.ts';

const createCustomStep = (verb: string) => ({ verb, description: 'Custom', run: async () => {} });

test('a custom step replaces the built-in step with its keyword', () => {
  expect(createScenarioRegistry([createCustomStep('scroll')]).get('scroll').description).toBe('Custom');
});

test('two custom steps cannot share a keyword', () => {
  expect(() => createScenarioRegistry([createCustomStep('a'), createCustomStep('a')])).toThrow('Duplicate step');
});
