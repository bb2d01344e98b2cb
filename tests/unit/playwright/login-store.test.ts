import { expect, test, vi } from 'vitest';
import { evaluateProbe, type LoginValidity } from '../../../src/playwright/login/login-probe.ts';
import { LoginStore } from '../../../src/playwright/login/login-store.ts';
import type { LogoutEvidence } from '../../../src/playwright/login/logout-evidence.ts';
import { createProject } from '../../support/project.ts';

const state = { cookies: [], origins: [] };

test.each<[LogoutEvidence, LoginValidity, { isInvalid: boolean; probeCount: number }]>([
  [{ kind: 'logout' }, 'valid', { isInvalid: true, probeCount: 0 }],
  [{ kind: 'removed', subject: 'sessionid' }, 'valid', { isInvalid: true, probeCount: 0 }],
  [{ kind: 'removed', subject: 'csrftoken' }, 'valid', { isInvalid: false, probeCount: 1 }],
  [{ kind: 'changed', subject: 'sessionid' }, 'invalid', { isInvalid: true, probeCount: 1 }],
  [{ kind: 'changed', subject: 'sessionid' }, 'unknown', { isInvalid: false, probeCount: 1 }],
  [{ kind: 'rejected', subject: 'GET /me' }, 'unknown', { isInvalid: true, probeCount: 1 }],
  [{ kind: 'failure' }, 'valid', { isInvalid: false, probeCount: 2 }],
])('two reports of %j, with a probe result of %s, give %j', async (evidence, validity, expectedResult) => {
  const store = new LoginStore(createProject().directory, 'key');
  const record = store.storeResult({ state }, 0);
  const probeLogin = vi.fn(async () => ({ validity, state }));
  for (const title of ['first', 'second']) {
    store.addReport(record, { title, hasPassed: true, evidence: [evidence] });
    await store.evaluateReports(probeLogin);
  }
  const isInvalid = Boolean(store.readRecord()?.isInvalid);
  expect({ isInvalid, probeCount: probeLogin.mock.calls.length }).toEqual(expectedResult);
});

test('a late report about a replaced login does not invalidate its successor', () => {
  const store = new LoginStore(createProject().directory, 'key');
  const [replacedRecord, record] = [store.storeResult({ state }, 0), store.storeResult({ state }, 0)];
  store.addReport(replacedRecord, { title: 'victim', hasPassed: false, evidence: [{ kind: 'login-page' }] });
  store.addReport(replacedRecord, { title: 'logout', hasPassed: true, evidence: [{ kind: 'logout' }] });
  expect([store.listNewEvidence(record), store.findLogoutTitle(replacedRecord)]).toEqual([[], 'logout']);
});

test.each([
  ['changed dashboard', [], 'public', 'valid'],
  ['expired', ['GET /me'], 'public', 'invalid'],
  ['public', [], 'public', 'invalid'],
  ['dashboard', [], 'dashboard', 'unknown'],
])('a probe that shows %s with %j, and %s anonymously, is %s', (storedText, indicators, anonymousText, validity) => {
  const createPage = (textHash: string, loginIndicators: string[] = []) => ({ url: '/', textHash, loginIndicators });
  expect(evaluateProbe(createPage('dashboard'), createPage(storedText, indicators), createPage(anonymousText))).toBe(
    validity,
  );
});
