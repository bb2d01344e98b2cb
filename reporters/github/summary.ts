import type { ScenarioResult } from '../../src/model/run-results.ts';
import { formatTable } from '../../src/results/format-table.ts';
import { indentLines } from '../../src/results/terminal-text.ts';
import { formatDuration } from '../../src/shared/duration.ts';
import { escapeMarkdown, formatDriftMarkdown } from '../drift/markdown.ts';
import { formatRunStatus } from '../run-status.ts';
import type { RunReport } from '../types.ts';

// GitHub discards a job summary larger than 1 MB.
const MAX_ROW_COUNT = 100;
const MAX_TABLE_COUNT = 10;

function formatFailureRow({ name, project, status, failure, earlierAttempts }: ScenarioResult): string[] {
  const cause = failure ?? earlierAttempts?.[0]?.failure;
  if (!cause || cause.kind === 'environment') return [];
  const title = escapeMarkdown(project ? `${name} [${project}]` : name);
  const cells = [
    status,
    title,
    escapeMarkdown(`${cause.file}:${cause.line}`),
    `\`${cause.kind}\` ${escapeMarkdown(cause.message)}`,
  ];
  return [`| ${cells.join(' | ')} |`];
}

/** An indented code block keeps the alignment, and has no delimiter that a cell could close. */
function formatFailureTable({ name, failure }: ScenarioResult): string[] {
  return failure?.table ? [`**${escapeMarkdown(name)}**\n\n${indentLines(formatTable(failure.table), '    ')}`] : [];
}

export function formatJobSummary({ results, drift }: RunReport): string {
  const { exitCode, durationMs, errors, scenarios } = results;
  const rows = scenarios.flatMap(formatFailureRow);
  const table = [
    '| Status | Scenario | Step | Failure |',
    '| --- | --- | --- | --- |',
    ...rows.slice(0, MAX_ROW_COUNT),
  ];
  const sections = [
    `## ${exitCode === 0 ? '✅' : '❌'} ${formatRunStatus({ ...results, drift })} (${formatDuration(durationMs)})`,
    ...errors.map((error) => `**Error:** ${escapeMarkdown(error)}`),
    rows.length > 0 && table.join('\n'),
    rows.length > MAX_ROW_COUNT && `${rows.length - MAX_ROW_COUNT} more failures are listed in the report.`,
    ...scenarios.flatMap(formatFailureTable).slice(0, MAX_TABLE_COUNT),
    drift && formatDriftMarkdown(drift),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
