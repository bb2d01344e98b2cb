import { type DriftReport, SEVERITIES } from '../src/model/drift-report.ts';
import { countScenariosByStatus, type RunResults, type TestStatus } from '../src/model/run-results.ts';
import { EXIT_CODES } from '../src/shared/diagnostics.ts';
import { formatCount } from '../src/shared/text.ts';

type RunStatusInput = Pick<RunResults, 'exitCode' | 'interrupted' | 'errors'> & {
  scenarios: { status: TestStatus }[];
  drift?: DriftReport;
};

function formatMostSevereDrift({ changes }: DriftReport): string {
  const highestSeverity = SEVERITIES.find((severity) => changes.some((change) => change.severity === severity));
  const changeCount = changes.filter(({ severity }) => severity === highestSeverity).length;
  return formatCount(changeCount, highestSeverity === 'breaking' ? 'breaking change' : 'contract change');
}

/** Formats the outcome of a run as a one-line heading. */
export function formatRunStatus({
  exitCode,
  interrupted: isInterrupted,
  errors,
  scenarios,
  drift,
}: RunStatusInput): string {
  const {
    failed: failedCount,
    flaky: flakyCount,
    passed: passedCount,
    skipped: skippedCount,
  } = countScenariosByStatus(scenarios);
  if (exitCode === EXIT_CODES.environment) return 'An environment error aborted the run';
  const summaries = [
    failedCount > 0
      ? `${failedCount} of ${formatCount(scenarios.length, 'scenario')} failed`
      : `${formatCount(passedCount, 'scenario')} passed`,
    flakyCount > 0 && `${flakyCount} flaky`,
    failedCount === 0 && skippedCount > 0 && `${skippedCount} skipped`,
    drift?.failed && formatMostSevereDrift(drift),
    errors.length > 0 && formatCount(errors.length, 'error'),
  ];
  return `${isInterrupted ? 'Interrupted: ' : ''}${summaries.filter(Boolean).join(', ')}`;
}
