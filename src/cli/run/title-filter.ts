import { UsageError } from '../../shared/diagnostics.ts';

/** Parses `pattern` as Playwright does: `/source/flags`, or else a case-insensitive source. */
function parseGrepPattern(pattern: string): RegExp {
  const [, source = pattern, flags = 'i'] = /^\/(.*)\/([gi]*)$/.exec(pattern) ?? [];
  try {
    return new RegExp(source, flags.replace('g', ''));
  } catch (error) {
    throw new UsageError({
      message: (error as Error).message,
      hint: 'Escape brackets and other special characters with \\.',
    });
  }
}

/** Combines `--grep` and `--tag` into one regular expression, because Playwright accepts only one. */
export function createGrepPattern({ grep, tag = [] }: { grep?: string; tag?: string[] }): RegExp | undefined {
  const titlePattern = grep === undefined ? undefined : parseGrepPattern(grep);
  const tagPatterns = tag
    .flatMap((tagList) => tagList.split(','))
    .map((tagName) => RegExp.escape(tagName.trim().replace(/^@/, '')));
  if (tagPatterns.length === 0) return titlePattern;
  return new RegExp(
    `^(?=.*(?:${titlePattern?.source ?? ''}))(?=.*\\s@(?:${tagPatterns.join('|')})(?:\\s|$))`,
    titlePattern?.flags ?? 'i',
  );
}

/** Returns a predicate for the titles that Playwright's `--grep` and `--grep-invert` values select. */
export function createTitleFilter(grep?: string, grepInvert?: string): (title: string) => boolean {
  const [includePattern, excludePattern] = [grep, grepInvert].map((pattern) =>
    pattern === undefined ? undefined : parseGrepPattern(pattern),
  );
  return (title) => (includePattern?.test(title) ?? true) && !excludePattern?.test(title);
}
