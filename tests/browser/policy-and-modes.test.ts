import { type Browser, chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { attach } from '../../dist/index.js';
import { findBrowser } from '../../src/config/find-browser.ts';
import { serveAdminApp } from '../support/admin-app.ts';
import { sendJson, serveMockModel } from '../support/mock-model.ts';
import { createProject } from '../support/project.ts';

const app = await serveAdminApp();
const modules = { admin: { route: '/', actions: [{ id: 'wipe', confirm: true }], fields: [{ id: 'admin.title' }] } };
const manifestPath = createProject({ 'manifest.json': `\ufeff${JSON.stringify({ modules })}` }).getPath(
  'manifest.json',
);
let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ ...findBrowser(), args: ['--enable-features=WebMCP'] });
});
afterAll(() => browser.close());

/**
 * Runs `attempts` in order on `path`. Returns each attempt's outcome ('ok' or the failure kind) and the page's action
 * log.
 */
async function runAttempts(attempts: ((cortex) => Promise<unknown>)[], settings = {}, path = '/') {
  const page = await browser.newPage();
  const cortex = await attach(page, { baseURL: app.url, ...settings });
  await cortex.open(path);
  const outcomes: string[] = [];
  for (const runAttempt of attempts)
    outcomes.push(
      await runAttempt(cortex).then(
        () => 'ok',
        (error) => error.kind ?? error.stack,
      ),
    );
  const actionLog = await page.evaluate('actionLog');
  await page.close();
  return { outcomes, actionLog };
}

const MODES = ['browserInput', 'webdriver', 'semanticDom', 'appAction'];
const createWipeAttempts = (options = {}) => [
  (cortex) => cortex.executeAction('wipe', options),
  (cortex) => cortex.executeAction('Wipe all', options),
  (cortex) => cortex.executeAction({ css: 'form button' }, options),
  (cortex) => cortex.press('Enter', { on: 'Reason', ...options }),
  (cortex) => cortex.press('Space', { on: 'Wipe all', ...options }),
  (cortex) => cortex.fillForm({ Reason: 'x' }, { submit: true, ...options }),
  (cortex) => cortex.fillForm({ Reason: 'x\n' }, { typing: 'keys', ...options }),
  (cortex) => cortex.fillForm({ Code: 'hunter2\r\n' }, { typing: 'keys', ...options }),
  ...MODES.map((mode) => (cortex) => cortex.executeAction('Wipe all', { mode, ...options })),
  ...MODES.map((mode) => (cortex) => cortex.fillForm({ Reason: 'x' }, { submit: true, mode, ...options })),
];

describe('the policy', () => {
  test.each([
    ['a rule', { policy: [{ action: 'wi*', decision: 'deny' }] }, '/', 'policy-denied'],
    ['a handoff', { policy: [{ action: 'wipe', screen: 'Admin', decision: 'handoff' }] }, '/', 'handoff-required'],
    ['the data-ai-confirm attribute', {}, '/marked', 'confirmation-required'],
    ['a confirm flag in the manifest', { manifest: manifestPath }, '/', 'confirmation-required'],
  ])('is enforced for %s, for every method of triggering the action', async (_name, settings, path, expectedKind) => {
    const attempts = [...createWipeAttempts(), (cortex) => cortex.press('Alt+w')];
    expect(await runAttempts(attempts, settings, path)).toEqual({
      outcomes: attempts.map(() => expectedKind),
      actionLog: [],
    });
  });

  test('allows each method of triggering the action exactly once when approve is true', async () => {
    const attempts = createWipeAttempts({ approve: true });
    expect(await runAttempts(attempts, {}, '/marked')).toEqual({
      outcomes: attempts.map(() => 'ok'),
      actionLog: attempts.map(() => 'wipe'),
    });
  });

  test('is not bypassed by a pasted line break, or by approving a denied action', async () => {
    const policy = [{ action: 'wipe', decision: 'deny' }];
    const pasteAttempts = ['\n', 'x\n'].map((Reason) => (cortex) => cortex.fillForm({ Reason }, { verify: false }));
    const { outcomes, actionLog } = await runAttempts(
      [...pasteAttempts, (cortex) => cortex.executeAction('wipe', { approve: true })],
      {
        policy,
      },
    );
    expect([outcomes.at(-1), actionLog]).toEqual(['policy-denied', []]);
  });
});

test('a manifest resolves module names, and fields that have only a DOM id', async () => {
  const { outcomes } = await runAttempts(
    [
      (cortex) => cortex.open('admin'),
      (cortex) => cortex.fillForm({ 'admin.title': 'x' }),
      (cortex) => cortex.open('admn'),
    ],
    { manifest: manifestPath },
  );
  expect(outcomes).toEqual(['ok', 'ok', 'unknown-module']);
});

describe('modes', () => {
  const createActionAttempt =
    (target: string, mode?: string | string[], options = {}) =>
    (cortex) =>
      cortex.executeAction(target, { mode, ...options });

  test('each mode dispatches the action through its corresponding mechanism', async () => {
    const { actionLog } = await runAttempts(MODES.map((mode) => createActionAttempt('save', mode)));
    expect(actionLog).toEqual(['trusted', 'trusted', 'synthetic', 'handler save']);
  });

  test('fallback to another mode occurs only when mode is a list', async () => {
    const modes = [
      undefined,
      'webdriver',
      'appAction',
      'vision',
      ['appAction', 'vision', 'browserInput', 'semanticDom'],
    ];
    expect(await runAttempts(modes.map((mode) => createActionAttempt('Covered', mode, { timeout: 300 })))).toEqual({
      outcomes: ['not-actionable', 'not-actionable', 'not-actionable', 'plan-missing', 'ok'],
      actionLog: ['covered'],
    });
  });

  test('appAction calls WebMCP tools and handlers that have no element, subject to the policy', async () => {
    const attempts = [
      createActionAttempt('archive', 'appAction', { outcome: 'success' }),
      ...['refuse', 'pay', 'purge', 'sync'].map((name) => createActionAttempt(name, 'appAction')),
    ];
    expect(await runAttempts(attempts)).toEqual({
      outcomes: ['ok', 'action-failed', 'confirmation-required', 'confirmation-required', 'ok'],
      actionLog: ['tool', 'handler sync'],
    });
  });

  test('vision clicks the coordinates from the model, and the policy applies to the element at those coordinates', async () => {
    const locatedPoint = { found: true, x: 50, y: 450 };
    const model = await serveMockModel({
      chart: [locatedPoint],
      blank: [(response) => sendJson(response, { text: JSON.stringify({ ...locatedPoint, y: 650 }) })],
    });
    app.pages['/vision'] =
      `${app.pages['/']}<button data-ai-confirm style="position: fixed; left: 0; top: 600px; width: 99px; height: 99px">X</button>`;
    const project = createProject({
      'specs/a.yaml': `before: [open: /vision]
scenarios:
  - { name: chart, steps: [{ executeAction: the chart, mode: vision }, expectText: Did canvas] }
  - { name: danger, steps: [{ executeAction: the blank, mode: vision }] }`,
    });
    const run = await project.runScenarios(app.url, ['--plan', '--planner', model.url]);
    expect(run.getScenario('chart'), run.output).toMatchObject({
      status: 'passed',
      steps: [{}, { mode: 'vision' }, {}],
    });
    expect(run.getScenario('danger').failure?.kind).toBe('confirmation-required');
    expect(Buffer.from(model.calls[0]?.body.image, 'base64').subarray(1, 4).toString()).toBe('PNG');
  });
});
