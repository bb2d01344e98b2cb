import { appendFileSync } from 'node:fs';
import { getOutputStream } from '../built-in-reporters.ts';
import { hasBlobReporter } from '../merge/shards.ts';
import type { ReporterRun, RunReport } from '../types.ts';
import { createAnnotations, formatWorkflowCommand } from './annotations.ts';
import { formatJobSummary } from './summary.ts';

/**
 * Writes the annotations and the job summary. Skipped for a shard with a blob report, because the merge writes them.
 */
export function writeGitHubReport(report: RunReport, { config, options }: ReporterRun): void {
  if (config.shard && hasBlobReporter(config)) return;
  const { results, drift } = report;
  const hasGitHubReporter = config.reporter.some(([name]) => name === 'github');
  const annotations = createAnnotations(
    results.errors,
    hasGitHubReporter ? [] : results.scenarios,
    drift && !drift.snapshot ? drift.changes : [],
  );
  getOutputStream(config).write(
    annotations.map((annotation) => `${formatWorkflowCommand(annotation, options.cwd)}\n`).join(''),
  );
  const { GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, formatJobSummary(report));
}
