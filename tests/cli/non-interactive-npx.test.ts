// Runs the npx commands documented for CI and MCP clients without a TTY, against a mock registry on loopback.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI_PATH, createProject, REPOSITORY_ROOT, servePages, type TestProject } from '../support/project.ts';

const readDocsPage = (name) => readFileSync(join(REPOSITORY_ROOT, 'docs', name), 'utf8');
const mcpServer = JSON.parse(/^```json\n(.*?)^```/ms.exec(readDocsPage('agents.md'))[1]).mcpServers['cortex-test'];
const commands = [
  [mcpServer.command, ...mcpServer.args].join(' '),
  ...readDocsPage('ci.md').match(/\bnpx [^`\n]*cortex-test\b[^`\n]*/g),
];
/** The distinct prefixes of `commands`, up to and including the package name. */
const launchers = [...new Set(commands.map((command) => command.replace(/(?<= cortex-test).*/, '')))];

async function runCommandWithoutTty(command: string, project: TestProject) {
  const registry = await servePages({
    '/cortex-test': (_request, response) => {
      const version = {
        name: 'cortex-test',
        version: '9.0.0',
        bin: { 'cortex-test': 'cli.js' },
        dist: { tarball: `${registry.url}/package.tgz` },
      };
      const packument = { name: 'cortex-test', 'dist-tags': { latest: '9.0.0' }, versions: { '9.0.0': version } };
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(packument));
    },
  });
  const inheritedEnvEntries = Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name));
  const env = {
    ...Object.fromEntries(inheritedEnvEntries),
    PATH: process.env.PATH.split(':')
      .filter((directory) => !directory.includes('node_modules'))
      .join(':'),
    npm_config_userconfig: project.getPath('.npmrc-defaults'),
    npm_config_registry: registry.url,
    npm_config_noproxy: '127.0.0.1',
    npm_config_cache: project.getPath('.npm'),
    npm_config_update_notifier: 'false',
  };
  const [program, ...args] = command.split(' ');
  const { exitCode, stdout } = await new Promise((resolve) => {
    execFile(program, args, { cwd: project.directory, env }, (error, stdout) =>
      resolve({ exitCode: error?.code ?? 0, stdout }),
    ).stdin.end();
  });
  return { exitCode, stdout, hasDownloaded: registry.requests.includes('GET /package.tgz') };
}

describe.skipIf(process.platform === 'win32')('without a TTY', () => {
  test('npx without flags downloads the package from the registry', async () => {
    const { hasDownloaded } = await runCommandWithoutTty(
      'npx cortex-test --list',
      createProject({ 'package.json': '{}' }),
    );
    expect(hasDownloaded).toBe(true);
  });

  test.for(launchers)('%s installs nothing', async (launcher) => {
    const result = await runCommandWithoutTty(`${launcher} --list`, createProject({ 'package.json': '{}' }));
    expect(result).toMatchObject({ exitCode: 1, hasDownloaded: false });
  });

  test.for(launchers)('%s forwards its flags to cortex-test', async (launcher) => {
    const scenarios = 'scenarios: [{ name: first, steps: [reload] }, { name: second, steps: [reload] }]';
    const project = createProject({ 'package.json': '{}', 'specs/a.yaml': scenarios }, { installed: true });
    mkdirSync(project.getPath('node_modules/.bin'));
    symlinkSync(CLI_PATH, project.getPath('node_modules/.bin/cortex-test'));
    const { exitCode, stdout } = await runCommandWithoutTty(`${launcher} --shard 2/2 --list`, project);
    expect([exitCode, stdout.match(/first|second/g)]).toEqual([0, ['second']]);
  });
});
