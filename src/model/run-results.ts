import type { Failure, FailureKind } from '../shared/failure.ts';
import type { Timeline } from './timeline.ts';

export const RESULTS_FILE = 'results.json';

export const TEST_STATUSES = ['failed', 'flaky', 'passed', 'skipped'] as const;
export type TestStatus = (typeof TEST_STATUSES)[number];

export interface ReportedFailure extends Omit<Failure, 'kind'> {
  /** `timeout`, `environment` and `error` (a worker crash or any other exception) are not produced by a step. */
  kind: FailureKind | 'timeout' | 'environment' | 'error';
  file: string;
  line: number;
  column: number;
}

/** One attempt of a test. The timeline is empty for a test that does not use the `cortex` fixture. */
export interface TestAttempt extends Omit<Timeline, 'failure' | 'thrown' | 'environmentError'> {
  durationMs: number;
  failure?: ReportedFailure;
}

/** The result of a scenario or TypeScript test. The inherited fields describe its last attempt. */
export interface ScenarioResult extends TestAttempt {
  /** The scenario ID, which is stable across runs so that links can reference it. */
  id: string;
  file: string;
  line: number;
  name: string;
  project: string;
  tags: string[];
  status: TestStatus;
  skipReason?: string;
  earlierAttempts?: TestAttempt[];
}

/** The content of results.json. Paths are relative to the working directory, with forward slashes. */
export interface RunResults {
  version: 1;
  exitCode: 0 | 1 | 2 | 3;
  startedAt: string;
  durationMs: number;
  interrupted: boolean;
  /** Deduplicated errors outside any test, such as an environment error, a missing shard or a failed setup. */
  errors: string[];
  scenarios: ScenarioResult[];
}

export function countScenariosByStatus(scenarios: { status: TestStatus }[]): Record<TestStatus, number> {
  const counts = { failed: 0, flaky: 0, passed: 0, skipped: 0 };
  for (const { status } of scenarios) counts[status] += 1;
  return counts;
}
