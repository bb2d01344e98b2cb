// Truncation before redaction would leave a secret's prefix that no longer matches. Code that cannot redact, such as
// the injected script, therefore only inserts truncation markers, and `redactText` applies them. The markers are
// Unicode noncharacters, which are reserved for internal use.

// Unicode reserves these noncharacters for internal use.
const OVERFLOW_START = '\ufdd0';
const OVERFLOW_END = '\ufdd1';
const MARKERS = /[\ufdd0\ufdd1]/g;
/** Characters retained after the truncation point, enough to detect a secret that spans it in any encoding. */
const OVERFLOW_LENGTH = 200;

/** Marks `text` for truncation to `maxLength`, the ellipsis included. */
export function deferTruncation(text: string, maxLength = 80): string {
  const endIndex = maxLength - 1;
  if (text.length <= maxLength || text.slice(0, endIndex).includes(OVERFLOW_START)) return text;
  const overflowText = text.slice(endIndex, endIndex + OVERFLOW_LENGTH).replace(MARKERS, '');
  return `${text.slice(0, endIndex)}${OVERFLOW_START}${overflowText}${OVERFLOW_END}`;
}

/**
 * Applies each marked truncation. `transformSegment` receives every retained segment and the overflow that followed it.
 */
export function applyTruncation(
  text: string,
  transformSegment = (retainedText: string, _overflow: string) => retainedText,
): string {
  return text
    .split(OVERFLOW_END)
    .map((segment) => {
      const [retainedText = '', overflowText] = segment.split(OVERFLOW_START);
      const transformedText = transformSegment(retainedText, overflowText ?? '');
      return overflowText === undefined ? transformedText : `${transformedText.toWellFormed()}…`;
    })
    .join('');
}
