import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { serveBuilds } from '../../examples/todomvc/server.mjs';
import { launchTestBrowser } from '../support/browser.ts';
import { expectScenarioResult } from '../support/page-tests.ts';
import { createProject, REPOSITORY_ROOT } from '../support/project.ts';

const todoServer = await serveBuilds();
afterAll(() => todoServer.close());

test.each(['react', 'angularjs', 'backbone'])('the TodoMVC suite passes on %s', async (buildName) => {
  const project = createProject();
  cpSync(join(REPOSITORY_ROOT, 'examples/todomvc/specs'), project.getPath('specs'), { recursive: true });
  const run = await project.runScenarios(todoServer.url, ['--var', `build=${buildName}`, '--step-timeout', '15s']);
  expect(run.code, run.output).toBe(0);
  expect(run.output).toContain('6 passed');
});

test('the builds that replace built-ins are read and operated', async () => {
  await using browser = await launchTestBrowser();
  for (const buildName of ['polymer', 'montage'])
    await expectScenarioResult(browser, todoServer.url, [
      `open: /${buildName}/`,
      'fillForm: { "What needs to be done?": Buy milk }, timeout: 15s',
      'press: Enter',
      'expectEntity: item, in: todo-list, count: 1',
      'expectText: 1 item left',
    ]);
});
