import { expect, test } from 'vitest';
import { createProject, PLAYWRIGHT_CLI_PATH, servePages } from '../support/project.ts';

const createProjectFiles = (baseURL: string) => ({
  'package.json': '{ "type": "module" }',
  '.gitignore': '.*\n*.js\n',
  'playwright.config.ts': `import { defineConfig, defineStep, expect, test, z } from 'cortex-test';
const expectCookie = defineStep({
  verb: 'expectCookie',
  description: 'Checks that a cookie is set.',
  argument: z.string(),
  async run({ session }, name) {
    const cookies = await session.page.context().cookies();
    if (!cookies.some((cookie) => cookie.name === name)) throw new Error('There is no cookie ' + name);
  },
});
const expectTimeLeft = defineStep({
  verb: 'expectTimeLeft',
  description: "Checks that the test's time limit leaves room for this step.",
  run: async ({ timeoutMs }) => expect(test.info().timeout).toBeGreaterThan(timeoutMs),
});
export default defineConfig({
  testDir: 'tests',
  workers: 1,
  reporter: [['junit', { outputFile: 'junit.xml' }]],
  use: { baseURL: '${baseURL}', cortexOptions: { steps: [expectCookie, expectTimeLeft], vars: { a: 'top', b: 'top' } } },
  projects: [
    { name: 'setup', testMatch: /setup\\.ts/ },
    { name: 'web', dependencies: ['setup'], use: { storageState: 'state.json', cortexOptions: { vars: { b: 'web' } } } },
    { name: 'api', testDir: 'api', use: { cortexOptions: { specs: [] } } },
  ],
});`,
  'tests/auth.setup.ts': `import { writeFileSync } from 'node:fs';
import { test } from '@playwright/test';
const cookie = { name: 'user', value: 'ada', domain: '127.0.0.1', path: '/', expires: -1, httpOnly: false, secure: false, sameSite: 'Lax' };
test('sign in', () => writeFileSync('state.json', JSON.stringify({ cookies: [cookie], origins: [] })));`,
  'tests/old.spec.ts': `import { expect, mergeTests, test as base } from '@playwright/test';
import { test as cortexTest } from 'cortex-test';
const team = base.extend({ word: 'Hello' });
team('old', async ({ page, word }) => {
  await page.goto('/');
  await expect(page.getByText(word)).toBeVisible();
});
mergeTests(team, cortexTest)('merged', async ({ cortex, word }) => {
  await cortex.open('/');
  await cortex.expectText(word);
  await cortex.expectCookie('user');
});`,
  'api/ping.spec.ts': "import { test } from '@playwright/test';\ntest('ping', () => {});",
  'specs/home.yaml':
    'steps:\n  - open: /\n  - expectText: Hello ${a} ${b}\n  - expectCookie: user\n  - { expectTimeLeft: , timeout: 10m }',
});

test('existing Playwright projects, setup tests, fixtures and reporters work together with scenarios', async () => {
  const app = await servePages({ '/': 'Hello top web' });
  const project = createProject(createProjectFiles(app.url));
  const run = await project.runCli(['test'], { script: PLAYWRIGHT_CLI_PATH });
  expect(
    run.results.scenarios.map((scenario) => `${scenario.project} ${scenario.file} ${scenario.name} ${scenario.status}`),
    run.output,
  ).toEqual([
    'api api/ping.spec.ts ping passed',
    'web specs/home.yaml home passed',
    'setup tests/auth.setup.ts sign in passed',
    'web tests/old.spec.ts old passed',
    'web tests/old.spec.ts merged passed',
  ]);
  expect(run.code).toBe(0);
  expect(project.readFile('junit.xml')).toContain('tests="5"');

  const listRun = await project.runCli(['--list', '--project', 'web', 'specs/home.yaml']);
  expect(listRun.stdout.match(/\[\w+\]|› [\w ]+$/gm)).toEqual(['[setup]', '› sign in', '[web]', '› home']);

  project.writeFiles({ 'specs/typo.yaml': 'steps:\n  - expectCokie: user\n  - expectCookie: [user]' });
  const checkRun = await project.runCli(['check']);
  expect(checkRun.stderr).toMatch(/typo\.yaml:2:.*Did you mean "expectCookie"\?.*typo\.yaml:3:.*Expected text/s);
  expect(checkRun.code).toBe(2);
});
