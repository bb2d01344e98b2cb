import { truncateText } from './text.ts';

/** A position in a user's file. `file` is absolute, and `line` and `column` are 1-based. */
export interface SourcePosition {
  file: string;
  line: number;
  column: number;
}

/** An error or warning about a scenario, a contract, the configuration or the command line. */
export interface Diagnostic {
  message: string;
  hint?: string;
  position?: SourcePosition;
  /** Defaults to `error`. A warning does not abort the command. */
  level?: 'error' | 'warning';
}

export const EXIT_CODES = { passed: 0, failed: 1, usage: 2, environment: 3, interrupted: 130 } as const;

/** Invalid input. Maps to exit code 2. */
export class UsageError extends Error {
  override name = 'UsageError';
  readonly diagnostics: Diagnostic[];

  constructor(...diagnostics: Diagnostic[]) {
    super(diagnostics.map((diagnostic) => diagnostic.message).join('\n'));
    this.diagnostics = diagnostics;
  }
}

/** A missing browser, an unreachable app or model provider, or a file write error. Maps to exit code 3. */
export class EnvironmentError extends Error {
  override name = 'EnvironmentError';
}

/** True if `error` has an errno code, such as ENOSPC or EROFS. */
export function isSystemError(error: unknown): error is Error & { code: string } {
  return error instanceof Error && /^E[A-Z]+$/.test(Object(error).code);
}

/**
 * Calls `runOperation`. On a UsageError, appends to `diagnostics` and returns undefined, so that validation continues.
 */
export function collectDiagnostics<Result>(diagnostics: Diagnostic[], runOperation: () => Result): Result | undefined {
  try {
    return runOperation();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    diagnostics.push(...error.diagnostics);
    return undefined;
  }
}

/** Extracts the cause of a browser launch failure from Playwright's multi-line error `message`. */
export function formatLaunchFailure(message: string): string {
  if (/XServer|X server|\$DISPLAY/.test(message))
    return 'The browser did not start: headed mode requires a display, and none is available.';
  const cause = /\]\[err\] (.*)/.exec(message)?.[1] ?? /browserType\.launch: (.*)/.exec(message)?.[1] ?? message;
  return `The browser did not start: ${truncateText(cause, 300)}\nInstall a supported browser with: npx playwright install --with-deps`;
}
