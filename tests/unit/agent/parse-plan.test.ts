import { expect, test } from 'vitest';
import { parsePlan } from '../../../src/playwright/agent/agent-api.ts';
import { createClickStep, createFillStep, createPlan } from '../../support/mock-model.ts';
import { manifest } from './manifest-fixture.ts';

test.each([
  [createPlan(), 'empty'],
  [createPlan({ type: 'navigate', module: 'admin' }), 'no module'],
  [createPlan({ type: 'navigate', module: 'order' }, createClickStep('Ping')), 'Step 2: There is no action'],
  [createPlan(createFillStep('Size', 'Huge')), 'has no option "Huge"'],
  [createPlan({ type: 'eval', target: 'Ping' }), 'step 1'],
  ['['.repeat(50_000) + ']'.repeat(50_000), 'The response is no'],
])('parsePlan rejects an invalid plan: %#', (modelResponse, expectedMessage) => {
  expect(() => parsePlan(modelResponse, manifest)).toThrow(expectedMessage);
});
