import { expect, test } from 'vitest';
import type { PageDriver } from '../../../src/driver/page-driver.ts';
import { enforcePolicy, evaluatePolicy } from '../../../src/driver/policy.ts';
import type { RunServices } from '../../../src/driver/run-services.ts';
import type { ActionTarget } from '../../../src/injected/protocol.ts';
import { Secrets } from '../../../src/shared/secrets.ts';
import { type PolicyRule, settingsSchema } from '../../../src/shared/settings.ts';
import { APP_URL } from './fakes.ts';

const TARGET = {
  action: { name: 'Delete order' },
  names: ['Delete order', 'danger-zone'],
  formNames: [],
  confirm: false,
  screen: { url: `${APP_URL}/orders/1`, heading: 'Order details', title: 'Shop', declaredId: 'order-detail' },
} as unknown as ActionTarget;

test.each<[PolicyRule[], string]>([
  [[], 'allow'],
  [[{ action: 'delete-*', decision: 'deny' }], 'deny'],
  [[{ action: 'delete', decision: 'deny' }], 'allow'],
  [[{ action: 'danger-zone', decision: 'handoff' }], 'handoff'],
  [[{ screen: 'order-*', decision: 'confirm' }], 'confirm'],
  [[{ screen: '/orders/:id', decision: 'deny' }], 'deny'],
  [[{ origin: '*.example.com', decision: 'deny' }], 'deny'],
  [[{ action: 'delete-*', origin: '*.example.org', decision: 'deny' }], 'allow'],
  [[{ action: 'delete-order', decision: 'allow' }, { decision: 'deny' }], 'allow'],
])('the policy %j decides %s', (policy, expectedDecision) => {
  expect(evaluatePolicy({ settings: settingsSchema.parse({ policy }) }, TARGET)).toBe(expectedDecision);
});

test('an action marked as dangerous requires confirmation unless a rule matches', () => {
  const decisions = [[], [{ decision: 'allow' }]].map((policy) =>
    evaluatePolicy({ settings: settingsSchema.parse({ policy }) }, { ...TARGET, confirm: true }),
  );
  expect(decisions).toEqual(['confirm', 'allow']);
});

const ACCEPTING_USER: RunServices = { confirmAction: async () => true, handOffAction: async () => true };

test.each<[PolicyRule['decision'], boolean, string, RunServices]>([
  ['deny', true, 'policy-denied', ACCEPTING_USER],
  ['confirm', true, 'allowed', {}],
  ['confirm', false, 'confirmation-required', {}],
  ['confirm', false, 'confirmed', ACCEPTING_USER],
  ['confirm', false, 'user-cancelled', { confirmAction: async () => false }],
  ['handoff', true, 'handoff-required', {}],
  ['handoff', true, 'handed-off', ACCEPTING_USER],
])('the decision %s with approve: %s results in %s', async (decision, isApproved, expectedResult, services) => {
  const driver = { settings: settingsSchema.parse({ policy: [{ decision }] }), secrets: new Secrets(), services };
  const result = enforcePolicy(driver as PageDriver, TARGET, { isApproved, prepareForPrompt: async () => {} });
  expect(await result.catch((error) => error.kind)).toBe(expectedResult);
});
