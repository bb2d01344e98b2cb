import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../shared/diagnostics.ts';
import { formatDisplayPath } from './display-path.ts';

export const REPORT_HTML_FILE = 'index.html';
export const REPORT_GENERATOR_TAG = '<meta name="generator" content="cortex-test">';

const HEADER_SIZE_BYTES = 200;

/** The header pattern of each file that a run writes. The directory may contain user files with the same names. */
const HEADER_PATTERN_BY_FILE: Record<string, RegExp> = {
  [REPORT_HTML_FILE]: new RegExp(REPORT_GENERATOR_TAG),
  'results.json': /^\{\s*"version":\s*\d+,\s*"(exitCode|scenarios)":/,
  'drift.json': /^\{\s*"version":\s*\d+,\s*"changes":/,
  'coverage.json': /^\{\s*"version":\s*\d+,\s*"totals":/,
  'drift.md': /^#+ Contract drift/,
};

function isUserFile(file: string, headerPattern: RegExp): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return false;
  return (
    !stats.isFile() ||
    (stats.size > 0 && !headerPattern.test(readFileSync(file).toString('utf8', 0, HEADER_SIZE_BYTES)))
  );
}

/**
 * Deletes the previous report's files from `directory`. Throws a UsageError if the new report would overwrite a user
 * file.
 */
export function clearReportDirectory(directory: string, fileNames = Object.keys(HEADER_PATTERN_BY_FILE)): void {
  const hint = 'Move the file, or specify a different directory with --report-dir.';
  const formatPath = (path: string): string => formatDisplayPath(path, process.cwd());
  try {
    mkdirSync(directory, { recursive: true });
  } catch (error) {
    // Error codes other than EEXIST and ENOTDIR, such as ENOSPC, are not usage errors and are rethrown.
    if (!['EEXIST', 'ENOTDIR'].includes(Object(error).code)) throw error;
    throw new UsageError({
      message: `Cannot create the report directory ${formatPath(directory)}: ${(error as Error).message}`,
      hint,
    });
  }
  const files = Object.entries(HEADER_PATTERN_BY_FILE)
    .filter(([name]) => fileNames.includes(name))
    .map(([name, headerPattern]) => [join(directory, name), headerPattern] as const);
  const diagnostics = files
    .filter(([file, headerPattern]) => isUserFile(file, headerPattern))
    .map(([file]) => ({
      message: `The report would replace ${formatPath(file)}, which cortex-test did not write.`,
      hint,
    }));
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  for (const [file] of files) rmSync(file, { force: true });
}
