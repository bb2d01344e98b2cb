import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { isYamlFile } from '../shared/read-file.ts';

export const isFlowFile = (file: string): boolean => /\.flow\.ya?ml$/i.test(file);
export const isScenarioFile = (file: string): boolean => isYamlFile(file) && !/\.(flow|plan)\.ya?ml$/i.test(file);

/** Returns the path of the plan file for `sourceFile`, which is a scenario, flow or test file. */
export const getPlanFilePath = (sourceFile: string): string => sourceFile.replace(/(\.[^./\\]+)?$/, '.plan.yaml');

/**
 * Resolves `path` relative to the file of `position`, or to the working directory if there is none. Accepts Windows
 * separators, and throws a UsageError if `path` contains a variable.
 */
export function resolveRelativePath(position: SourcePosition | undefined, path: string): string {
  if (path.includes('${'))
    throw new UsageError({
      message: 'This path is resolved before the run, so it cannot contain a variable',
      position,
    });
  return resolve(position ? dirname(position.file) : '', path.replaceAll('\\', '/'));
}

/** Returns the sorted absolute paths of the YAML files that match `globs`, including flow and plan files. */
export function findYamlFiles(globs: string | string[], cwd: string): string[] {
  // `fast-glob` is loaded lazily, because worker processes never call `findYamlFiles`.
  const fastGlob: typeof import('fast-glob') = createRequire(import.meta.url)('fast-glob');
  const matchedPaths = fastGlob.sync(globs, {
    cwd,
    ignore: ['**/node_modules'],
    caseSensitiveMatch: false,
    suppressErrors: true,
  });
  return matchedPaths
    .filter(isYamlFile)
    .map((file) => resolve(cwd, file))
    .sort();
}
