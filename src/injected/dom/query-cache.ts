// Caches document-wide lookups that are repeated for each element, and would otherwise take quadratic time.
const cacheResets = new Set<() => void>();

/**
 * Memoizes `computeValue` by key. The results are discarded in the next microtask and by `clearQueryCaches`, because
 * app code may then change the DOM.
 */
export function memoizeQuery<Key extends object, Value>(computeValue: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  const resetCache = (): void => cache.clear();
  return (key) => {
    if (cache.has(key)) return cache.get(key) as Value;
    const value = computeValue(key);
    if (cacheResets.size === 0) void clearInNextMicrotask();
    cacheResets.add(resetCache);
    cache.set(key, value);
    return value;
  };
}

export function clearQueryCaches(): void {
  for (const resetCache of cacheResets) resetCache();
  cacheResets.clear();
}

/** Uses `await`, because a fake clock can replace `queueMicrotask`. */
async function clearInNextMicrotask(): Promise<void> {
  await undefined;
  clearQueryCaches();
}
