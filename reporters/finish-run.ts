import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FullResult, TestCase } from '@playwright/test/reporter';
import writeFileAtomic from 'write-file-atomic';
import type { CoverageReport } from '../src/model/coverage-report.ts';
import { DRIFT_FILE, type DriftReport } from '../src/model/drift-report.ts';
import { RESULTS_FILE, type RunResults, type ScenarioResult } from '../src/model/run-results.ts';
import { SCREENSHOT_ATTACHMENT } from '../src/model/timeline.ts';
import { formatDisplayPath } from '../src/results/display-path.ts';
import { formatDiagnostics } from '../src/results/format-errors.ts';
import { clearReportDirectory, REPORT_HTML_FILE } from '../src/results/report-directory.ts';
import { EXIT_CODES, isSystemError, UsageError } from '../src/shared/diagnostics.ts';
import { readAttachment } from './attempt.ts';
import type { ContractEvaluation } from './drift/index.ts';
import { formatDriftMarkdown } from './drift/markdown.ts';
import { writeGitHubReport } from './github/index.ts';
import { renderPage } from './html/page.ts';
import { createResults } from './results.ts';
import { createScenarioResult } from './scenario-result.ts';
import { formatRunSummary } from './terminal/summary.ts';
import type { ReporterRun, RunReport } from './types.ts';

const FAILED_SNAPSHOT_REPORT: DriftReport = {
  version: 1,
  changes: [],
  compared: false,
  failed: false,
  snapshot: true,
  notes: ['No contract was written, because of a write error. The previous contracts are unchanged.'],
};

/**
 * Records an invalid contract file in `results.errors` instead of throwing, so that the run fails but its report is
 * still written.
 */
async function tryEvaluateContracts(
  tests: Map<ScenarioResult, TestCase>,
  results: RunResults,
  run: ReporterRun,
): Promise<ContractEvaluation> {
  if (run.options.command !== 'snapshot' && !existsSync(run.options.contracts)) return {};
  try {
    return (await import('./drift/index.ts')).evaluateContracts(tests, results, run);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    results.errors.push(formatDiagnostics(error.diagnostics, { cwd: run.options.cwd, color: false }));
    results.exitCode ||= EXIT_CODES.usage;
    return {};
  }
}

/** Clears `reportDirectory` if a write fails, so that no partial report remains. */
function writeReport(report: RunReport, reportDirectory: string): void {
  clearReportDirectory(reportDirectory);
  try {
    if (report.drift) writeDriftReport(reportDirectory, report.drift);
    if (report.coverage) writeCoverageReport(reportDirectory, report.coverage);
    writeFileAtomic.sync(join(reportDirectory, REPORT_HTML_FILE), renderPage(report));
    writeFileAtomic.sync(join(reportDirectory, RESULTS_FILE), JSON.stringify(report.results));
  } catch (error) {
    clearReportDirectory(reportDirectory);
    throw error;
  }
}

/** Writes all outputs of a finished `run`. A snapshot's contracts are committed only after the report is written. */
export async function finishRun(run: ReporterRun, fullResult: FullResult): Promise<RunResults> {
  const { suite, options, terminal, errors } = run;
  const tests = new Map(suite.allTests().map((test) => [createScenarioResult(test, run), test]));
  const results = createResults([...tests.keys()], fullResult, errors);
  const report: RunReport = {
    results,
    readScreenshot: (scenario, attemptIndex, name = SCREENSHOT_ATTACHMENT) =>
      readAttachment(tests.get(scenario)?.results[attemptIndex], name),
  };
  /** Calls `writeOutput`. On a system error, adds it to `results.errors` and resolves to false. */
  const tryWriteOutput = async (path: string, writeOutput: () => unknown): Promise<boolean> => {
    try {
      await writeOutput();
      return true;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      results.errors.push(`Cannot write ${formatDisplayPath(path, options.cwd)}: ${error.message}`);
      results.exitCode = EXIT_CODES.environment;
      // Sets the exit code directly: Playwright exits with 0 or 1 only, and the CLI cannot read it from an unwritten
      // results.json.
      process.once('exit', () => (process.exitCode = EXIT_CODES.environment));
      return false;
    }
  };
  const tryWriteReport = (): Promise<boolean> =>
    tryWriteOutput(options.reportDir, () => writeReport(report, options.reportDir));

  let evaluation: ContractEvaluation = {};
  let areContractsWritable = await tryWriteOutput(options.contracts, async () => {
    evaluation = await tryEvaluateContracts(tests, results, run);
  });
  const { update, drift, coverage } = evaluation;
  let isReportWritten = false;
  try {
    Object.assign(report, { drift, coverage });
    isReportWritten = await tryWriteReport();
  } finally {
    if (!isReportWritten) update?.discardChanges();
  }
  if (isReportWritten && update) areContractsWritable = await tryWriteOutput(options.contracts, update.commitChanges);
  if (options.command === 'snapshot' && !(isReportWritten && areContractsWritable)) {
    Object.assign(report, { drift: FAILED_SNAPSHOT_REPORT, coverage: undefined });
    isReportWritten &&= await tryWriteReport();
  }
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY = '' } = process.env;
  if (GITHUB_ACTIONS && !(await tryWriteOutput(GITHUB_STEP_SUMMARY, () => writeGitHubReport(report, run)))) {
    isReportWritten &&= await tryWriteReport();
  }
  terminal.printSummary(formatRunSummary(report, run, isReportWritten));
  return results;
}

export function writeDriftReport(reportDirectory: string, drift: DriftReport): void {
  writeFileAtomic.sync(join(reportDirectory, DRIFT_FILE), `${JSON.stringify(drift, null, 2)}\n`);
  writeFileAtomic.sync(join(reportDirectory, 'drift.md'), formatDriftMarkdown(drift));
}

export function writeCoverageReport(reportDirectory: string, coverage: CoverageReport): void {
  writeFileAtomic.sync(join(reportDirectory, 'coverage.json'), `${JSON.stringify(coverage)}\n`);
}
