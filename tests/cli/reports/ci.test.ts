// Tests shard merging, Playwright's built-in reporters, a remote browser server and the report after SIGINT.
import { cpSync, renameSync, rmSync } from 'node:fs';
import { expect as expectPage } from '@playwright/test';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { findBrowser } from '../../../src/config/find-browser.ts';
import {
  type CliResult,
  createProject,
  PLAYWRIGHT_CLI_PATH,
  servePages,
  type TestProject,
} from '../../support/project.ts';
import { openReport } from '../../support/report-page.ts';

const renderScreen = (id: string, body: string) =>
  `<title>${id}</title><main data-ai-screen="${id}"><h1>${id}</h1>${body}</main>`;
const createPages = (exportId: string) => ({
  '/': renderScreen('home', `<a data-ai-action="open-orders" href="/orders">Orders</a>`),
  '/orders': renderScreen('orders', `<button data-ai-action="${exportId}">Export</button><button>Print</button>`),
  '/about': renderScreen('about', '<button>Contact</button>'),
});
const SPECS = {
  'specs/a.yaml': 'name: browse\nsteps:\n  - open: /\n  - executeAction: open-orders\n  - expectScreen: orders\n',
  'specs/b.yaml': 'name: export\nsteps:\n  - open: /orders\n  - executeAction: export-csv\n    timeout: 1s\n',
  'specs/c.yaml': 'name: about\nsteps:\n  - open: /about\n  - expectText: Contact\n',
};

const app = await servePages(createPages('export-csv'));
const readContractFiles = (project: TestProject) =>
  project.listFiles('contracts').map((file) => [file, project.readFile(file)]);

/**
 * Runs each of `shardCount` shards in a separate project directory, moves its blob report into `targetProject`, and
 * deletes the directory.
 */
async function runShards(shardCount: number, command: string[], targetProject: TestProject) {
  rmSync(targetProject.getPath('blobs'), { recursive: true, force: true });
  targetProject.writeFiles({ 'blobs/.keep': '' });
  for (let shardNumber = 1; shardNumber <= shardCount; shardNumber++) {
    const shardProject = createProject(SPECS);
    if (targetProject.hasFile('contracts'))
      cpSync(targetProject.getPath('contracts'), shardProject.getPath('contracts'), { recursive: true });
    await shardProject.runScenarios(app.url, [
      ...command,
      '--shard',
      `${shardNumber}/${shardCount}`,
      '--reporter',
      'blob',
      '--trace',
      'retain-on-failure',
    ]);
    renameSync(shardProject.getPath('blob-report'), targetProject.getPath(`blobs/machine-${shardNumber}`));
    rmSync(shardProject.directory, { recursive: true });
  }
}

