import { resolve } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { findUnknownProjectError, selectProjects } from '../../../src/cli/run/project-filter.ts';
import { convertRunFlags, createPlaywrightArguments } from '../../../src/cli/run/run-arguments.ts';
import { createPlaywrightEnvironment, getFailureExitCode } from '../../../src/cli/run/run-playwright.ts';
import { createTitleFilter } from '../../../src/cli/run/title-filter.ts';
import { addRunFlags, restoreConsumedPaths } from '../../../src/cli/run-flags.ts';
import { runConfigSchema } from '../../../src/config/run-config-schema.ts';

function convertCommandLine(commandLine: string) {
  const command = addRunFlags(new Command().exitOverride()).parse(commandLine.split(' '), { from: 'user' });
  const { paths, flags } = restoreConsumedPaths(command.args, command.opts());
  const pathFilters = paths.map((path) => ({ path: resolve(path) }));
  const runConfig = convertRunFlags(flags, { command: 'run', rootDir: process.cwd(), paths: pathFilters });
  const args = createPlaywrightArguments(flags, runConfig);
  return { runConfig, args, forwardedArgs: args.filter((argument) => !argument.startsWith('--add-reporter=')) };
}

describe('flag forwarding', () => {
  test.each([
    ['-j 2 -x --no-deps', ['--workers=2', '-x', '--no-deps']],
    ['--project a --project b', ['--project=a', '--project=b']],
    ['--debug=cli', ['--debug=cli']],
    ['-u missing', ['--update-snapshots=missing']],
    ['--shuffle 42', ['--shuffle=42']],
    ['--test-list list.txt', ['--test-list=list.txt']],
    ['--var pin=1 --base-url app.test --step-timeout 1s --fail-on any --plan', []],
  ])('%s', (commandLine, expectedArgs) => {
    expect(convertCommandLine(commandLine).forwardedArgs).toEqual(expectedArgs);
  });

  test.each(['--debug', '--update-snapshots', '--shuffle'])('%s does not consume a path', (flag) => {
    for (const commandLine of [`package.json ${flag}`, `${flag} package.json`]) {
      const [pathPattern = '', ...flagArgs] = convertCommandLine(commandLine).forwardedArgs;
      expect(resolve('package.json')).toMatch(new RegExp(pathPattern));
      expect(flagArgs).toEqual([flag]);
    }
  });

  test('user reporters come after the redaction reporter, and do not replace the preflight reporter', () => {
    expect(convertCommandLine('--reporter junit --add-reporter dot').args).toEqual([
      expect.stringMatching(/^--reporter=.*mask-steps\.js,junit,.*reporter\.js$/),
      expect.stringMatching(/^--add-reporter=.*preflight-reporter\.js,dot$/),
    ]);
  });

  test('UI mode has no preflight check', () => {
    const { args, runConfig } = convertCommandLine('--ui');
    expect([args, runConfig.preflight]).toEqual([['--ui'], undefined]);
  });
});

describe('convertRunFlags', () => {
  test('returns a valid RunConfig', () => {
    const { runConfig } = convertCommandLine('src --var a=1 --contracts c --step-timeout 2s --shard 1/2 --tag smoke');
    expect(runConfigSchema.parse(runConfig)).toMatchObject({
      vars: { a: '1' },
      settings: { contracts: resolve('c'), stepTimeout: 2000 },
      shard: { current: 1, total: 2 },
    });
  });

  test.each([
    ['--test-list list.txt', true],
    ['--test-list-invert list.txt', true],
    ['--tag smoke', true],
    ['--shard 1/2 --shuffle', false],
  ])('%s sets `filtered` to %s', (commandLine, isFiltered) => {
    expect(convertCommandLine(commandLine).runConfig.filtered).toBe(isFiltered);
  });

  test('the preflight selection combines --grep, --tag and --grep-invert', () => {
    const { preflight } = convertCommandLine('--grep a/b --tag smoke --grep-invert slow').runConfig;
    const titles = ['A/B @smoke', 'a/b @smoke-slow', 'a/b slow @smoke', 'c @smoke'];
    expect(titles.filter(createTitleFilter(preflight?.grep, preflight?.grepInvert))).toEqual(['A/B @smoke']);
  });
});

describe('project selection', () => {
  const projects = [{ name: 'web' }, { name: 'web-phone' }, { name: 'staging', default: false }];

  test.each([
    [undefined, ['web', 'web-phone']],
    [['STAGING'], ['staging']],
    [['web-*'], ['web-phone']],
  ])('--project %s selects %s', (namePatterns, expectedNames) => {
    expect(selectProjects(projects, namePatterns).map(({ name }) => name)).toEqual(expectedNames);
  });

  test('an unknown name gets a suggestion', () => {
    expect(findUnknownProjectError(projects, ['web', 'stagin'])?.diagnostics[0]?.hint).toContain('staging');
  });
});

test('the exit code of a failed run depends on its last stage', () => {
  expect(getFailureExitCode(undefined)).toBe(2);
  expect(getFailureExitCode({ stage: 'validation' })).toBe(2);
  expect(getFailureExitCode({ stage: 'environment' })).toBe(3);
  expect(getFailureExitCode({ stage: 'tests', resultsFile: 'missing.json' })).toBe(1);
});

test('NO_COLOR reaches Playwright as FORCE_COLOR=0', () => {
  expect(createPlaywrightEnvironment({ NO_COLOR: '1', FORCE_COLOR: '1' })).toEqual({ FORCE_COLOR: '0' });
  expect(createPlaywrightEnvironment({ FORCE_COLOR: '1' })).toEqual({ FORCE_COLOR: '1' });
});
