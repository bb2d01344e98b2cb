import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { connect } from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import { type CliResult, createProject, servePages } from '../support/project.ts';

const SUITE_FILES = {
  'specs/a.yaml': `scenarios:
  - name: first
    tags: [smoke]
    steps: [runFlow: shared.flow.yaml]
  - name: second
    tags: [smoke-slow]
    steps:
      - open: /
`,
  'specs/b (old).yml': 'name: row ${n}\neach: rows.csv\nsteps: [open: /]',
  'specs/rows.csv': 'n\n1\n',
  'specs/shared.flow.yaml': 'steps: [open: /]',
  'specs/code.spec.ts': "import { test } from 'cortex-test';\nimport './helper';\ntest('code', () => {});",
  'specs/helper.ts': '',
  'elsewhere/c.yaml': 'steps: [open: /]',
};

const parseListedTests = (run: CliResult) =>
  [...run.stdout.matchAll(/^ +(.+?):(\d+):\d+ › (.*)$/gm)].map(([, file, line, title]) => `${file}:${line} ${title}`);
const waitUntil = (assertCondition: () => void) => vi.waitFor(assertCondition, { timeout: 120_000, interval: 50 });

describe('test selection with no configuration and no local installation', () => {
  const project = createProject(SUITE_FILES);
  const listTests = async (...args: string[]) => parseListedTests(await project.runCli(['--list', ...args]));

  test('lists scenarios with their YAML file and line, together with TypeScript tests', async () => {
    expect(await listTests()).toEqual([
      'specs/code.spec.ts:3 code',
      'specs/a.yaml:2 first',
      'specs/a.yaml:5 second',
      'specs/b (old).yml:1 row 1',
    ]);
  });

  test('filters by any line of a scenario, by a path outside specs and by tag', async () => {
    expect(await listTests('specs/a.yaml:8', 'elsewhere', 'specs/b (old).yml')).toEqual([
      'elsewhere/c.yaml:1 c',
      'specs/a.yaml:5 second',
      'specs/b (old).yml:1 row 1',
    ]);
    expect(await listTests('--tag', 'smoke')).toEqual(['specs/a.yaml:2 first']);
  });

  test('--test-list selects a scenario by its line of --list output', async () => {
    project.writeFiles({ 'list.txt': 'specs/a.yaml:5:5 › second\n' });
    expect(await listTests('--test-list', 'list.txt', '--shuffle', 'specs')).toEqual(['specs/a.yaml:5 second']);
    rmSync(project.getPath('list.txt'));
  });

  test('--only-changed tracks flows, data files and imports, and git ignores generated files', async () => {
    const runGit = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: project.directory,
        encoding: 'utf8',
      });
    runGit('init', '--quiet');
    runGit('add', '.');
    runGit('commit', '--quiet', '--message', 'Start');
    expect(runGit('ls-files', '-z').split('\0').filter(Boolean).sort()).toEqual(Object.keys(SUITE_FILES).sort());
    project.writeFiles({ 'specs/rows.csv': 'n\n2\n', 'specs/helper.ts': '// edited' });
    expect(await listTests('--only-changed')).toEqual(['specs/code.spec.ts:3 code', 'specs/b (old).yml:1 row 2']);
  });

  test('deleting a scenario file removes its tests and its stub', async () => {
    rmSync(project.getPath('specs/a.yaml'));
    expect((await listTests()).join()).not.toContain('a.yaml');
    expect(project.listFiles('.cortex').join()).not.toContain('a.yaml');
  });
});

describe('environment errors', () => {
  test('an unreachable app exits with code 3 and is reported once', async () => {
    const app = await servePages({});
    app.close();
    const run = await createProject(SUITE_FILES).runScenarios(app.url);
    expect(run.output.match(/cannot be reached/g)).toHaveLength(1);
    expect([run.code, run.results.exitCode]).toEqual([3, 3]);
  });

  test("a project's failing webServer exits with code 3, and a non-default project is not checked", async () => {
    const project = createProject({
      'specs/a.yaml': 'steps: [open: /]',
      'playwright.config.js': `module.exports = require('cortex-test').defineConfig({ projects: [
        { name: 'web', use: { baseURL: 'http://127.0.0.1:1' }, webServer: { command: 'exit 7', wait: { stdout: /up/ } } },
        { name: 'staging', default: false, use: { baseURL: 'http://127.0.0.1:1' } },
      ] });`,
    });
    const run = await project.runCli([]);
    expect(run.output).toContain('projects[web].webServer was not able to start');
    expect(run.code).toBe(3);
  });

  test('a missing browser exits with code 3 and prints the install command', async () => {
    const project = createProject(SUITE_FILES);
    const env = { PATH: '', CORTEX_BROWSER: undefined, PLAYWRIGHT_BROWSERS_PATH: project.getPath('none') };
    const run = await project.runScenarios('http://127.0.0.1:1', [], { env });
    expect(run.output.match(/npx playwright install chromium/g)).toHaveLength(1);
    expect(run.code).toBe(3);
  });

  test('a browser launch failure exits with code 3 and is reported once', async () => {
    const app = await servePages({ '*': 'Hello' });
    const run = await createProject(SUITE_FILES).runScenarios(app.url, [], {
      env: { CORTEX_BROWSER: process.execPath },
    });
    expect(run.output.match(/The browser did not start/g), run.output).toHaveLength(1);
    expect(run.code).toBe(3);
  });
});

