import type { FullConfig, Suite } from '@playwright/test/reporter';
import type { CoverageReport } from '../src/model/coverage-report.ts';
import type { DriftReport } from '../src/model/drift-report.ts';
import type { RunResults, ScenarioResult } from '../src/model/run-results.ts';
import type { RunOptions } from '../src/shared/run-options.ts';
import type { TerminalOutput } from './terminal/terminal-output.ts';

/** The state of a test run or a blob report merge, created in `onBegin`. */
export interface ReporterRun {
  config: FullConfig;
  suite: Suite;
  options: RunOptions;
  terminal: TerminalOutput;
  isMerge: boolean;
  /** Messages of errors that occurred outside any test. */
  errors: string[];
}

/** The data of a finished run, from which every output format is rendered. */
export interface RunReport {
  results: RunResults;
  drift?: DriftReport;
  coverage?: CoverageReport;
  /** Reads the attachment `name`, by default the page at the failure. `attemptIndex` is zero-based. */
  readScreenshot(scenario: ScenarioResult, attemptIndex: number, name?: string): Buffer | undefined;
}
