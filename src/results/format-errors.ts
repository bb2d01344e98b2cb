import { codeFrameColumns } from '@babel/code-frame';
import type { ChalkInstance } from 'chalk';
import type { ReportedFailure, TestAttempt } from '../model/run-results.ts';
import type { SourceExcerpt, Timeline } from '../model/timeline.ts';
import { formatActorSuffix, getAncestorSteps } from '../model/timeline.ts';
import type { Diagnostic, SourcePosition } from '../shared/diagnostics.ts';
import { truncateList, truncateText } from '../shared/text.ts';
import { formatDisplayPath } from './display-path.ts';
import { createEventFormatter, formatEventGroup, formatTimestamp, groupEntityEvents } from './format-events.ts';
import { formatTableLines } from './format-table.ts';
import { readExcerpt } from './source-excerpt.ts';
import { createChalk, indentLines, sanitizeLine, sanitizeLines, shouldUseColor } from './terminal-text.ts';

const MAX_CANDIDATE_COUNT = 12;
const MAX_RECENT_EVENT_COUNT = 8;
const MAX_LINE_LENGTH = 200;

export interface FormatOptions {
  /** The directory that printed paths are relative to. Defaults to `process.cwd()`. */
  cwd?: string;
  color?: boolean;
}

function formatSourcePosition({ file, line }: SourcePosition, cwd = process.cwd()): string {
  return sanitizeLine(`${formatDisplayPath(file, cwd)}:${line}`);
}

function formatCodeFrame(excerpt: SourceExcerpt | undefined, position: SourcePosition, chalk: ChalkInstance): string {
  if (!excerpt) return '';
  const lines = excerpt.lines.map((line) => sanitizeLine(truncateText(line, MAX_LINE_LENGTH)));
  // The code frame library uses 0-based column numbers.
  const startLocation = { line: position.line, column: Math.min(position.column, MAX_LINE_LENGTH) - 1 };
  const source = '\n'.repeat(excerpt.firstLine - 1) + lines.join('\n');
  const frameOptions = { linesAbove: position.line - excerpt.firstLine, linesBelow: lines.length };
  return codeFrameColumns(source, { start: startLocation }, frameOptions).replace(/^.+$/gm, (line) => {
    if (line.startsWith('>')) return chalk.bold(line);
    return /^ +\| +\^$/.test(line) ? chalk.red(line) : chalk.dim(line);
  });
}

function formatSection(heading: string, items: string[], chalk: ChalkInstance): string {
  return items.length === 0 ? '' : `${chalk.bold(heading)}\n${indentLines(items.join('\n'))}`;
}

function formatCandidateLines(candidates: string[] = []): string[] {
  const lines = candidates.map((candidate) => `- ${sanitizeLine(truncateText(candidate, MAX_LINE_LENGTH))}`);
  return truncateList(lines, MAX_CANDIDATE_COUNT);
}

function formatEventLines({ steps, events, droppedEvents }: Timeline | TestAttempt, chalk: ChalkInstance): string[] {
  const formatEvent = createEventFormatter({ events });
  const groups = groupEntityEvents(events.filter((event) => !event.background)).slice(-MAX_RECENT_EVENT_COUNT);
  const lines = groups.map((group) => {
    const actor = steps[group[0].step ?? -1]?.actor;
    const text = `${actor ? `${actor}: ` : ''}${group.length > 1 ? formatEventGroup(group) : formatEvent(group[0])}`;
    return `${chalk.dim(formatTimestamp(group[0].atMs).padStart(6))}  ${sanitizeLine(truncateText(text, MAX_LINE_LENGTH))}`;
  });
  return droppedEvents > 0 ? [...lines, `… a flood of ${droppedEvents} more events was dropped`] : lines;
}

/**
 * Formats `timeline.failure` for a terminal or an error message, with ANSI colors if `color` is true. Empty if there is
 * no failure.
 */
export function formatFailure(timeline: Timeline | TestAttempt, { cwd, color = false }: FormatOptions = {}): string {
  const { failure, steps } = timeline;
  if (!failure) return '';
  const chalk = createChalk(color);
  const step = steps[failure.step ?? -1];
  const position = 'file' in failure ? (failure as ReportedFailure) : step?.source;
  const callStackLines = [
    ...(position ? [`at ${formatSourcePosition(position, cwd)}${sanitizeLine(formatActorSuffix(step))}`] : []),
    ...getAncestorSteps(step, steps).flatMap(({ source, verb }) =>
      source ? [`from ${formatSourcePosition(source, cwd)} (${verb})`] : [],
    ),
  ];
  return [
    `${chalk.red.bold(`${failure.kind}:`)} ${sanitizeLines(failure.message)}`,
    position && formatCodeFrame(timeline.excerpt ?? readExcerpt(position), position, chalk),
    chalk.cyan(indentLines(callStackLines.join('\n'))),
    failure.table &&
      formatSection(`${sanitizeLine(failure.table.caption)}:`, formatTableLines(failure.table, chalk.red), chalk),
    formatSection(
      failure.kind === 'page-error' ? 'Its stack:' : 'The page offered:',
      formatCandidateLines(failure.offered),
      chalk,
    ),
    failure.hint && `${chalk.yellow.bold('Hint:')} ${sanitizeLines(failure.hint)}`,
    formatSection('Last events:', formatEventLines(timeline, chalk), chalk),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Formats each diagnostic with its code frame and hint. `options.color` defaults to the color support of stderr. */
export function formatDiagnostics(diagnostics: Diagnostic[], options: FormatOptions = {}): string {
  const chalk = createChalk(options.color ?? shouldUseColor(process.stderr));
  const formatDiagnostic = ({ message, hint, position, level = 'error' }: Diagnostic): string =>
    [
      `${position ? `${chalk.cyan(`${formatSourcePosition(position, options.cwd)}:${position.column}`)} ` : ''}${chalk[level === 'error' ? 'red' : 'yellow'].bold(`${level}:`)} ${sanitizeLines(message)}`,
      position && indentLines(formatCodeFrame(readExcerpt(position), position, chalk)),
      hint && indentLines(`${chalk.yellow.bold('Hint:')} ${sanitizeLines(hint)}`),
    ]
      .filter(Boolean)
      .join('\n');
  return diagnostics.map(formatDiagnostic).join('\n\n');
}