test('--help exits with code 0 if its reader has closed the pipe', async () => {
  const { child, resultPromise } = createProject({}).startCli(['--help']);
  child.stdout?.destroy();
  expect(await resultPromise).toMatchObject({ code: 0, stderr: '' });
});

test('with --base-url, the scenarios run without a plain Playwright configuration', async () => {
  const app = await servePages({ '*': 'Hello' });
  const project = createProject({
    'specs/a.yaml': 'steps: [open: /]',
    'playwright.config.js': `// Not imported from 'cortex-test'.
      module.exports = { webServer: { command: 'echo > started', wait: { stdout: /up/ } } };`,
  });
  const run = await project.runScenarios(app.url, [], { env: { NO_COLOR: '1' } });
  expect(run.stderr).toBe(
    'playwright.config.js does not use defineConfig from cortex-test, so the scenarios run without it.\n',
  );
  expect([run.code, run.results.scenarios.length, project.hasFile('started')]).toEqual([0, 1, false]);
});

test('two concurrent runs in one directory have independent flags and exit codes', async () => {
  const app = await servePages({ '*': 'Hello' });
  const project = createProject({ 'specs/a.yaml': 'steps: [open: /, expectText: "${word}"]' });
  const runScenarioWithExpectedText = (expectedText: string) =>
    project.runScenarios(app.url, [
      '--var',
      `word=${expectedText}`,
      '--report-dir',
      expectedText,
      '--output',
      `${expectedText}-output`,
    ]);
  expect(
    (await Promise.all([runScenarioWithExpectedText('Hello'), runScenarioWithExpectedText('Goodbye')])).map(
      ({ code }) => code,
    ),
  ).toEqual([0, 1]);
});

describe.skipIf(process.platform === 'win32')('commands stopped by a signal', () => {
  test.each([
    ['SIGTERM', 130],
    ['SIGKILL', null],
  ] as const)('after %s, a run closes its browser and its web server', async (signal, expectedCode) => {
    const streamState = { opened: false, closed: false, port: 0 };
    const app = await servePages({
      '/': '<script>new EventSource("/stream")</script>',
      '/stream': (request, response) => {
        response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n');
        streamState.opened = true;
        request.socket.on('close', () => Object.assign(streamState, { closed: true }));
      },
    });
    const project = createProject({
      'specs/a.yaml': 'steps: [open: /, wait: 5m]',
      'server.js':
        "const server = require('net').createServer().listen(0, '127.0.0.1', () => { require('fs').writeFileSync('port', String(server.address().port)); console.log('up'); });",
      'playwright.config.js':
        "module.exports = require('cortex-test').defineConfig({ webServer: { command: 'node server.js', wait: { stdout: /up/ } } });",
    });
    const { child, resultPromise, getOutput } = project.startCli(['--base-url', app.url]);
    await waitUntil(() => expect(streamState.opened, getOutput()).toBe(true));
    child.kill(signal);
    // Resolves only after the Playwright process, which inherits the output pipes, has also exited.
    expect((await resultPromise).code).toBe(expectedCode);
    await waitUntil(() => expect(streamState.closed).toBe(true));
    const connectionResult = new Promise((resolve) =>
      connect(Number(project.readFile('port')), '127.0.0.1')
        .on('error', resolve)
        .on('connect', resolve),
    );
    expect(await connectionResult).toMatchObject({ code: 'ECONNREFUSED' });
  });

  test('--watch reruns the files that use a changed flow, and continues after an invalid file', async () => {
    const project = createProject(SUITE_FILES);
    const { child, resultPromise, getOutput } = project.startCli(['--watch', '--list']);
    const writeFilesAndReadOutput = async (files: Record<string, string>) => {
      await waitUntil(() => expect(getOutput()).toMatch(/Ctrl-C to stop\.\n$/));
      const outputOffset = getOutput().length;
      project.writeFiles(files);
      await waitUntil(() => expect(getOutput().slice(outputOffset)).toContain('Watching'));
      return getOutput().slice(outputOffset);
    };
    expect(await writeFilesAndReadOutput({ 'specs/new.yaml': 'steps: [opn: /]' })).toContain('Unknown verb "opn"');
    const stdout = await writeFilesAndReadOutput({ 'specs/shared.flow.yaml': 'steps: [reload]' });
    expect(parseListedTests({ stdout } as CliResult)).toEqual(['specs/a.yaml:2 first', 'specs/a.yaml:5 second']);
    child.kill('SIGINT');
    expect((await resultPromise).code).toBe(130);
  });
});
