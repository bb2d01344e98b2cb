import { join } from 'node:path';
import type { ChalkInstance } from 'chalk';
import {
  countScenariosByStatus,
  type RunResults,
  type ScenarioResult,
  TEST_STATUSES,
  type TestAttempt,
} from '../../src/model/run-results.ts';
import { formatDisplayPath } from '../../src/results/display-path.ts';
import { formatFailure } from '../../src/results/format-errors.ts';
import { formatTimestamp } from '../../src/results/format-events.ts';
import { REPORT_HTML_FILE } from '../../src/results/report-directory.ts';
import { indentLines, sanitizeLine, sanitizeLines } from '../../src/results/terminal-text.ts';
import { formatDuration } from '../../src/shared/duration.ts';
import { truncateText } from '../../src/shared/text.ts';
import { formatCoverageReport, formatDriftReport } from '../drift/terminal.ts';
import type { ReporterRun, RunReport } from '../types.ts';
import { formatRerunCommand } from './rerun-command.ts';
import { formatScenarioHeading, STATUS_STYLES } from './scenario-heading.ts';

const MAX_RECENT_STEP_COUNT = 6;

function formatRecentSteps({ steps, failure }: TestAttempt, chalk: ChalkInstance): string {
  const lines = steps.slice(-MAX_RECENT_STEP_COUNT).map(({ index, status, title, startMs }) => {
    const { symbol, color } = STATUS_STYLES[index === failure?.step ? 'failed' : status];
    return `${chalk.dim(formatTimestamp(startMs).padStart(6))}  ${chalk[color](symbol)} ${sanitizeLine(truncateText(title, 100))}${status === 'interrupted' || status === 'retried' ? chalk.dim(` (${status})`) : ''}`;
  });
  return steps.length > 0 ? `\n\n${chalk.bold('Last steps:')}\n${indentLines(lines.join('\n'))}` : '';
}

/**
 * Formats the failure of `scenario`, or its first failed attempt if it is flaky. Environment errors are omitted,
 * because they are printed once with the run errors.
 */
function formatScenarioFailure(scenario: ScenarioResult, cwd: string, chalk: ChalkInstance): string {
  const attempt = scenario.failure ? scenario : scenario.earlierAttempts?.find(({ failure }) => failure);
  if (!attempt || attempt.failure?.kind === 'environment') return '';
  const title =
    chalk.bold(formatScenarioHeading(scenario, chalk)) + (scenario.status === 'flaky' ? '  passed on a retry' : '');
  const body = formatFailure(attempt, { cwd, color: chalk.level > 0 }) + formatRecentSteps(attempt, chalk);
  return `${title}\n\n${indentLines(body, '    ')}`;
}

function formatTotals({ scenarios, durationMs, interrupted: isInterrupted }: RunResults, chalk: ChalkInstance): string {
  const counts = countScenariosByStatus(scenarios);
  const formattedCounts = TEST_STATUSES.filter((status) => counts[status] > 0).map((status) =>
    chalk[STATUS_STYLES[status].color](`${counts[status]} ${status}`),
  );
  const formattedDuration = chalk.dim(`(${formatDuration(durationMs)})`);
  return `${isInterrupted ? chalk.red('Interrupted: ') : ''}${formattedCounts.join(', ') || 'No scenario ran'} ${formattedDuration}`;
}

/** Formats the final terminal output. Failures and totals are omitted if a built-in reporter already prints them. */
export function formatRunSummary(
  { results, drift, coverage }: RunReport,
  { options, isMerge, terminal: { chalk, shouldPrintProgress } }: ReporterRun,
  isReportWritten: boolean,
): string {
  const { cwd, reportDir, rerunFlags = [] } = options;
  const rerunCommand = formatRerunCommand(results.scenarios, rerunFlags, isMerge);
  const footerLines = [
    shouldPrintProgress && formatTotals(results, chalk),
    rerunCommand && `${chalk.dim('Rerun: ')} ${sanitizeLine(rerunCommand)}`,
    isReportWritten &&
      `${chalk.dim('Report:')} ${sanitizeLine(formatDisplayPath(join(reportDir, REPORT_HTML_FILE), cwd))}`,
  ];
  return [
    ...(shouldPrintProgress ? results.scenarios.map((scenario) => formatScenarioFailure(scenario, cwd, chalk)) : []),
    drift && formatDriftReport(drift, chalk),
    coverage && formatCoverageReport(coverage, chalk),
    ...results.errors.map((error) => `${chalk.red.bold('error:')} ${sanitizeLines(error)}`),
    footerLines.filter(Boolean).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
