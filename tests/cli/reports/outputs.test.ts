// Runs passing, failing, flaky and skipped tests once, then checks each output of that run.
import { chmodSync } from 'node:fs';
import { expect as expectPage } from '@playwright/test';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { type CliResult, createProject, servePages } from '../../support/project.ts';
import { decompressReportData, openReport } from '../../support/report-page.ts';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const INJECTION_TEXT = `${MARKUP} \u001b[2J [link](//x.invalid) | ##[error]no\n::error::injected`;
const SECRET_PATTERN = /hunter2|4711-0815|tok3nvalue|DE89-3704|9921-7734/;

const APP_HTML = `<title>Shop</title><h1>Shop</h1>
<label>Password <input type="password"></label> <label>Card <input data-ai-sensitive></label>
<button onclick="save()">Save</button>
<button disabled style="position:absolute;left:320px;top:180px;width:128px;height:72px">Pay</button>
<div role="status"></div>
<table><tr><td>Kim<td data-ai-sensitive>DE89-3704</table> <p data-ai-sensitive>9921-7734</p>
<script>
async function save() {
  document.querySelector('tr').remove();
  await fetch('/api/save?token=tok3nvalue', { method: 'POST' });
  const typed = [...document.querySelectorAll('input')].map((input) => input.value).join(' ');
  document.querySelector('[role=status]').textContent = 'Saved ' + typed + decodeURIComponent("${encodeURIComponent(INJECTION_TEXT)}");
}
</script>`;

const SCENARIOS = `scenarios:
  - name: saves
    tags: [smoke]
    steps:
      - open: /
      - executeAction: Save
      - assertSuccess:
          - toast.contains: Saved
  - name: ${JSON.stringify(`hostile ${INJECTION_TEXT}`)}
    steps:
      - open: /
      - fillForm: { Password: "\${env.PASSWORD}", Card: "\${env.CARD}" }
      - executeAction: Save
      - assertSuccess:
          - toast.contains: Deleted
        timeout: 1s
  - name: pays
    steps:
      - open: /
      - executeAction: Pay
        timeout: 500ms
  - name: later
    skip: not built yet
    steps:
      - open: /
`;

const SPEC_SOURCE = `import { expect, test } from 'cortex-test';
test.describe('retried', () => {
  test.describe.configure({ retries: 1 });
  test('flaky', async ({}, { retry }) => expect(retry, 'first try').toBe(1));
});
test('crashes', () => process.kill(process.pid, 'SIGKILL'));
test('compares a password', async ({ cortex, page }) => {
  await cortex.open('/');
  await cortex.fillForm({ Card: '4711-0815' });
  expect(await page.getByLabel('Card').inputValue()).toBe('4711');
});
`;

const project = createProject({
  'specs/shop.yaml': SCENARIOS,
  'specs/shop.spec.ts': SPEC_SOURCE,
  'cortex-report/notes.txt': 'mine',
  'cortex-report/drift.json': '{"version":1,"changes":[]}',
});
let run: CliResult;

beforeAll(async () => {
  const app = await servePages({ '*': APP_HTML });
  const githubEnv = {
    GITHUB_ACTIONS: 'true',
    GITHUB_STEP_SUMMARY: project.getPath('summary.md'),
    GITHUB_WORKSPACE: project.directory,
  };
  run = await project.runScenarios(app.url, [], { env: { PASSWORD: 'hunter2', CARD: '4711-0815', ...githubEnv } });
});

describe('results.json', () => {
  test('lists every test with its status, including tests after a worker crash', () => {
    const summaries = run.results.scenarios.map(({ file, status, failure }) => [
      file,
      status,
      failure?.kind,
      failure?.line,
    ]);
    expect(summaries).toEqual([
      ['specs/shop.spec.ts', 'flaky', undefined, undefined],
      ['specs/shop.spec.ts', 'failed', 'error', 6],
      ['specs/shop.spec.ts', 'failed', 'error', 10],
      ['specs/shop.yaml', 'passed', undefined, undefined],
      ['specs/shop.yaml', 'failed', 'signal-missing', 14],
      ['specs/shop.yaml', 'failed', 'not-actionable', 20],
      ['specs/shop.yaml', 'skipped', undefined, undefined],
    ]);
    expect([run.code, run.results.exitCode]).toEqual([1, 1]);
    expect(run.getScenario('later').skipReason).toBe('not built yet');
  });

  test('links a signal to its event, and the event to its step', () => {
    const { steps, events } = run.getScenario('saves');
    const event = events.find(({ seq }) => seq === steps[2].signals[0].event);
    expect(event.type).toBe('toast');
    expect(steps[event.step].source).toMatchObject({ file: 'specs/shop.yaml', line: 6 });
  });
});

test('the terminal shows the line, the totals and the command that reruns the failures', () => {
  expect(run.stdout).toMatch(/> 20 \| +- executeAction: Pay\n +\| +\^/);
  expect(run.stdout).toContain('4 failed, 1 flaky, 1 passed, 1 skipped');
  expect(run.stdout).toMatch(/npx cortex-test specs\/shop.spec.ts:6 \S+:7 specs\/shop.yaml:9 \S+:17 --base-url http/);
  expect(run.output).not.toMatch(/\bat .*node_modules/);
});

