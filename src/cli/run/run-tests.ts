// A run with default flags does not load Playwright, zod or the configuration in this process. Keep those imports
// dynamic.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ConfigLocation, findConfig } from '../../config/config-location.ts';
import type { Project } from '../../config/project.ts';
import type { RunConfig } from '../../config/run-config-schema.ts';
import type { PathFilter } from '../../scenario/select.ts';
import { EXIT_CODES } from '../../shared/diagnostics.ts';
import { createConfigArguments } from '../default-config.ts';
import { PlainConfigError } from '../errors.ts';
import { createNoScenariosError, resolvePathFilters } from '../path-filters.ts';
import { type RunFlags, restoreConsumedPaths } from '../run-flags.ts';
import { convertRunFlags, createPlaywrightArguments, isUiMode } from './run-arguments.ts';
import { runPlaywright } from './run-playwright.ts';

async function runWithConfig(
  command: RunConfig['command'],
  pathFilters: PathFilter[],
  flags: RunFlags,
  location: ConfigLocation,
): Promise<number> {
  const { rootDir, configFile } = location;
  let projectPromise: Promise<Project> | undefined;
  const loadProject = (): Promise<Project> =>
    (projectPromise ??= import('../load-project.ts').then(({ loadCortexProject }) =>
      loadCortexProject(flags, location),
    ));

  const runPaths = async (paths: PathFilter[], runFlags: RunFlags): Promise<number> => {
    const runConfig = convertRunFlags(runFlags, { command, rootDir, paths });
    const args = [...createPlaywrightArguments(runFlags, runConfig), ...createConfigArguments(rootDir, configFile)];
    return runPlaywright(args, runConfig, configFile);
  };
  /** A changed file may have no test that the other filters select. */
  const runChangedPaths = (paths: PathFilter[]): Promise<number> =>
    runPaths(paths, { ...flags, passWithNoTests: true });

  const runSelection = async (): Promise<number> => {
    if (!configFile && pathFilters.length === 0 && !existsSync(join(rootDir, 'specs')) && !flags.passWithNoTests) {
      throw createNoScenariosError(await loadProject(), pathFilters);
    }
    if (!flags.onlyChanged) return runPaths(pathFilters, flags);
    const revision = flags.onlyChanged === true ? 'HEAD' : flags.onlyChanged;
    const { filterChangedPaths } = await import('./only-changed.ts');
    const changedPaths = filterChangedPaths(await loadProject(), pathFilters, revision, configFile);
    if (changedPaths) return runChangedPaths(changedPaths);
    console.log(`No test is affected by the changes since ${revision}.`);
    return EXIT_CODES.passed;
  };

  if (flags.watch) {
    const { watchAndRunTests } = await import('./watch.ts');
    return watchAndRunTests(await loadProject(), pathFilters, configFile, { runSelection, runChangedPaths });
  }
  // UI mode has no preflight check to reject a plain Playwright configuration.
  if (isUiMode(flags)) await loadProject();
  return runSelection();
}

/** Runs the tests and returns the exit code. `commandNames` are suggestions for a mistyped path. */
export async function runTests(
  command: RunConfig['command'],
  parsedPaths: string[],
  parsedFlags: RunFlags,
  commandNames?: string[],
): Promise<number> {
  const { paths, flags } = restoreConsumedPaths(parsedPaths, parsedFlags);
  const pathFilters = resolvePathFilters(paths, commandNames);
  const location = findConfig(flags.config);
  try {
    return await runWithConfig(command, pathFilters, flags, location);
  } catch (error) {
    if (!(error instanceof PlainConfigError) || flags.config || !flags.baseUrl) throw error;
    console.error(`${error.message}, so the scenarios run without it.`);
    return runWithConfig(command, pathFilters, flags, { rootDir: location.rootDir });
  }
}
