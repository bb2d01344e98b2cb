import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import { getPlaywrightCliPath } from '../../config/entry-points.ts';
import type { Project } from '../../config/project.ts';
import { writeRunConfig } from '../../config/run-config-writer.ts';
import type { PathFilter } from '../../scenario/select.ts';
import { UsageError } from '../../shared/diagnostics.ts';
import { createConfigArguments } from '../default-config.ts';
import { runGit } from '../git.ts';
import { applyPathFilters, listGlobalInputFiles, listInputFiles } from './affected-files.ts';

const SPAWN_OUTPUT_OPTIONS = { encoding: 'utf8', maxBuffer: 2 ** 28 } as const;

function listChangedFiles(revision: string, cwd: string): Set<string> {
  const readGitOutput = (...args: string[]): string =>
    String(runGit(args, { cwd, errorPrefix: `--only-changed cannot compare with ${revision}` }));
  const repositoryRoot = resolve(cwd, readGitOutput('rev-parse', '--show-cdup').trim());
  const diffOutput = readGitOutput(
    'diff',
    '--name-only',
    '--no-renames',
    '--no-relative',
    '-z',
    '--end-of-options',
    revision,
    '--',
  );
  const untrackedOutput = readGitOutput(
    'ls-files',
    '--others',
    '--exclude-standard',
    '--full-name',
    '-z',
    repositoryRoot,
  );
  return new Set(
    (diffOutput + untrackedOutput)
      .split('\0')
      .filter(Boolean)
      .map((file) => resolve(repositoryRoot, file)),
  );
}

/**
 * Lists the affected TypeScript test files in a separate Playwright process. Only Playwright has their import graph,
 * and passing `--only-changed` to the main run would exclude every YAML file.
 */
function listChangedTestFiles({ rootDir, runConfig }: Project, revision: string, configFile?: string): string[] {
  // `runConfig` is read-only, so the process declares no scenario.
  writeRunConfig(runConfig);
  const configArguments = createConfigArguments(rootDir, configFile);
  const args = ['test', ...configArguments, '--list', '--no-deps', '--reporter=json', `--only-changed=${revision}`];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PLAYWRIGHT_JSON_')));
  const { stdout, stderr } = spawnSync(process.execPath, [getPlaywrightCliPath(), ...args], {
    env,
    ...SPAWN_OUTPUT_OPTIONS,
  });
  const json = /^\{\r?\n.*^\}/ms.exec(stdout)?.[0];
  const report: JSONReport | undefined = json && JSON.parse(json);
  if (!report || report.errors.length > 0) {
    throw new UsageError({ message: `Failed to load the tests: ${report?.errors[0]?.message ?? stderr}` });
  }
  return report.suites.map(({ file }) => resolve(report.config.rootDir, file));
}

/** Restricts `pathFilters` to the tests affected by changes since the git `revision`. Undefined if there are none. */
export function filterChangedPaths(
  project: Project,
  pathFilters: PathFilter[],
  revision: string,
  configFile?: string,
): PathFilter[] | undefined {
  const changedFiles = listChangedFiles(revision, project.rootDir);
  if (listGlobalInputFiles(project, configFile).some((file) => changedFiles.has(file))) return pathFilters;
  const scenarioFiles = project
    .listScenarioFiles(pathFilters)
    .filter((file) => listInputFiles(file, project.loader).some((inputFile) => changedFiles.has(inputFile)));
  const testFiles = [...changedFiles].some((file) => /\.[cm]?[jt]sx?$/.test(file))
    ? listChangedTestFiles(project, revision, configFile)
    : [];
  const affectedFilters = applyPathFilters([...scenarioFiles, ...testFiles], pathFilters);
  return affectedFilters.length > 0 ? affectedFilters : undefined;
}
