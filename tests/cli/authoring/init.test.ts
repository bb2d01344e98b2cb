import { expect, test } from 'vitest';
import { createProject, servePages } from '../../support/project.ts';

const app = servePages({
  '/': `<h1>Orders</h1><label>Find <input></label><button>New order</button><button>Inbox 3</button>
    <script>throw new Error('An "old" slip')</script>`,
  '/quiet': '<h1>Orders</h1>',
});

test('init with a URL generates a passing scenario for that page, and is idempotent', async () => {
  const project = createProject();
  const firstRun = await project.runCli(['init', (await app).url]);
  expect(firstRun.code, firstRun.output).toBe(0);
  expect(firstRun.stdout).toContain('The page throws');
  expect(project.readFile('specs/first.yaml')).toMatch(
    /\$schema=\.\.\/node_modules\/cortex-test\/dist\/scenario.schema.json\n.*expectScreen: Orders\n.*expectAction: New order\n$/s,
  );
  const readProjectFiles = () => project.listFiles().map((file) => [file, project.readFile(file)]);
  const initialFiles = readProjectFiles();
  expect((await project.runCli(['init'])).stdout).not.toMatch(/created|added/);
  expect(readProjectFiles()).toEqual(initialFiles);
  const run = await project.runCli(['--workers', '1']);
  expect(run.code, run.output).toBe(0);
});

test('init without a URL generates a self-contained scenario', async () => {
  const project = createProject({ 'package.json': '{ "type": "module" }' }, { installed: true });
  await project.runCli(['init']);
  const run = await project.runCli(['--workers', '1']);
  expect(run.code, run.output).toBe(0);
  expect(run.results.scenarios).toHaveLength(1);
  const [, schema = ''] = /\$schema=(.*)/.exec(project.readFile('specs/first.yaml')) ?? [];
  expect(project.hasFile(`specs/${schema}`)).toBe(true);
});

test('init preserves an existing configuration and .gitignore entries, and prints a command that passes', async () => {
  const config = "module.exports = { testDir: 'e2e' };\n";
  const project = createProject({ 'playwright.config.js': config, '.gitignore': '/node_modules\r\n.env' });
  const { stdout } = await project.runCli(['init', `${(await app).url}/quiet`]);
  expect(project.listFiles().sort()).toEqual(['.gitignore', 'playwright.config.js', 'specs/first.yaml']);
  expect(project.readFile('playwright.config.js')).toBe(config);
  expect(project.readFile('.gitignore')).toBe(
    '/node_modules\r\n.env\r\ncortex-report/\r\ntest-results/\r\nblob-report/\r\n',
  );
  const run = await project.runCli((/Run it: +npx cortex-test (.*)/.exec(stdout)?.[1] ?? '').split(' '));
  expect(run.code, run.output).toBe(0);
});

test('init writes no file if the app is unreachable', async () => {
  const stoppedServer = await servePages({});
  stoppedServer.close();
  const project = createProject();
  expect((await project.runCli(['init', stoppedServer.url])).code).toBe(3);
  expect(project.listFiles()).toEqual([]);
});
