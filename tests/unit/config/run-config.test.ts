import { readdirSync, statSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parsePlaywrightArguments } from '../../../src/config/playwright-arguments.ts';
import { readRunConfigFile } from '../../../src/config/run-config.ts';
import { createRunConfig, removeTempDirectory, writeRunConfig } from '../../../src/config/run-config-writer.ts';

beforeEach(() => void vi.stubEnv('CORTEX_RUN', undefined).stubEnv('PWDEBUG', undefined));
afterEach(() => vi.unstubAllEnvs());

function createWrittenRunConfig() {
  const runConfig = createRunConfig({ rootDir: '/app' });
  onTestFinished(() => removeTempDirectory(runConfig));
  writeRunConfig(runConfig);
  return { runConfig, file: String(process.env.CORTEX_RUN) };
}

describe('transport', () => {
  test('the reader returns what the writer was given', async () => {
    const { runConfig, file } = createWrittenRunConfig();
    const optionsArbitrary = fc.record({
      vars: fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.string({ unit: 'binary' })),
      paths: fc.array(fc.record({ path: fc.string(), line: fc.nat() }, { requiredKeys: ['path'] })),
      secretNames: fc.array(fc.string()),
    });
    await fc.assert(
      fc.property(optionsArbitrary, (options) => {
        writeRunConfig({ ...runConfig, ...options });
        expect(readRunConfigFile(file)).toEqual({ ...runConfig, ...options });
      }),
      { seed: 1, numRuns: 25 },
    );
    expect(readdirSync(runConfig.tempDir)).toEqual(['run-config.json']);
  });

  test.skipIf(process.platform === 'win32')('only the user can read the directory', () => {
    expect(statSync(createWrittenRunConfig().runConfig.tempDir).mode & 0o077).toBe(0);
  });

  test('the error for an invalid file names the property, and no variable value', () => {
    const { runConfig, file } = createWrittenRunConfig();
    writeFileSync(file, JSON.stringify({ ...runConfig, vars: { password: 'hunter22' }, headed: 'yes' }));
    expect(() => readRunConfigFile(file)).toThrow(/^CORTEX_RUN (?!.*hunter22).*headed/s);
  });

  test('each run has its own temporary directory', () => {
    expect(createRunConfig({ rootDir: '/app' }).tempDir).not.toBe(createRunConfig({ rootDir: '/app' }).tempDir);
  });
});

describe('parsePlaywrightArguments', () => {
  test.each([
    'test a.spec.ts',
    'test -g name',
    'test -G name',
    'test -x',
    'test --grep-invert=name',
    'test --project=web',
    'test --last-failed',
    'test --only-changed',
    'test --test-list=list.txt',
    'test --max-failures=1',
    'test --unknown-flag value',
    'test --headed a.spec.ts',
  ])('"%s" is filtered', (commandLine) => {
    expect(parsePlaywrightArguments(commandLine.split(' ')).filtered).toBe(true);
  });

  test.each([
    ['test -c . -j 2 --retries 1 --reporter blob', { filtered: false, isReadOnly: false, headed: false }],
    ['test --shard 2/3', { filtered: false, shard: { current: 2, total: 3 } }],
    ['test --shard=two', { shard: undefined }],
    ['test --debug', { headed: true }],
    ['test --debug a.spec.ts', { headed: true, filtered: true }],
    ['test --debug=cli', { headed: false }],
    ['test --trace on', { isTraced: true, isInteractive: false }],
    ['test --list', { isListing: true }],
    ['test --ui-port=0', { isInteractive: true, isTraced: true }],
    ['test-server', { isInteractive: true, isReadOnly: false }],
    ['merge-reports test', { isReadOnly: true }],
  ])('"%s"', (commandLine, expectedOptions) => {
    expect(parsePlaywrightArguments(commandLine.split(' '))).toMatchObject(expectedOptions);
  });
});
