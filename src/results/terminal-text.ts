import { Chalk, type ChalkInstance } from 'chalk';

// Matches control characters, Unicode line and paragraph separators, and bidirectional formatting characters.
const UNPRINTABLE_PATTERN = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Converts `text` to one line, escaping control characters and CI logging commands (`::`, `##[`, `##vso[`). */
export function sanitizeLine(text: string): string {
  return text
    .replace(/[\t\r\n]/g, ' ')
    .replace(UNPRINTABLE_PATTERN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/^(\s*):(?=:)/, '$1:\\')
    .replace(/##(?=(vso)?\[)/gi, '##\\');
}

/** Applies `sanitizeLine` to each line of `text`, preserving the line breaks. */
export function sanitizeLines(text: string): string {
  return text.split(/\r?\n/).map(sanitizeLine).join('\n');
}

export function indentLines(text: string, prefix = '  '): string {
  return text.replace(/^(?=.)/gm, prefix);
}

export function shouldUseColor(stream: { isTTY?: boolean }): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : Boolean(stream.isTTY) && TERM !== 'dumb';
}

export function createChalk(isColorEnabled: boolean): ChalkInstance {
  return new Chalk({ level: isColorEnabled ? 1 : 0 });
}
