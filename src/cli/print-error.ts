import { DIST_DIRECTORY } from '../config/entry-points.ts';
import { formatDiagnostics } from '../results/format-errors.ts';
import { EXIT_CODES, isSystemError, UsageError } from '../shared/diagnostics.ts';
import { parseStackPositions } from '../shared/stack-trace.ts';

// Errors are identified by name, because the playwright-process bundle has its own copies of the error classes.
const isUsageError = (error: unknown): error is UsageError => error instanceof Error && error.name === 'UsageError';
const isEnvironmentError = (error: unknown): error is Error =>
  isSystemError(error) || (error instanceof Error && error.name === 'EnvironmentError');

/** Returns the text and the exit code for `error`. Only the text of an unexpected error has a stack trace. */
export function describeError(error: unknown): { text: string; exitCode: number } {
  if (isUsageError(error)) {
    const { diagnostics } = error;
    const countLine = diagnostics.length > 1 ? `\n\n${diagnostics.length} errors` : '';
    return { text: formatDiagnostics(diagnostics) + countLine, exitCode: EXIT_CODES.usage };
  }
  if (isEnvironmentError(error)) {
    return { text: formatDiagnostics([{ message: error.message }]), exitCode: EXIT_CODES.environment };
  }
  return { text: error instanceof Error ? (error.stack ?? error.message) : String(error), exitCode: EXIT_CODES.failed };
}

/** Prints `error` to stderr and returns its exit code. */
export function printError(error: unknown): number {
  const { text, exitCode } = describeError(error);
  process.stderr.write(`${text}\n`);
  return exitCode;
}

/**
 * Converts an error thrown while loading the configuration to a UsageError at the first stack frame outside
 * node_modules.
 */
export function convertToUsageError(error: Error): Error {
  if ([isUsageError, isEnvironmentError].some((isKnownError) => isKnownError(error))) return error;
  const position = parseStackPositions(error.stack).find(
    ({ file }) => !file.includes('node_modules') && !file.startsWith(DIST_DIRECTORY),
  );
  return new UsageError({ message: error.message.replace(/\nRequire stack:.*/s, ''), position });
}
