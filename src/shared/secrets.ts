import { applyTruncation } from './deferred-truncation.ts';
import { SecretMatcher, type TextRange } from './secret-matcher.ts';

export const SECRET_MASK = '•••';

/** In each pattern, the credential is the part of the match after the first capture group. */
const URL_CREDENTIAL_PATTERNS = [
  /([?&#;][\w.-]*(?:token|key|secret|password|passwd|signature|sig|auth|code|session|jwt)=)[^&#\s"'\\]+/gi,
  /(\/\/[^/\s:@]+:)[^/\s@]+(?=@)/g,
];

function findUrlCredentials(text: string): TextRange[] {
  return URL_CREDENTIAL_PATTERNS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(
      ({ 0: match, 1: prefix = '', index }): TextRange => [index + prefix.length, index + match.length],
    ),
  );
}

function maskRanges(text: string, ranges: TextRange[]): string {
  let [masked, maskedEnd] = ['', 0];
  for (const [start, end] of ranges.sort(([leftStart], [rightStart]) => leftStart - rightStart)) {
    if (start >= text.length) break;
    if (start > maskedEnd || masked === '') masked += text.slice(maskedEnd, start) + SECRET_MASK;
    maskedEnd = Math.max(maskedEnd, end);
  }
  return masked + text.slice(maskedEnd);
}

/** Stores the secret values, and redacts them from output. */
export class Secrets {
  private readonly values = new Set<string>();
  private cachedMatcher?: SecretMatcher;

  addSecret(value: string): void {
    if (value.trim() === '' || this.values.has(value)) return;
    this.values.add(value);
    this.cachedMatcher = undefined;
  }

  get isEmpty(): boolean {
    return this.values.size === 0;
  }

  /** True if `text` contains a complete secret. Fragments are ignored. */
  containsSecret(text: string): boolean {
    return this.matcher?.hasCompleteSecret(text) ?? false;
  }

  findRanges(text: string): TextRange[] {
    return this.matcher?.findRanges(text) ?? [];
  }

  /** Masks secrets and URL credentials in `text`, and then applies deferred truncation. */
  redactText(text: string): string {
    return applyTruncation(text, (retainedText, overflowText) => {
      const untruncatedText = retainedText + overflowText;
      return maskRanges(retainedText, [...this.findRanges(untruncatedText), ...findUrlCredentials(untruncatedText)]);
    });
  }

  /** Returns a copy of the JSON value `data` with every string redacted, except the values of `unredactedKeys`. */
  redactData<Data>(data: Data, unredactedKeys: readonly string[] = []): Data {
    const redactString = (key: string, value: unknown): unknown =>
      typeof value === 'string' && !unredactedKeys.includes(key) ? this.redactText(value) : value;
    return JSON.parse(JSON.stringify(data, redactString));
  }

  private get matcher(): SecretMatcher | undefined {
    if (!this.isEmpty) this.cachedMatcher ??= new SecretMatcher(this.values);
    return this.cachedMatcher;
  }
}