describe('shards', () => {
  const [unshardedProject, mergeProject] = [createProject(SPECS), createProject(SPECS)];
  let unshardedRun: CliResult;
  let mergeRun: CliResult;

  beforeAll(async () => {
    await unshardedProject.runScenarios(app.url, ['snapshot']);
    await runShards(2, ['snapshot'], mergeProject);
    await mergeProject.runCli(['report', 'blobs']);
    Object.assign(app.pages, createPages('download-csv'));
    const env = {
      PLAYWRIGHT_HTML_OPEN: 'never',
      PLAYWRIGHT_JUNIT_OUTPUT_FILE: 'junit.xml',
      GITHUB_WORKSPACE: unshardedProject.directory,
    };
    unshardedRun = await unshardedProject.runScenarios(app.url, ['--reporter', 'junit,github,html'], { env });
    await runShards(3, [], mergeProject);
    const githubEnv = {
      GITHUB_ACTIONS: 'true',
      GITHUB_STEP_SUMMARY: mergeProject.getPath('summary.md'),
      GITHUB_WORKSPACE: mergeProject.directory,
    };
    mergeRun = await mergeProject.runCli(['report', 'blobs', '--reporter', 'junit'], {
      env: { ...githubEnv, PLAYWRIGHT_JUNIT_OUTPUT_NAME: 'merged.xml' },
    });
  }, 400_000);

  test('merged snapshot shards produce the same contracts as an unsharded run', () => {
    expect(readContractFiles(unshardedProject).length).toBeGreaterThan(2);
    expect(readContractFiles(mergeProject)).toEqual(readContractFiles(unshardedProject));
  });

  test('merged shards produce the same results, drift, coverage and exit code as an unsharded run', () => {
    const serializeResultsWithoutTimings = ({ results }: CliResult) =>
      JSON.stringify(results, (key, value) => (/Ms$|^startedAt$|^seq$/.test(key) ? 0 : value), 1);
    expect([unshardedRun.code, mergeRun.code]).toEqual([1, 1]);
    expect(serializeResultsWithoutTimings(mergeRun)).toBe(serializeResultsWithoutTimings(unshardedRun));
    expect(unshardedProject.readFile('cortex-report/drift.json')).toContain('action-renamed');
    for (const file of ['drift.json', 'drift.md', 'coverage.json']) {
      expect(mergeProject.readFile(`cortex-report/${file}`)).toBe(unshardedProject.readFile(`cortex-report/${file}`));
    }
  });

  test('a merge writes the JUnit file to the project, and keeps the attachments that it links to', () => {
    const attachments = [...mergeProject.readFile('merged.xml').matchAll(/\[\[ATTACHMENT\|(.*?)]]/g)].map(
      ([, path]) => path,
    );
    expect(attachments).toContainEqual(expect.stringMatching(/\.zip$/));
    expect(attachments.filter((path) => !mergeProject.hasFile(path))).toEqual([]);
    expect(mergeProject.listFiles().filter((file) => /cortex-merge|\.jsonl$/.test(file))).toEqual([]);
  });

  test('a merge reports drift in the terminal, as an annotation and in the job summary', () => {
    expect(mergeRun.stdout).toContain('Contract drift: 1 breaking');
    expect(mergeRun.stdout).toMatch(/^::error file=specs\/b.yaml,line=4,title=action-renamed on orders::/m);
    expect(mergeProject.readFile('summary.md')).toContain('download-csv');
  });

  test('the merged HTML report shows the screenshot, the drift comparison, coverage and the screen map', async () => {
    const { page, unexpectedEvents } = await openReport(mergeProject);
    await expectPage(page.getByAltText('The page at the failure')).toHaveJSProperty('naturalWidth', 1280);
    await page.getByRole('link', { name: /^Drift/ }).click();
    await expectPage(page.locator('.sides figure')).toHaveText([/Before.*export-csv/, /After.*download-csv/]);
    await page.getByRole('link', { name: 'specs/b.yaml:4' }).click();
    await expectPage(page.getByRole('heading', { level: 2 })).toHaveText('export');
    await page.getByRole('link', { name: /^Coverage/ }).click();
    await expectPage(page.locator('li.used')).toContainText(['open-orders']);
    await expectPage(page.locator('li.unused')).toContainText(['print']);
    await page.getByRole('link', { name: /^Map/ }).click();
    await page.getByRole('link', { name: 'orders', exact: true }).press('Enter');
    await expectPage(page.getByRole('row', { name: 'home open-orders orders' })).toBeVisible();
    expect(unexpectedEvents).toEqual([]);
  });

  test("Playwright's reporters show the YAML line and the failure message", () => {
    expect(unshardedProject.readFile('junit.xml')).toMatch(
      /<testsuite name="specs.b\.yaml".*locate-failed.*at specs\/b.yaml:4/s,
    );
    expect(unshardedProject.readFile('junit.xml').match(/> 4 \|/g)).toHaveLength(1);
    expect(unshardedRun.stdout.match(/^::error .*/gm)).toEqual([
      expect.stringMatching(/file=specs\/b.yaml,.*line=4,.*locate-failed/),
    ]);
    expect(unshardedProject.hasFile('playwright-report/index.html')).toBe(true);
  });

  test('a merge fails if a shard is missing, even if all scenarios passed', async () => {
    const partialMergeRun = await mergeProject.runCli([
      'report',
      'blobs/machine-1',
      'blobs/machine-3',
      '--fail-on',
      'never',
      '--reporter',
      'json',
    ]);
    expect(partialMergeRun.results.scenarios.map(({ status }) => status)).toEqual(['passed', 'passed']);
    expect(partialMergeRun.code).toBe(1);
    expect(partialMergeRun.stderr).toContain('Shard 2/3 is missing');
    expect(JSON.parse(partialMergeRun.stdout).stats.expected).toBe(2);
  });

  test('a merge rejects a truncated blob report', async () => {
    mergeProject.writeFiles({ 'blobs/report-4.zip': 'PK' });
    const rejectedRun = await mergeProject.runCli(['report', 'blobs']);
    expect([rejectedRun.code, rejectedRun.stderr]).toEqual([
      2,
      expect.stringContaining('blobs/report-4.zip is not a complete blob report'),
    ]);
  });
});

test('scenarios run on a browser server', async () => {
  const launchOptions = JSON.stringify({ ...findBrowser() });
  const project = createProject(SPECS);
  const server = project.startCli(['run-server', '--host', '127.0.0.1', '--port', '0', '--unsafe'], {
    script: PLAYWRIGHT_CLI_PATH,
  });
  const endpoint = await vi.waitUntil(() => /ws:\S+/.exec(server.getOutput())?.[0], 60_000);
  const env = { PW_TEST_CONNECT_WS_ENDPOINT: `${endpoint}?launch-options=${encodeURIComponent(launchOptions)}` };
  const run = await project.runScenarios(app.url, ['specs/a.yaml'], { env });
  server.child.kill();
  expect(run.code, run.output).toBe(0);
  expect(run.getScenario('browse').events.map(({ type }) => type)).toContain('route');
});

test.skipIf(process.platform === 'win32')('SIGINT writes a report that is marked as interrupted', async () => {
  const project = createProject({
    ...SPECS,
    'specs/b.yaml': 'name: slow\nsteps:\n  - open: /about?slow\n  - expectText: Never\n    timeout: 2m\n',
  });
  const initialRequestCount = app.requests.length;
  const cliProcess = project.startCli(['--base-url', app.url, '--workers', '1']);
  await vi.waitUntil(() => app.requests.slice(initialRequestCount).includes('GET /about'), 120_000);
  cliProcess.child.kill('SIGINT');
  const run = await cliProcess.resultPromise;
  expect(run.code).toBe(130);
  expect(run.results).toMatchObject({ exitCode: 1, interrupted: true });
  expect(run.results.scenarios.map(({ status, skipReason }) => skipReason ?? status)).toEqual([
    'passed',
    'interrupted',
    'did not run',
  ]);
  const { page } = await openReport(project);
  await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('Interrupted: 1 scenario passed, 2 skipped');
});
