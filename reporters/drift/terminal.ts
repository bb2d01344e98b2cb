import type { ChalkInstance } from 'chalk';
import type { CoverageCount, CoverageReport } from '../../src/model/coverage-report.ts';
import type { DriftChange, DriftReport } from '../../src/model/drift-report.ts';
import { indentLines, sanitizeLine } from '../../src/results/terminal-text.ts';
import { truncateList } from '../../src/shared/text.ts';
import { formatAffectedScreens, formatChangeCounts, groupChangesBySeverity, SEVERITY_HEADINGS } from './format.ts';

const SEVERITY_COLORS = { breaking: 'red', warning: 'yellow', info: 'blue' } as const;
const MAX_CHANGE_COUNT = 40;
const MAX_LISTED_ITEM_COUNT = 5;

function formatChange(change: DriftChange, chalk: ChalkInstance): string {
  const { rule, severity, message, affects } = change;
  const steps = affects.map(
    ({ file, line, failed }) =>
      `breaks ${chalk.cyan(sanitizeLine(`${file}:${line}`))}${failed ? ', which failed' : ''}`,
  );
  const screenSuffix =
    rule === 'screen-added' || rule === 'screen-removed'
      ? ''
      : chalk.dim(sanitizeLine(` (on ${formatAffectedScreens(change)})`));
  const heading = `${chalk[SEVERITY_COLORS[severity]](rule)}  ${sanitizeLine(message)}${screenSuffix}`;
  return [heading, ...truncateList(steps, MAX_LISTED_ITEM_COUNT).map((step) => indentLines(step, '    '))].join('\n');
}

export function formatDriftReport(report: DriftReport, chalk: ChalkInstance): string {
  const { changes, notes, snapshot: isSnapshot } = report;
  const groups = groupChangesBySeverity(changes).map(([severity, group]) => {
    const lines = truncateList(
      group.map((change) => formatChange(change, chalk)),
      MAX_CHANGE_COUNT,
    );
    return indentLines(`${chalk.bold(SEVERITY_HEADINGS[severity])}\n${indentLines(lines.join('\n'))}`);
  });
  const title = `${chalk.bold(isSnapshot ? 'Contract changes:' : 'Contract drift:')} ${formatChangeCounts(report)}`;
  return [title, ...groups, ...notes.map((note) => indentLines(sanitizeLine(note)))].join('\n');
}

export function formatCoverageReport({ totals, screens, unchecked }: CoverageReport, chalk: ChalkInstance): string {
  const formatRatio = ({ used, total }: CoverageCount, noun: string): string => `${used} of ${total} ${noun}`;
  const formatList = (heading: string, items: string[]): string[] =>
    items.length > 0
      ? [`  ${chalk.dim(heading)} ${sanitizeLine(truncateList(items, MAX_LISTED_ITEM_COUNT).join(', '))}`]
      : [];
  const listUnusedIds = (kind: 'actions' | 'fields'): string[] =>
    screens.flatMap((screenCoverage) =>
      (screenCoverage.visited ? screenCoverage[kind] : [])
        .filter(({ used }) => !used)
        .map(({ id }) => `${id} (${screenCoverage.screen})`),
    );
  return [
    `${chalk.bold('Coverage:')} ${formatRatio(totals.screens, 'screens')}, ${formatRatio(totals.actions, 'actions')}, ${formatRatio(totals.fields, 'fields')}`,
    ...formatList(
      'Screens not visited:',
      screens.filter(({ visited }) => !visited).map(({ screen }) => screen),
    ),
    ...formatList('Actions not used:', listUnusedIds('actions')),
    ...formatList('Fields not used:', listUnusedIds('fields')),
    ...formatList(
      'Nothing checked after:',
      unchecked.map(({ action, file, line }) => `${action} (${file}:${line})`),
    ),
  ].join('\n');
}
