import type { CoverageReport } from '../../src/model/coverage-report.ts';
import type { DriftReport } from '../../src/model/drift-report.ts';
import type { ReportedFailure, RunResults, ScenarioResult, TestAttempt } from '../../src/model/run-results.ts';

/** The number of scenarios per compressed block. A block is decompressed only when one of its scenarios is opened. */
export const SCENARIOS_PER_BLOCK = 50;

/** The IDs of the page's data elements. */
export const BLOCK_IDS = {
  overview: 'data-overview',
  getAttemptsId: (blockIndex: number): string => `data-attempts-${blockIndex}`,
  getScreenshotId: (hash: string): string => `data-screenshot-${hash}`,
};

/** The fields of a scenario that the list displays. */
export interface ScenarioRow extends Omit<ScenarioResult, keyof TestAttempt | 'earlierAttempts'> {
  /** The scenario's index in the results, which determines the block that contains its attempts. */
  index: number;
  durationMs: number;
  /** For a flaky scenario, its first failure. */
  failure?: Pick<ReportedFailure, 'kind' | 'message'>;
}

export interface EmbeddedAttempt extends TestAttempt {
  /** The hash in the ID of the screenshot's block. The block is absent if the screenshot size limit was exceeded. */
  screenshot?: string;
  /** The hashes of `failure.images`, in the same order. */
  imageHashes?: (string | undefined)[];
}

export interface Overview extends Omit<RunResults, 'scenarios'> {
  scenarios: ScenarioRow[];
  drift?: DriftReport;
  coverage?: CoverageReport;
}
