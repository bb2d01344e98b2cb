/** Compares `leftText` and `rightText` by UTF-16 code unit, so that the order is independent of the locale. */
export function compareText(leftText: string, rightText: string): number {
  return Number(leftText > rightText) - Number(leftText < rightText);
}

export function sortUniqueTexts(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

/** Returns the first item of `items` for each distinct key. */
export function deduplicateByKey<Item>(items: Iterable<Item>, getKey: (item: Item) => string): Item[] {
  return [...Map.groupBy(items, getKey).values()].map(([firstItem]) => firstItem);
}

export function excludeValues(
  texts: string[] = [],
  excludedTexts: string[] = [],
  getKey = (text: string): string => text,
): string[] {
  const excludedKeys = new Set(excludedTexts.map(getKey));
  return texts.filter((text) => !excludedKeys.has(getKey(text)));
}

export function memoizeByString(computeResult: (text: string) => string): (text: string) => string {
  const cache = new Map<string, string>();
  return (text) => cache.getOrInsertComputed(text, computeResult);
}

/** Returns the first item for each source line, ordered by file and line. */
export function sortUniqueBySourceLine<Item extends { file: string; line: number }>(items: Item[]): Item[] {
  return deduplicateByKey(items, ({ file, line }) => `${file}:${line}`).sort(
    (left, right) => compareText(left.file, right.file) || left.line - right.line,
  );
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