test('control sequences and markup are escaped in the terminal and GitHub outputs', () => {
  expect(run.output).toContain('injected');
  expect(run.output).not.toMatch(/[^\P{Cc}\n]|##\[/u);
  const commands = run.output.split('\n').filter((line) => line.trimStart().startsWith('::'));
  expect(commands.map((line) => /^::error file=specs\/shop\.[\w.]+,line=(\d+),/.exec(line)?.[1])).toEqual([
    '6',
    '10',
    '14',
    '20',
  ]);
  expect(project.readFile('summary.md')).toContain('4 of 7 scenarios failed');
  expect(project.readFile('summary.md')).not.toMatch(/(?<!\\)<img|(?<!\\)\[link\]/);
});

test('no output contains a password, a sensitive value or a token', () => {
  const outputs = [
    run.output,
    project.readFile('cortex-report/results.json'),
    project.readFile('summary.md'),
    decompressReportData(project),
  ];
  for (const output of outputs) expect(output).not.toMatch(SECRET_PATTERN);
  expect(decompressReportData(project)).toContain('Saved ••• •••');
});

test('a run deletes stale generated files from the report directory and preserves user files', () => {
  expect(project.hasFile('cortex-report/drift.json')).toBe(false);
  expect(project.readFile('cortex-report/notes.txt')).toBe('mine');
});

test('a run does not overwrite a user-created index.html', async () => {
  project.writeFiles({ 'site/index.html': '<h1>Mine</h1>' });
  const rejectedRun = await project.runCli(['--report-dir', 'site', 'specs/shop.spec.ts']);
  expect([rejectedRun.code, project.readFile('site/index.html')]).toEqual([2, '<h1>Mine</h1>']);
  expect(rejectedRun.stderr).toContain('would replace site/index.html');
});

test.skipIf(process.platform !== 'linux')(
  'the report command opens the HTML report, or reports that it is missing',
  async () => {
    project.writeFiles({ 'bin/xdg-open': '#!/bin/sh\necho "$1" > opened.txt\n' });
    chmodSync(project.getPath('bin/xdg-open'), 0o755);
    const env = { PATH: project.getPath('bin') };
    expect((await project.runCli(['report'], { env })).code).toBe(0);
    await vi.waitFor(
      () => expect(project.readFile('opened.txt').trim()).toBe(project.getPath('cortex-report/index.html')),
      30_000,
    );
    const missingReportRun = await project.runCli(['report', '--report-dir', 'elsewhere'], { env });
    expect([missingReportRun.code, missingReportRun.stderr]).toEqual([
      2,
      expect.stringContaining('No report found at elsewhere/index.html'),
    ]);
  },
);

describe('the HTML report', () => {
  const getScenarioHash = (name: string) =>
    `#scenario=${run.results.scenarios.find((scenario) => scenario.name.includes(name)).id}`;

  test('initially selects a failure, and supports search, filters and keyboard navigation', async () => {
    const { page, unexpectedEvents } = await openReport(project);
    const [title, names] = [page.getByRole('heading', { level: 2 }), page.locator('.list .name')];
    await expectPage(page.getByRole('heading', { level: 1 })).toHaveText('4 of 7 scenarios failed, 1 flaky');
    await expectPage(names).toHaveText([/crashes/, /compares/, /hostile/, /pays/, /flaky/, /saves/, /later/]);
    await expectPage(title).toHaveText('crashes');
    await page.keyboard.press('j');
    await expectPage(title).toHaveText('compares a password');
    await page.keyboard.press('Tab');
    await expectPage(page.getByRole('article')).toBeFocused();
    await page.keyboard.press('/');
    await page.keyboard.type('NOT-actionable');
    await expectPage(names).toHaveText(['pays']);
    await page.getByRole('searchbox').clear();
    await page.getByRole('button', { name: '1 skipped' }).press('Enter');
    await expectPage(page.getByRole('article')).toContainText('not built yet');
    await page.getByRole('button', { name: '1 skipped' }).press('Enter');
    await page.getByLabel('Filter by tag').selectOption('@smoke');
    await expectPage(names).toHaveText(['saves']);
    await expectPage(page.locator('.signal')).toContainText(/met.*toast.contains.*toast shown "Saved/);
    expect(unexpectedEvents).toEqual([]);
  });

  test('shows the actual event for a missing signal, with markup escaped', async () => {
    const { page, unexpectedEvents } = await openReport(project, getScenarioHash('hostile'));
    await expectPage(page.locator('.note')).toContainText([/came instead: .*Saved/]);
    await expectPage(page.getByRole('heading', { level: 2 })).toContainText(MARKUP);
    await expectPage(page.locator('img[src=x]')).toHaveCount(0);
    expect(unexpectedEvents).toEqual([]);
  });

  test('highlights the failing line, and the target in the screenshot', async () => {
    const { page } = await openReport(project, getScenarioHash('pays'));
    await expectPage(page.locator('.faulty')).toHaveText('- executeAction: Pay');
    const highlightBox = await page.getByRole('img', { name: 'The target' }).boundingBox();
    const screenshotBox = await page.getByAltText('The page at the failure').boundingBox();
    expect((highlightBox.x - screenshotBox.x) / screenshotBox.width).toBeCloseTo(320 / 1280);
    expect(highlightBox.height / screenshotBox.height).toBeCloseTo(72 / 720);
  });

  test('shows each attempt of a flaky test, and toggles the color scheme', async () => {
    const { page } = await openReport(project, getScenarioHash('flaky'), { colorScheme: 'dark' });
    await expectPage(page.getByRole('region', { name: 'Failure' })).toContainText('first try');
    await page.getByRole('button', { name: 'Attempt 2' }).click();
    await expectPage(page.getByRole('region', { name: 'Failure' })).toHaveCount(0);
    await expectPage(page.locator('body')).toHaveCSS('background-color', 'rgb(14, 17, 23)');
    await page.getByRole('button', { name: 'Switch between light and dark' }).click();
    await expectPage(page.locator('body')).toHaveCSS('background-color', 'rgb(245, 246, 249)');
  });
});
