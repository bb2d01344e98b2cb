// The transport of a RunConfig is a JSON file in its `tempDir`, whose path child processes inherit in CORTEX_RUN.
// The variable does not hold the JSON itself: its size is limited, and web servers would inherit the `--var` values.
// This module is separate from the reader so that the CLI can start a run without loading zod.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import type { RunConfig } from './run-config-schema.ts';

export const RUN_CONFIG_ENV_VARIABLE = 'CORTEX_RUN';

/** Creates a RunConfig from `options` and the defaults. Does not create its `tempDir`. */
export function createRunConfig(options: Partial<RunConfig> & Pick<RunConfig, 'rootDir'>): RunConfig {
  return {
    command: 'run',
    cwd: process.cwd(),
    tempDir: join(tmpdir(), `cortex-test-${randomUUID()}`),
    settings: {},
    vars: {},
    paths: [],
    filtered: false,
    secretNames: [],
    headed: false,
    isTraced: false,
    isInteractive: false,
    isListing: false,
    isReadOnly: false,
    hasTerminal: isatty(0) && isatty(1) && !process.env.CI && !options.isInteractive,
    ...options,
  };
}

/** Makes `runConfig` the result of `getRunConfig` in every process that this one starts afterwards. */
export function writeRunConfig(runConfig: RunConfig): void {
  const file = join(runConfig.tempDir, 'run-config.json');
  const partialFile = `${file}.${process.pid}`;
  mkdirSync(runConfig.tempDir, { recursive: true, mode: 0o700 });
  writeFileSync(partialFile, JSON.stringify(runConfig));
  renameSync(partialFile, file);
  process.env[RUN_CONFIG_ENV_VARIABLE] = file;
}

export function removeTempDirectory({ tempDir }: RunConfig): void {
  rmSync(tempDir, { recursive: true, force: true });
}
