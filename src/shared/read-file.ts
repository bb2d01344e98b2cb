import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { type SourcePosition, UsageError } from './diagnostics.ts';
import { quoteText } from './text.ts';

export const isYamlFile = (file: string): boolean => /\.ya?ml$/i.test(file);

/** Decodes `bytes` and normalizes line endings to LF. Throws a TypeError for invalid UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
}

function createFileError(
  file: string,
  referencePosition: SourcePosition | undefined,
  cause: string,
  hint?: string,
): UsageError {
  return new UsageError({
    message: `${quoteText(referencePosition ? basename(file) : file)} ${cause}`,
    hint,
    position: referencePosition,
  });
}

/** Checks the size of `file` against `maxMegabytes` before reading it. Errors are reported at `referencePosition`. */
export function readBytes(file: string, referencePosition: SourcePosition | undefined, maxMegabytes: number): Buffer {
  const createError = (cause: string, hint?: string): UsageError =>
    createFileError(file, referencePosition, cause, hint);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats)
    throw createError('does not exist', `Looked for ${file}. Paths are relative to the file that names them.`);
  if (!stats.isFile()) throw createError('is not a file');
  if (stats.size > maxMegabytes * 2 ** 20)
    throw createError(`is larger than ${maxMegabytes} MB`, 'Split it into smaller files.');
  try {
    return readFileSync(file);
  } catch (error) {
    throw createError(`cannot be read: ${(error as Error).message}`);
  }
}

/** Calls `decodeText`, and converts its error to a UsageError that names `file`. */
export function decodeFile(bytes: Uint8Array, file: string, referencePosition?: SourcePosition): string {
  try {
    return decodeText(bytes);
  } catch {
    throw createFileError(file, referencePosition, 'is not UTF-8 text', 'Save it with the encoding UTF-8.');
  }
}

/** Reads `file` as UTF-8, with line endings normalized to LF. */
export function readTextFile(file: string, referencePosition?: SourcePosition, maxMegabytes = 5): string {
  return decodeFile(readBytes(file, referencePosition, maxMegabytes), file, referencePosition);
}
