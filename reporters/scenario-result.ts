import { createHash } from 'node:crypto';
import type { Suite, TestCase } from '@playwright/test/reporter';
import type { ScenarioResult, TestAttempt, TestStatus } from '../src/model/run-results.ts';
import { formatDisplayPath } from '../src/results/display-path.ts';
import { createAttempt } from './attempt.ts';
import { createTestPathResolver } from './merge/paths.ts';
import type { ReporterRun } from './types.ts';

const STATUS_BY_OUTCOME = { expected: 'passed', unexpected: 'failed', flaky: 'flaky', skipped: 'skipped' } as const;
const EMPTY_ATTEMPT: TestAttempt = { durationMs: 0, steps: [], events: [], droppedEvents: 0, warnings: [] };

function getDescribeTitles(suite: Suite | undefined): string[] {
  return suite?.type === 'describe' ? [...getDescribeTitles(suite.parent), suite.title] : [];
}

function getSkipReason(test: TestCase): string | undefined {
  if (test.results.some((result) => result.status === 'interrupted')) return 'interrupted';
  if (test.expectedStatus !== 'skipped') return 'did not run';
  return test.annotations.find(({ type }) => type === 'skip' || type === 'fixme')?.description;
}

export function createScenarioResult(test: TestCase, { config, options: { cwd } }: ReporterRun): ScenarioResult {
  const pathResolver = createTestPathResolver(test, config, cwd);
  const attempts = test.results.map((result) => createAttempt(test, result, pathResolver, cwd));
  const status: TestStatus = STATUS_BY_OUTCOME[test.outcome()];
  // For a failed test, report the last attempt that has a failure, not an interrupted retry after it.
  const reportedAttemptIndex =
    status === 'failed' ? attempts.findLastIndex((attempt) => attempt.failure) : attempts.length - 1;
  const file = formatDisplayPath(pathResolver.testFile, cwd);
  const name = [...getDescribeTitles(test.parent), test.title].filter(Boolean).join(' › ');
  const project = test.parent.project()?.name ?? '';
  const identity = JSON.stringify([file, name, project, test.repeatEachIndex]);
  return {
    id: createHash('sha1').update(identity).digest('hex').slice(0, 12),
    file,
    line: test.location.line,
    name,
    project,
    tags: test.tags,
    status,
    skipReason: status === 'skipped' ? getSkipReason(test) : undefined,
    ...(attempts[reportedAttemptIndex] ?? EMPTY_ATTEMPT),
    earlierAttempts: reportedAttemptIndex > 0 ? attempts.slice(0, reportedAttemptIndex) : undefined,
  };
}
