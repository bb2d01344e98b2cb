import { rmSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { createProject, PLAYWRIGHT_CLI_PATH, servePages, type TestProject } from '../../support/project.ts';
import { openReport } from '../../support/report-page.ts';

const ORDERS_PAGE = '<h1>Orders</h1><button>Save</button><button>Print</button>';
const createScenario = (name) => `{ name: ${name}, steps: [{ open: /${name} }, { expectAction: Save }] }`;
const FILES = {
  'playwright.config.js': `const { TITLE, SPECS, PROJECTS = 'desk,phone', BASE_URL } = process.env;
    module.exports = require('cortex-test').defineConfig({
      testDir: 'specs', workers: 1, grep: TITLE ? new RegExp(TITLE) : undefined,
      use: { baseURL: BASE_URL, cortexOptions: { specs: SPECS } },
      projects: PROJECTS.split(',').map((name) => ({ name })),
    });`,
  'specs/a.yaml': `scenarios: [${createScenario('orders')}, ${createScenario('invoices')}]`,
  'specs/b.yaml': createScenario('reports'),
  'contracts/openapi.yaml': 'openapi: 3.1.0\ninfo: { title: Shop, version: "1" }\n',
  // Simulates ENOSPC, because file permissions cannot cause a write error for the root user.
  'full-disk.cjs': `const fs = require('node:fs');
    const { openSync } = fs;
    fs.openSync = (path, flags, ...rest) => {
      if (flags !== 'w' || !String(path).includes(process.env.FULL_PATH)) return openSync(path, flags, ...rest);
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    };`,
};

const readContracts = (project: TestProject) =>
  Object.fromEntries(project.listFiles('contracts').map((file) => [file, project.readFile(file)]));

let baselineFiles: Record<string, string>;

/** Creates a project that contains `baselineFiles`, and serves an app that returns `ordersPage` at /orders. */
async function createRecordedProject(ordersPage = ORDERS_PAGE) {
  const { url } = await servePages({ '/orders': ordersPage, '*': '<button>Save</button>' });
  const project = createProject({ ...FILES, ...baselineFiles });
  const runCli = (args, env = {}, script = undefined) =>
    project.runCli(args, { env: { BASE_URL: url, ...env }, script });
  return { project, runCli };
}

beforeAll(async () => {
  const { project, runCli } = await createRecordedProject();
  const snapshotRun = await runCli(['snapshot']);
  expect(snapshotRun.code, snapshotRun.output).toBe(0);
  baselineFiles = readContracts(project);
});

test('a snapshot preserves a user file in the contracts directory', () => {
  expect(Object.keys(baselineFiles)).toHaveLength(5);
  expect(baselineFiles['contracts/openapi.yaml']).toBe(FILES['contracts/openapi.yaml']);
});

test.for([
  ['grep', { TITLE: 'orders' }, 4],
  ['specs', { SPECS: 'specs/b.yaml' }, 4],
  ['projects', { PROJECTS: 'desk' }, 3],
])("a snapshot keeps the contracts of tests that the configuration's %s excluded", async ([, env, keptCount]) => {
  const { project, runCli } = await createRecordedProject();
  const snapshotRun = await runCli(['snapshot'], env);
  expect(snapshotRun.stdout).toContain(`Kept the contracts of ${keptCount} recorded tests`);
  expect(readContracts(project)).toEqual(baselineFiles);
});

test('a snapshot deletes the contracts of a deleted scenario and of a deleted file', async () => {
  const { project, runCli } = await createRecordedProject();
  project.writeFiles({ 'specs/a.yaml': createScenario('orders') });
  rmSync(project.getPath('specs/b.yaml'));
  await runCli(['snapshot']);
  expect(project.listFiles('contracts')).toEqual([
    'contracts/_orders.yaml',
    'contracts/openapi.yaml',
    'contracts/seen.json',
  ]);
});

test('a snapshot keeps the contracts of a test whose title is computed', async () => {
  const { url } = await servePages({ '*': '<button>Save</button>' });
  const project = createProject({
    'specs/a.spec.ts': `import { test } from 'cortex-test';
      for (const name of process.env.PAGES.split(',')) test(\`opens \${name}\`, ({ cortex }) => cortex.open('/' + name));`,
  });
  for (const PAGES of ['orders,invoices', 'orders']) {
    expect((await project.runScenarios(url, ['snapshot', '--step-timeout', '10s'], { env: { PAGES } })).code).toBe(0);
  }
  expect(project.hasFile('contracts/_invoices.yaml')).toBe(true);
});

test.for([
  ['seen.json', 'contracts'],
  ['results.json', 'cortex-report'],
])('an error while writing %s is reported, exits with code 3 and modifies no contract', async ([file, directory]) => {
  const { project, runCli } = await createRecordedProject('<button>Save</button>');
  const snapshotRun = await runCli(['snapshot', '-g', 'desk.*orders'], {
    FULL_PATH: file,
    NODE_OPTIONS: '--require ./full-disk.cjs',
  });
  expect(snapshotRun.code).toBe(3);
  expect(snapshotRun.stdout).toContain(`Cannot write ${directory}: ENOSPC`);
  expect(snapshotRun.stdout).toContain('No contract was written');
  expect(readContracts(project)).toEqual(baselineFiles);
  const hasReport = directory !== 'cortex-report';
  expect([snapshotRun.stdout.includes('Report:'), project.listFiles('cortex-report').length > 0]).toEqual([
    hasReport,
    hasReport,
  ]);
});

test('an invalid contract stops a run with exit code 2', async () => {
  const { project, runCli } = await createRecordedProject();
  project.writeFiles({ 'contracts/_orders.yaml': '' });
  expect(await runCli([])).toMatchObject({ code: 2, output: expect.stringContaining('_orders.yaml:1') });
});

test('the exported configuration decides whether drift fails, not the latest defineConfig call', async () => {
  const { project, runCli } = await createRecordedProject(ORDERS_PAGE.replace('<button>Print</button>', ''));
  const unusedConfig = "require('cortex-test').defineConfig({ use: { cortexOptions: { failOn: 'never' } } });";
  project.writeFiles({ 'playwright.config.js': `${FILES['playwright.config.js']}\n${unusedConfig}` });
  expect(await runCli(['-g', 'desk.*orders'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('action-removed'),
  });
});

test('drift is evaluated when --reporter replaces the cortex-test reporter, and again by a merge', async () => {
  const playwrightArgs = ['test', '--reporter=blob', '-g', 'desk.*orders'];
  const unchangedRun = await (await createRecordedProject()).runCli(playwrightArgs, {}, PLAYWRIGHT_CLI_PATH);
  expect(unchangedRun).toMatchObject({ code: 0, stderr: expect.stringContaining('Contract drift: none') });

  const { runCli } = await createRecordedProject(ORDERS_PAGE.replace('<button>Print</button>', ''));
  const driftedRun = await runCli(playwrightArgs, {}, PLAYWRIGHT_CLI_PATH);
  expect(driftedRun).toMatchObject({ code: 1, stderr: expect.stringMatching(/action-removed.*Print/) });
  expect((await runCli(['report', 'blob-report'])).code).toBe(1);
  expect((await runCli(['report', 'blob-report', '--fail-on', 'never'])).code).toBe(0);
});

test('a merge that accepts drift keeps the failure of --fail-on-flaky-tests', async () => {
  const { project, runCli } = await createRecordedProject(ORDERS_PAGE.replace('<button>Print</button>', ''));
  project.writeFiles({
    'specs/flaky.spec.js': `const { test, expect } = require('cortex-test');
      test('flaky orders', () => expect(test.info().retry).toBe(1));`,
  });
  const playwrightArgs = ['test', '--reporter=blob', '-g', 'desk.*orders', '--retries=1', '--fail-on-flaky-tests'];
  expect((await runCli(playwrightArgs, {}, PLAYWRIGHT_CLI_PATH)).stderr).toMatch(/action-removed.*Print/);
  const mergeRun = await runCli(['report', 'blob-report', '--fail-on', 'never']);
  expect(mergeRun).toMatchObject({ code: 1, stdout: expect.stringContaining('1 flaky') });
});

test('no output reports a match when no scenario ran', async () => {
  const { project, runCli } = await createRecordedProject();
  const { stdout } = await runCli(['-g', 'no such title']);
  expect(stdout).toContain('Contract drift: not compared');
  expect(project.readFile('cortex-report/drift.md')).toContain('not compared');
  expect(JSON.parse(project.readFile('cortex-report/drift.json')).compared).toBe(false);
  const { page } = await openReport(project);
  await page.getByRole('link', { name: 'Drift' }).click();
  await expect.poll(() => page.locator('.page').innerText()).toBe('Nothing was compared with the contracts.');
});

test('a snapshot records a polled page only in its awaited state', async () => {
  const jobServer = await servePages({
    '/': `<h1>Export</h1><button></button>
      <script>document.querySelector('button').textContent = sessionStorage.caption ?? 'Cancel'; sessionStorage.caption = 'Download'</script>`,
  });
  const jobProject = createProject({
    'specs/job.yaml': 'steps: [open: /, { retry: 5s, steps: [reload, expectAction: Download] }]',
  });
  await jobProject.runScenarios(jobServer.url, ['snapshot']);
  const contractText = jobProject
    .listFiles('contracts')
    .map((file) => jobProject.readFile(file))
    .join();
  expect(contractText).toContain('Download');
  expect(contractText).not.toContain('Cancel');
});
