import { describe, expect, test, vi } from 'vitest';
import { createProject, servePages } from '../support/project.ts';
import { openReport } from '../support/report-page.ts';

const CONFIG = `import { defineConfig, defineStep } from 'cortex-test';
const defineFault = (verb, run) => defineStep({ verb, description: 'Breaks the browser.', run: ({ session }) => run(session.page) });
const release = Promise.withResolvers();
const steps = [
  defineFault('waitForAfter', () => release.promise),
  defineFault('releaseStep', async () => release.resolve()),
  defineFault('crashTab', async (page) => {
    (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
    await page.waitForEvent('crash');
  }),
  defineFault('killBrowser', async (page) => {
    const cdp = await page.context().browser().newBrowserCDPSession();
    const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
    process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await page.waitForEvent('close');
  }),
  defineFault('neverReturn', () => new Promise(() => {})),
];
export default defineConfig({ testDir: 'specs', timeout: 5000, use: { extraHTTPHeaders: { 'x-team': 'qa' }, cortexOptions: { steps } } });`;

async function serveApp() {
  const deletions: string[] = [];
  const app = await servePages({
    '/': (_request, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'id=kim; HttpOnly' }).end(`<h1>Home</h1>
        <button onclick="setTimeout(() => { for (;;); })">Hang</button>
        <button onclick="setInterval(() => { throw new Error('Broken') }, 1)">Throw</button>
        <button onclick="fetch('/fail', { method: 'POST' }).then(() => missingFunction())">Save</button>`),
    '/fail': (_request, response) => void setTimeout(() => response.writeHead(500).end(), 300),
    '*': (request, response) => {
      if (request.method === 'DELETE')
        deletions.push(`${request.url} ${request.headers.cookie} ${request.headers['x-team']}`);
      response.end();
    },
  });
  return { ...app, deletions };
}

const listStatuses = ({ steps }) => steps.map(({ verb, status }) => `${verb} ${status}`);

test('a request in `after` is sent with the cookies and headers after a crash, hang, page error or timeout', async () => {
  const failingStepByName = {
    tab: 'crashTab',
    browser: 'killBrowser',
    hang: '{ executeAction: Hang }',
    errors: '{ executeAction: Throw }',
    timeout: '{ neverReturn: null, timeout: 1ms }',
  };
  const scenarios = Object.entries(failingStepByName).map(
    ([name, failingStep]) => `
  - name: ${name}
    steps: [{ open: / }, ${failingStep}, { expectText: Never }]
    after: [{ expectText: Home, timeout: 1ms }, { runFlow: delete.flow.yaml, with: { id: ${name} } }]`,
  );
  const app = await serveApp();
  const project = createProject({
    'playwright.config.ts': CONFIG,
    'specs/delete.flow.yaml': 'params: [id]\nsteps: [{ request: "DELETE /customers/${id}" }]',
    'specs/a.yaml': `scenarios:${scenarios.join('')}`,
  });
  const run = await project.runScenarios(app.url, ['--workers', '2']);
  expect(app.deletions.toSorted(), run.output).toEqual(
    Object.keys(failingStepByName)
      .map((name) => `/customers/${name} id=kim qa`)
      .sort(),
  );
  expect(run.results.scenarios.map(({ status }) => status)).toEqual(Object.keys(failingStepByName).map(() => 'failed'));
  expect(run.getScenario('timeout').failure.kind).toBe('timeout');
  expect(listStatuses(run.getScenario('timeout'))[1]).toBe('neverReturn interrupted');
});

test('a crash during `after` does not stop its request, and an abandoned step does not resume during it', async () => {
  const app = await serveApp();
  const project = createProject({
    'playwright.config.ts': CONFIG,
    'specs/a.yaml': `scenarios:
  - name: crash
    steps: [{ open: / }]
    after: [crashTab, { expectText: Home }, { request: DELETE /customers/1 }]
  - name: abandoned
    steps: [{ open: / }, { waitForAfter: null, timeout: 1ms }, { request: GET /not-reached }]
    after: [{ request: DELETE /customers/2 }, releaseStep, { request: DELETE /customers/3 }]`,
  });
  const run = await project.runScenarios(app.url, ['--workers', '2']);
  expect(app.deletions.toSorted(), run.output).toEqual([1, 2, 3].map((id) => `/customers/${id} id=kim qa`));
  expect(app.requests).not.toContain('GET /not-reached');
  expect(listStatuses(run.getScenario('abandoned'))[1]).toBe('waitForAfter interrupted');
  expect(run.getScenario('crash').failure).toMatchObject({ kind: 'page-error', message: 'The page crashed' });
});

test('a step cancelled by an asynchronous failure has the status interrupted in every output', async () => {
  const project = createProject({
    'specs/a.yaml':
      '{ name: late, steps: [{ open: / }, { repeat: 1, steps: [{ executeAction: Save }] }, { wait: 1m }] }',
  });
  const run = await project.runScenarios((await serveApp()).url, ['--step-timeout', '10s']);
  expect(listStatuses(run.getScenario('late'))).toEqual([
    'open passed',
    'repeat failed',
    'executeAction failed',
    'wait interrupted',
  ]);
  expect(run.stdout).toContain('- wait 60s (interrupted)');
  const { page } = await openReport(project);
  await expect.poll(() => page.locator('.step.interrupted').textContent()).toContain('wait 60s');
});

describe.skipIf(process.platform === 'win32')('Ctrl-C', () => {
  test('interrupts the running step, and then `after` runs', async () => {
    const app = await serveApp();
    const project = createProject({
      'specs/a.yaml': `name: stopped
steps: [{ open: / }, { request: GET /started }, { expectText: Never, timeout: 5m }, { request: GET /not-reached }]
after: [{ expectText: Home }, { request: DELETE /customers/1 }]`,
    });
    const { child, resultPromise } = project.startCli(['--base-url', app.url]);
    await vi.waitFor(() => expect(app.requests).toContain('GET /started'), { timeout: 120_000 });
    child.kill('SIGINT');
    const run = await resultPromise;
    expect([run.code, app.deletions]).toEqual([130, ['/customers/1 id=kim undefined']]);
    expect(app.requests).not.toContain('GET /not-reached');
    const scenario = run.getScenario('stopped');
    expect(scenario).toMatchObject({ status: 'skipped', skipReason: 'interrupted' });
    // SIGINT arrives during either the `request` step or the following `expectText` step.
    expect(listStatuses(scenario).slice(-3)).toEqual([
      expect.stringMatching(/ interrupted$/),
      'expectText passed',
      'request passed',
    ]);
  });
});
