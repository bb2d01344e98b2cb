// Diagnostics for common YAML syntax mistakes, such as missing quotes and unintended comments.
import type { YAMLError } from 'yaml';
import type { Diagnostic, SourcePosition } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';

const ADD_QUOTES_HINT = 'If this is text, put it in quotes.';
const HINTS_BY_ERROR_CODE: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY:
    'Text that contains ": " needs quotes, and an option must be indented to the same level as its verb.',
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_INDENT: 'Indent the items of a list equally, and close every bracket.',
  BAD_SCALAR_START: ADD_QUOTES_HINT,
  TAG_RESOLVE_FAILED: ADD_QUOTES_HINT,
  BAD_DQ_ESCAPE: 'Use single quotes around text with a backslash.',
};

const QUOTED_STRING_PATTERN = /"[^"]*"|'[^']*'/g;
const UNQUOTED_VARIABLE_PATTERN = /(?<!\$)[[{].*?(\$\{[^{}]*\})/;

export function isMissingQuotes(line: string): boolean {
  const unquotedText = line.replace(QUOTED_STRING_PATTERN, '');
  return UNQUOTED_VARIABLE_PATTERN.test(unquotedText) || /^[^{[#]*: [^{[#]*: /.test(unquotedText);
}

export function createSyntaxDiagnostic(error: YAMLError, position: SourcePosition, line: string): Diagnostic {
  // JSON data files are parsed as YAML, but the YAML hints do not apply to them.
  if (/\.json$/i.test(position.file))
    return {
      message: 'Invalid JSON',
      hint: 'Check the commas, quotes and brackets, and remove any // comment.',
      position,
    };
  if (line.includes('\u00a0'))
    return {
      message: 'Invalid YAML: the line contains a no-break space',
      hint: 'Replace it with a regular space (U+0020).',
      position,
    };
  if (error.code === 'MULTIPLE_DOCS') {
    return { message: 'The file contains several YAML documents', hint: 'List them under "scenarios:".', position };
  }
  if (error.code === 'RESOURCE_EXHAUSTION') return { message: 'The file is nested too deeply', position };
  const variable = UNQUOTED_VARIABLE_PATTERN.exec(line.replace(QUOTED_STRING_PATTERN, ''))?.[1];
  if (variable) return { message: 'A variable inside { } or [ ] needs quotes', hint: `Write "${variable}".`, position };
  return { message: `Invalid YAML: ${error.message}`, hint: HINTS_BY_ERROR_CODE[error.code], position };
}

/**
 * Detects text that YAML parses as a comment, as in `#/home` or `Order #12`. `restOfLine` is the text after the
 * unquoted `rawValue`.
 */
export function detectUnintendedComment(
  rawValue: string,
  restOfLine: string,
  position: SourcePosition,
): Diagnostic | undefined {
  if (!/^[ \t]*#[^\s#]/.test(restOfLine)) return undefined;
  const intendedValue = (rawValue + restOfLine).replace(/\s+#\s.*/, '').trim();
  return {
    message: `YAML parses ${quoteText(intendedValue.slice(rawValue.length).trim())} as a comment`,
    hint: `Write ${quoteText(intendedValue)} in quotes, or insert a space after the # if it starts a comment.`,
    position,
  };
}

export function createMissingValueDiagnostic(key: string, position: SourcePosition): Diagnostic {
  return {
    message: `${quoteText(key)} has no value`,
    hint: 'Inside { }, text with a comma needs quotes, and a colon needs a space after it.',
    position,
  };
}
