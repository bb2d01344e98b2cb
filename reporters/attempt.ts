import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import type { ReportedFailure, TestAttempt } from '../src/model/run-results.ts';
import { TIMELINE_ATTACHMENT, type Timeline } from '../src/model/timeline.ts';
import { formatDisplayPath } from '../src/results/display-path.ts';
import { readExcerpt } from '../src/results/source-excerpt.ts';
import { formatLaunchFailure, type SourcePosition } from '../src/shared/diagnostics.ts';
import { formatTestError } from './format-error.ts';
import type { TestPathResolver } from './merge/paths.ts';

function readTimeline(result: TestResult): Timeline {
  const json = readAttachment(result, TIMELINE_ATTACHMENT);
  return json ? JSON.parse(json.toString()) : { steps: [], events: [], droppedEvents: 0, warnings: [] };
}

function getFailurePosition(
  test: TestCase,
  result: TestResult,
  timeline: Timeline,
  pathResolver: TestPathResolver,
): SourcePosition {
  const { failure, steps } = timeline;
  const errorLocation = result.errors.find(({ location }) => location)?.location;
  const failedStep = steps.findLast(({ status }) => status !== 'passed');
  const position = steps[failure?.step ?? -1]?.source ?? errorLocation ?? failedStep?.source;
  return position
    ? { ...position, file: pathResolver.resolveLocalPath(position.file) }
    : { ...test.location, file: pathResolver.testFile };
}

function getFailureCause(
  result: TestResult,
  { failure, thrown: thrownMessages = [], environmentError }: Timeline,
): Omit<ReportedFailure, keyof SourcePosition> {
  if (environmentError) return { kind: 'environment', message: environmentError };
  if (failure) return failure;
  const writeError = result.errors.find(({ message }) => /^Error: (?:ENOSPC|EDQUOT|EROFS): /.test(message ?? ''));
  if (writeError) return { kind: 'environment', message: formatTestError(writeError) };
  const launchMessage = result.errors.find(({ message }) =>
    /^\w*Error: browserType\.launch: /.test(message ?? ''),
  )?.message;
  if (launchMessage)
    return { kind: 'environment', message: formatLaunchFailure(stripVTControlCharacters(launchMessage)) };
  const unknownCommand = result.errors
    .map(({ message }) => /Protocol error \(([\w.]+)\): unknown command/.exec(message ?? '')?.[1])
    .find(Boolean);
  if (unknownCommand)
    return {
      kind: 'environment',
      message: `The browser does not implement the command ${unknownCommand}, which this Playwright version sends. Use a newer browser or an older Playwright: Firefox 157 works with @playwright/test 1.64.`,
    };
  const errors = [...thrownMessages.map((message) => ({ message })), ...result.errors.slice(thrownMessages.length)];
  const message = errors.map(formatTestError).join('\n\n') || 'The test passed, but is marked as expected to fail.';
  return { kind: result.status === 'timedOut' ? 'timeout' : 'error', message };
}

export function hasAttemptFailed(test: TestCase, result: TestResult): boolean {
  return !['skipped', 'interrupted', test.expectedStatus].includes(result.status);
}

export function createAttempt(
  test: TestCase,
  result: TestResult,
  pathResolver: TestPathResolver,
  cwd: string,
): TestAttempt {
  const timeline = readTimeline(result);
  const { events, droppedEvents, warnings } = timeline;
  const steps = timeline.steps.map(({ source, ...step }) => ({
    ...step,
    source: source && { ...source, file: formatDisplayPath(pathResolver.resolveLocalPath(source.file), cwd) },
  }));
  const attempt = { durationMs: Math.max(0, result.duration), steps, events, droppedEvents, warnings };
  if (!hasAttemptFailed(test, result)) return attempt;
  const position = getFailurePosition(test, result, timeline, pathResolver);
  const failure = { ...getFailureCause(result, timeline), ...position, file: formatDisplayPath(position.file, cwd) };
  // Only the worker knows the secret input values, so the source lines before `position` cannot be redacted here. They
  // are omitted if the test ran any step.
  const excerpt = timeline.excerpt ?? readExcerpt(position, steps.length > 0 ? 0 : undefined);
  return { failure, excerpt, ...attempt };
}

export function readAttachment(result: TestResult | undefined, name: string): Buffer | undefined {
  const attachment = result?.attachments.findLast((candidate) => candidate.name === name);
  return attachment?.body ?? (attachment?.path ? readFileSync(attachment.path) : undefined);
}
