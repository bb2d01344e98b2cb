import { expect, test } from 'vitest';
import { buildIsolationScenarios, createIsolationPages, STATE_CHANNELS } from '../support/isolation.ts';
import { createProject, servePages } from '../support/project.ts';

// ISOLATION_ROUNDS=50 repeats every case 50 times, to detect race conditions under CPU load.
const roundCount = Number(process.env.ISOLATION_ROUNDS ?? 1);

test('no state leaks between scenarios, and a page is reused only if it can be reset', {
  timeout: roundCount * 180_000,
}, async () => {
  const { pages, wasReused } = createIsolationPages();
  const { url } = await servePages(pages);
  const run = await createProject({
    // A project whose browser does not support page reuse must not disable it for the others.
    'playwright.config.ts': `import { defineConfig } from 'cortex-test';
      export default defineConfig({ projects: [{ name: 'chromium' }, { name: 'firefox', use: { browserName: 'firefox' } }] });`,
    'specs/a.yaml': buildIsolationScenarios(roundCount),
  }).runScenarios(url, ['--step-timeout', '10s', '--project', 'chromium']);
  expect(run.results.scenarios.filter(({ status }) => status !== 'passed').map(({ name }) => name)).toEqual([]);
  expect(run.results.scenarios).toHaveLength(2 * roundCount * Object.keys(STATE_CHANNELS).length);
  const reusedChannelNames = Object.keys(STATE_CHANNELS).filter((_name, index) => wasReused[index]);
  expect(reusedChannelNames).toEqual(Object.keys(STATE_CHANNELS).filter((name) => STATE_CHANNELS[name].isPageReusable));
});

test('context options and login state apply only to the scenario that declares them', async () => {
  const page = `<body><button onclick="localStorage.user = 'kim'; document.cookie = 'user=kim'">Log in</button><script>
    document.write([innerWidth, navigator.language, localStorage.user ?? 'nobody', document.cookie || 'none'].join())</script>`;
  const { url } = await servePages({ '/': page });
  const formatScenario = (name, extraKeys, expectedText) =>
    `  - { name: ${name}, ${extraKeys} steps: [{ open: / }, { expectText: "${expectedText}" }] }`;
  const run = await createProject({
    'specs/login.flow.yaml': 'steps: [{ open: / }, { executeAction: Log in }]',
    'specs/a.yaml': [
      'scenarios:',
      formatScenario('plain', '', '1280,en-US,nobody,none'),
      formatScenario('user', 'session: login.flow.yaml,', '1280,en-US,kim,user=kim'),
      formatScenario('anonymous', '', '1280,en-US,nobody,none'),
      formatScenario(
        'phone',
        'use: { viewport: { width: 400, height: 700 }, locale: de-DE },',
        '400,de-DE,nobody,none',
      ),
      formatScenario('desktop', '', '1280,en-US,nobody,none'),
    ].join('\n'),
  }).runScenarios(url, ['--step-timeout', '10s']);
  expect(run.code, run.output).toBe(0);
});

test('the clipboard is writable and starts empty, and permissions and testIdAttribute apply', async () => {
  const page = `<button data-pw="copy" onclick="navigator.clipboard.writeText('Copied')">Share</button>
    <input data-pw="notes" onkeyup="event.key === 'Control' && (value += '!')"><script>
    navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => document.body.append(state))</script>`;
  const { url } = await servePages({ '/': page });
  const formatScenario = (name, extraKeys, steps, pastedText) =>
    `  - { name: ${name}, ${extraKeys} steps: [{ open: / }, ${steps}, { press: Control+V, on: notes }, { expectField: notes, value: "${pastedText}!" }] }`;
  const run = await createProject({
    'playwright.config.ts': `import { defineConfig } from 'cortex-test';
      export default defineConfig({ use: { testIdAttribute: 'data-other,data-pw' } });`,
    'specs/a.yaml': [
      'scenarios:',
      formatScenario('writes', '', '{ executeAction: copy }', 'Copied'),
      formatScenario('reuses the tab', '', '{ expectText: prompt }', ''),
      formatScenario(
        'has permissions',
        'use: { permissions: [geolocation] },',
        '{ expectText: granted }, { executeAction: copy }',
        'Copied',
      ),
      formatScenario('has a new context', '', '{ expectText: prompt }', ''),
    ].join('\n'),
  }).runScenarios(url, ['--step-timeout', '10s']);
  expect(run.code, run.output).toBe(0);
});
