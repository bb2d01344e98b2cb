import { expect, test } from 'vitest';
import { createProject, servePages } from '../../support/project.ts';

test('a reporter listed before the cortex-test reporter records a failed scenario as an unexpected failure', async () => {
  const { url } = await servePages({ '/': '<h1>Home</h1>' });
  const project = createProject({
    'playwright.config.ts': `import { defineConfig } from 'cortex-test';
      const config = defineConfig({ testDir: 'specs' });
      export default { ...config, reporter: [['blob'], ['json', { outputFile: 'all.json' }], ...config.reporter] };`,
    'specs/a.yaml': '{ name: failing, steps: [{ open: / }, { expectText: Never, timeout: 1ms }] }',
  });
  expect((await project.runScenarios(url)).code).toBe(1);
  const [jsonTest] = JSON.parse(project.readFile('all.json')).suites[0].specs[0].tests;
  expect(jsonTest).toMatchObject({ status: 'unexpected', expectedStatus: 'passed', annotations: [] });
  const contextFile = project.listFiles('test-results').find((file) => file.endsWith('error-context.md'));
  expect(project.readFile(contextFile)).toContain('heading "Home"');

  const mergeRun = await project.runCli(['report', 'blob-report']);
  expect([mergeRun.code, mergeRun.getScenario('failing').status]).toEqual([1, 'failed']);
});
