import { existsSync } from 'node:fs';
import { getCompileCacheDir } from 'node:module';
import type { FullConfig } from '@playwright/test';
import { getActiveProject } from './config/active-project.ts';
import { hasCortexReporter } from './config/entry-points.ts';
import { findRunOptions } from './shared/run-options.ts';

/**
 * Runs the preflight checks that need the web servers. If `playwright test --reporter` has replaced the cortex-test
 * reporter, returns a teardown function that evaluates contract drift instead.
 */
export default async function runGlobalSetup(config: FullConfig): Promise<(() => Promise<void>) | undefined> {
  // Workers share the CLI's compile cache. The web servers have already started, so they do not inherit
  // `NODE_COMPILE_CACHE`.
  const compileCacheDirectory = getCompileCacheDir();
  if (compileCacheDirectory) process.env.NODE_COMPILE_CACHE ??= compileCacheDirectory;
  const project = getActiveProject();
  const { runConfig } = project;
  const runOptions = findRunOptions(config) ?? project.runOptions;
  if (runConfig.preflight) await (await import('./cli/run/preflight.ts')).runChecksAfterServers(project);
  if (hasCortexReporter(config) || runConfig.isInteractive) return undefined;
  if (runOptions.command === 'snapshot') {
    throw new Error('Cannot write contracts: the configuration overrides the reporters that defineConfig returned');
  }
  if (!existsSync(runOptions.contracts)) return undefined;
  return async () => {
    const { readObservations } = await import('./playwright/contracts/observation-files.ts');
    const { reportDriftAtTeardown } = await import('../reporters/drift/teardown.ts');
    reportDriftAtTeardown(readObservations(), runOptions, config);
  };
}
