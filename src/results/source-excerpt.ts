import type { SourceExcerpt, Timeline } from '../model/timeline.ts';
import type { SourcePosition } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { SECRET_MASK, Secrets } from '../shared/secrets.ts';

const MAX_FOLLOWING_LINE_COUNT = 6;
// A password is registered as a secret only once it is typed, so literals in source lines are detected by their key.
const PASSWORD_LITERAL_PATTERN =
  /(pass(?:word|phrase|code)[\w -]{0,30}["']?\s*: +)(?!["'`]?\$\{)("[^"]*"|'[^']*'|[^,}]*[^,}\s])/gi;

function readLines(file: string): string[] {
  try {
    return readTextFile(file).split('\n');
  } catch {
    return [];
  }
}

/** Returns the redacted source lines of the step that starts at `line`, with `precedingLineCount` lines of context. */
export function readExcerpt({ file, line }: SourcePosition, precedingLineCount = 2): SourceExcerpt | undefined {
  const lines = readLines(file);
  if (lines[line - 1] === undefined) return undefined;
  const getIndentWidth = (index: number): number => lines[index]?.search(/\S/) ?? -1;
  let endIndex = line;
  while (endIndex < line + MAX_FOLLOWING_LINE_COUNT && getIndentWidth(endIndex) > getIndentWidth(line - 1))
    endIndex += 1;
  const firstLine = Math.max(1, line - precedingLineCount);
  return {
    firstLine,
    lines: lines
      .slice(firstLine - 1, endIndex)
      .map((text) => new Secrets().redactText(text.replace(PASSWORD_LITERAL_PATTERN, `$1${SECRET_MASK}`))),
  };
}

/**
 * Returns `timeline` with the source excerpt of the failed step. Call it before redaction, since source lines may
 * contain secrets.
 */
export function addFailureExcerpt(timeline: Timeline): Timeline {
  const source = timeline.steps[timeline.failure?.step ?? -1]?.source;
  return source && !timeline.excerpt ? { ...timeline, excerpt: readExcerpt(source) } : timeline;
}
