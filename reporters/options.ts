import { dirname, join } from 'node:path';
import type { FullConfig } from '@playwright/test/reporter';
import { listMergedShardMetadata } from '../src/results/shard-metadata.ts';
import { findRunOptions, type RunOptions } from '../src/shared/run-options.ts';
import { rebasePath } from './merge/paths.ts';

/** The defaults apply to a configuration that lists this reporter without calling cortex-test's `defineConfig`. */
function getRecordedOptions(config: FullConfig): RunOptions {
  const cwd = process.cwd();
  const rootDir =
    config.configFile && listMergedShardMetadata(config.metadata).length === 0 ? dirname(config.configFile) : cwd;
  return {
    command: 'run',
    cwd,
    rootDir,
    reportDir: join(rootDir, 'cortex-report'),
    contracts: join(rootDir, 'contracts'),
    failOn: 'breaking',
    filtered: true,
    ...findRunOptions(config),
  };
}

/**
 * Returns the run options. For a merge, these are the shards' options with directories rebased to this checkout,
 * overridden by `mergeOptions`.
 */
export function resolveRunOptions(config: FullConfig, mergeOptions?: Partial<RunOptions>): RunOptions {
  const options = getRecordedOptions(config);
  if (!mergeOptions && listMergedShardMetadata(config.metadata).length === 0) return options;
  const cwd = process.cwd();
  const rebaseDirectory = (directory: string): string => rebasePath(directory, options.cwd, cwd);
  const { rootDir, reportDir, contracts } = options;
  return {
    ...options,
    cwd,
    rootDir: rebaseDirectory(rootDir),
    reportDir: rebaseDirectory(reportDir),
    contracts: rebaseDirectory(contracts),
    ...mergeOptions,
  };
}
