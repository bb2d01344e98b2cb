import { expect, test } from 'vitest';
import { updateStoredValues } from '../../../src/playwright/login/login-probe.ts';

const createState = (values: Record<string, string>) => {
  const entries = Object.entries(values).map(([name, value]) => ({ name, value }));
  return {
    cookies: entries.map((entry) => ({ ...entry, domain: 'app.test', path: '/' })),
    origins: [{ origin: 'https://app.test', localStorage: entries, indexedDB: entries }],
  };
};

test('a probe updates the values of a login, and adds nothing for later scenarios to share', () => {
  const state = updateStoredValues(createState({ token: 'old' }), createState({ token: 'rotated', cart: '17' }));
  expect(state).toEqual(createState({ token: 'rotated' }));
});
