import { relative, resolve, sep } from 'node:path';

/** Returns `file` relative to `cwd` with forward slashes, which is the path format of all reports. */
export function formatDisplayPath(file: string, cwd: string): string {
  return relative(cwd, resolve(cwd, file)).replaceAll(sep, '/');
}
