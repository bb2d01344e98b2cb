import type { ExcerptCell, TableExcerpt } from '../shared/failure.ts';
import { sanitizeLine } from './terminal-text.ts';

const WIDE_CHARACTER_PATTERN = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/gu;

/** Returns the number of terminal columns that `text` occupies. */
function getDisplayWidth(text: string): number {
  return [...text.replace(WIDE_CHARACTER_PATTERN, '  ').replace(/[\p{Mn}\p{Cf}]/gu, '')].length;
}

function formatCell({ text, expected }: ExcerptCell): string {
  return expected === undefined ? text : `[${text}] expected ${expected}`;
}

/**
 * Formats `table` as aligned lines. A row that caused the failure starts with `>`, and is passed to `highlightLine`.
 * `table` must already be redacted, because redaction changes the widths.
 */
export function formatTableLines(table: TableExcerpt, highlightLine = (line: string) => line): string[] {
  const headerRow: TableExcerpt['rows'][number] = { label: '#', cells: table.headers.map((text) => ({ text })) };
  const rows = [headerRow, ...table.rows].map(({ label, cells, note }) => ({
    texts: [label, ...cells.map(formatCell)].map(sanitizeLine),
    suffix: note ? `  ← ${sanitizeLine(note)}` : '',
    isMarked: note !== undefined || cells.some(({ expected }) => expected !== undefined),
  }));
  const widths = [0, ...table.headers].map((_, index) =>
    Math.max(...rows.map(({ texts }) => getDisplayWidth(texts[index] ?? ''))),
  );
  return rows.map(({ texts, suffix, isMarked }) => {
    const paddedTexts = texts.map((text, index) => text + ' '.repeat((widths[index] ?? 0) - getDisplayWidth(text)));
    const line = `${isMarked ? '>' : ' '} ${paddedTexts.join(' | ')}${suffix}`.trimEnd();
    return isMarked ? highlightLine(line) : line;
  });
}

/** Formats `table` with its caption, as plain text. */
export function formatTable(table: TableExcerpt): string {
  return [`${sanitizeLine(table.caption)}:`, ...formatTableLines(table)].join('\n');
}
