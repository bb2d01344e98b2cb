import type { DriftChange, DriftReport } from '../../src/model/drift-report.ts';
import { sanitizeLine } from '../../src/results/terminal-text.ts';
import { truncateList, truncateText } from '../../src/shared/text.ts';
import { formatAffectedScreens, formatChangeCounts, groupChangesBySeverity, SEVERITY_HEADINGS } from './format.ts';

// GitHub limits a pull request comment to 65,536 characters.
const MAX_COMMENT_LENGTH = 60_000;
const MAX_LISTED_STEP_COUNT = 5;

/** Truncates and escapes `text` so that GitHub does not render it as markup, a link or a mention. */
export function escapeMarkdown(text: string): string {
  return sanitizeLine(truncateText(text, 400)).replace(
    /[\\`*_[\]<>|~&!#$]|@|(?<=www)\.|:(?=\/\/|\w+:)/gi,
    (character) => (character === '@' ? '@\u200b' : `\\${character}`),
  );
}

function formatChangeRow(change: DriftChange): string {
  const steps = change.affects.map(
    ({ file, line, failed }) => `${escapeMarkdown(`${file}:${line}`)}${failed ? ' (failed)' : ''}`,
  );
  const cells = [
    `\`${change.rule}\``,
    escapeMarkdown(formatAffectedScreens(change)),
    escapeMarkdown(change.message),
    truncateList(steps, MAX_LISTED_STEP_COUNT).join('<br>'),
  ];
  return `| ${cells.join(' | ')} |`;
}

/** Formats `report` as a pull request comment. */
export function formatDriftMarkdown(report: DriftReport): string {
  const { changes, notes } = report;
  let remainingLength = MAX_COMMENT_LENGTH;
  const sections = groupChangesBySeverity(changes).map(([severity, group]) => {
    const rows = group.map(formatChangeRow);
    const includedRows = rows.filter((row) => {
      remainingLength -= row.length + 1;
      return remainingLength > 0;
    });
    const truncationNotice =
      rows.length > includedRows.length
        ? `\n\n${rows.length - includedRows.length} more changes are listed in drift.json.`
        : '';
    return `### ${SEVERITY_HEADINGS[severity]}\n\n| Rule | Screen | Change | Breaks |\n| --- | --- | --- | --- |\n${includedRows.join('\n')}${truncationNotice}`;
  });
  return `${[`## Contract drift: ${formatChangeCounts(report)}`, ...sections, ...notes.map(escapeMarkdown)].join('\n\n')}\n`;
}
