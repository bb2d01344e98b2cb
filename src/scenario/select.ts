import { statSync } from 'node:fs';
import { sep } from 'node:path';
import { findYamlFiles, isScenarioFile } from './files.ts';
import type { Scenario } from './scenario.ts';

/** The absolute path of a file or directory from the command line, with an optional line number. */
export interface PathFilter {
  path: string;
  line?: number;
}

export function isWithinPath(file: string, path: string): boolean {
  return file === path || file.startsWith(path.endsWith(sep) ? path : path + sep);
}

/**
 * Returns the scenario files that `paths` select. A directory that contains none of `suiteFiles` is searched for
 * scenario files.
 */
export function selectFiles(suiteFiles: string[], paths: PathFilter[]): string[] {
  if (paths.length === 0) return suiteFiles;
  const selectedFiles = paths.flatMap(({ path }) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return isScenarioFile(path) ? [path] : [];
    const containedFiles = suiteFiles.filter((file) => isWithinPath(file, path));
    return containedFiles.length > 0 ? containedFiles : findYamlFiles('**/*.{yaml,yml}', path).filter(isScenarioFile);
  });
  return [...new Set(selectedFiles)];
}

/** Returns the `scenarios` that contain a line in `paths`. A line before the first scenario selects all of them. */
export function selectScenarios(scenarios: Scenario[], paths: PathFilter[]): Scenario[] {
  const file = scenarios[0]?.source.file ?? '';
  const startLines = paths
    .filter(({ path }) => isWithinPath(file, path))
    .map(({ line = 0 }) => scenarios.findLast(({ source }) => source.line <= line)?.source.line);
  if (startLines.length === 0 || startLines.includes(undefined)) return scenarios;
  return scenarios.filter(({ source }) => startLines.includes(source.line));
}
