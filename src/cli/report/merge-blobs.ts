import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import glob from 'fast-glob';
import { getEntryPointPath, getPlaywrightCliPath } from '../../config/entry-points.ts';
import type { Project } from '../../config/project.ts';
import { RESULTS_FILE, type RunResults } from '../../model/run-results.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import { clearReportDirectory } from '../../results/report-directory.ts';
import { EXIT_CODES, UsageError } from '../../shared/diagnostics.ts';
import type { FailOn } from '../../shared/run-options.ts';
import type { ProjectFlags } from '../flags.ts';
import { loadProject } from '../load-project.ts';

const ATTACHMENTS_DIRECTORY = 'cortex-attachments';

export interface ReportFlags extends ProjectFlags {
  failOn?: FailOn;
  reporter?: string;
}

/**
 * Returns the source of the `merge-reports` configuration. `testDir` makes Playwright accept blobs from different
 * checkout paths.
 */
function createMergeConfigSource({ rootDir, config, settings }: Project, flags: ReportFlags): string {
  const mergeOptions = {
    reportDir: settings.reportDir,
    contracts: flags.contracts && settings.contracts,
    failOn: flags.failOn,
  };
  const userReporters =
    flags.reporter?.split(',').map((name) => [existsSync(name) && name.includes('.') ? resolve(name) : name]) ?? [];
  const reporter = [...userReporters, [getEntryPointPath('reporter'), { merge: mergeOptions }]];
  return `module.exports = ${JSON.stringify({ testDir: resolve(rootDir, config.testDir ?? '.'), reporter })};`;
}

/** Runs Playwright's `merge-reports`, and keeps the attachments that it extracts, to which reporters link. */
function runMergeReports(
  { rootDir, settings }: Project,
  blobFiles: string[],
  configSource: string,
): SpawnSyncReturns<string> {
  // `merge-reports` takes one directory, and extracts into its `resources` subdirectory.
  const mergeDirectory = join(settings.reportDir, ATTACHMENTS_DIRECTORY);
  // Reporters resolve relative output paths against the configuration file's directory.
  const configFile = join(rootDir, `.cortex-merge-${randomUUID()}.cjs`);
  rmSync(mergeDirectory, { recursive: true, force: true });
  mkdirSync(mergeDirectory);
  try {
    for (const [index, blobFile] of blobFiles.entries()) copyFileSync(blobFile, join(mergeDirectory, `${index}.zip`));
    writeFileSync(configFile, configSource);
    return spawnSync(
      process.execPath,
      [getPlaywrightCliPath(), 'merge-reports', `--config=${configFile}`, mergeDirectory],
      {
        stdio: ['ignore', 'inherit', 'pipe'],
        encoding: 'utf8',
        maxBuffer: Number.POSITIVE_INFINITY,
        env: { PLAYWRIGHT_HTML_OPEN: 'never', ...process.env },
      },
    );
  } finally {
    const intermediateFiles = glob.sync('*', { cwd: mergeDirectory, absolute: true });
    for (const file of [configFile, ...intermediateFiles]) rmSync(file, { force: true });
  }
}

/**
 * Replays the blobs in `paths` through the cortex-test reporter. Returns the exit code of the equivalent unsharded run.
 */
export async function mergeBlobs(paths: string[], flags: ReportFlags): Promise<number> {
  const project = await loadProject(flags);
  const { reportDir } = project.settings;
  const blobFiles = findBlobs(paths);
  clearReportDirectory(reportDir);

  const { status, stderr } = runMergeReports(project, blobFiles, createMergeConfigSource(project, flags));
  if (status === EXIT_CODES.environment) return status;
  const resultsFile = join(reportDir, RESULTS_FILE);
  if (!existsSync(resultsFile)) {
    throw new UsageError({
      message: `The blobs could not be merged. ${/^\w*Error: (.*)/m.exec(stderr)?.[1] ?? stderr}`,
    });
  }
  process.stderr.write(stderr);
  return (JSON.parse(readFileSync(resultsFile, 'utf8')) as RunResults).exitCode;
}

const BLOB_HINT =
  'Each shard writes a blob report to blob-report/ when run with: cortex-test --shard 1/3 --reporter blob';

/** A zip file ends with its central directory, so searching the last 1024 bytes also detects a truncated download. */
function isCompleteBlob(file: string): boolean {
  return readFileSync(file).subarray(-1024).includes('report.jsonl');
}

function listBlobFiles(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError({ message: `${path} does not exist`, hint: BLOB_HINT });
  const files = stats.isDirectory()
    ? glob.sync('**/*.zip', { cwd: path, absolute: true, ignore: ['**/node_modules'] })
    : [path];
  const nonBlobFiles = files.filter((file) => !isCompleteBlob(file));
  // A CI artifact directory may contain other zip files, such as traces.
  const invalidBlobFile = nonBlobFiles.find((file) => file === path || basename(file).startsWith('report'));
  if (invalidBlobFile)
    throw new UsageError({
      message: `${formatDisplayPath(invalidBlobFile, process.cwd())} is not a complete blob report`,
      hint: BLOB_HINT,
    });
  if (nonBlobFiles.length === files.length)
    throw new UsageError({ message: `${path} contains no blob report`, hint: BLOB_HINT });
  return files.filter((file) => !nonBlobFiles.includes(file));
}

export function findBlobs(paths: string[]): string[] {
  return [...new Set(paths.flatMap(listBlobFiles).map((file) => resolve(file)))].sort();
}
