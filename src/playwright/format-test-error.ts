import type { ReadonlyTimeline } from '../driver/run-context.ts';
import { type Timeline, UNREDACTED_KEYS } from '../model/timeline.ts';
import { formatDiagnostics, formatFailure } from '../results/format-errors.ts';
import { addFailureExcerpt } from '../results/source-excerpt.ts';
import { type Diagnostic, EnvironmentError, type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import type { Secrets } from '../shared/secrets.ts';

/** The timeline and secrets of a Runner or a PageDriver. */
interface TimelineSource {
  timeline: ReadonlyTimeline;
  secrets: Secrets;
}

/**
 * Returns a redacted copy of the timeline with `overrides` applied. The redaction also covers secrets registered after
 * a text was recorded.
 */
export function getRedactedTimeline({ timeline, secrets }: TimelineSource, overrides?: Partial<Timeline>): Timeline {
  return secrets.redactData(addFailureExcerpt({ ...(timeline as Timeline), ...overrides }), UNREDACTED_KEYS);
}

/**
 * Returns a copy of `error` with a formatted, redacted message, and the user's source position as its stack. An error
 * of an unknown class cannot be copied, so it is redacted in place. Does not modify the timeline.
 */
export function formatTestError(error: unknown, timelineSource: TimelineSource): unknown {
  const { timeline, secrets } = timelineSource;
  const setErrorMessageAndStack = (errorCopy: Error, message: string, position?: SourcePosition): Error =>
    replaceErrorStack(Object.assign(errorCopy, { message: secrets.redactText(message) }), position);
  if (error instanceof StepFailure) {
    const { failure } = error;
    const message = formatFailure(getRedactedTimeline(timelineSource, { failure }));
    return setErrorMessageAndStack(new StepFailure(failure), message, timeline.steps[failure.step ?? -1]?.source);
  }
  if (error instanceof UsageError) {
    const { diagnostics } = error;
    const message = formatDiagnostics(diagnostics, { color: false });
    return setErrorMessageAndStack(new UsageError(...diagnostics), message, diagnostics[0]?.position);
  }
  if (error instanceof EnvironmentError)
    return setErrorMessageAndStack(new EnvironmentError(error.message), error.message);
  return error instanceof Error ? redactError(error, secrets) : error;
}

/**
 * Redacts `error` in place and recursively, because Playwright also prints `cause` and the items of an AggregateError.
 */
function redactError(error: Error, secrets: Secrets, visitedErrors = new Set<unknown>()): Error {
  visitedErrors.add(error);
  for (const key of ['message', 'stack', 'cause'] as const) {
    const text = error[key];
    // `DOMException.message` has no setter, so the property is redefined.
    if (typeof text === 'string')
      Object.defineProperty(error, key, { value: secrets.redactText(text), writable: true, configurable: true });
  }
  for (const nestedError of [error.cause, ...(error instanceof AggregateError ? error.errors : [])]) {
    if (nestedError instanceof Error && !visitedErrors.has(nestedError))
      redactError(nestedError, secrets, visitedErrors);
  }
  return error;
}

function replaceErrorStack(error: Error, position?: SourcePosition): Error {
  error.stack = `${error.name}: ${error.message}${position ? `\n    at ${position.file}:${position.line}:${position.column}` : ''}`;
  return error;
}

/**
 * Converts `diagnostics` to an Error for Playwright to print. Its only stack frame is the first diagnostic's position.
 */
export function createDiagnosticError(diagnostics: Diagnostic[]): Error {
  return replaceErrorStack(new Error(formatDiagnostics(diagnostics, { color: false })), diagnostics[0]?.position);
}
