import { expect, test, vi } from 'vitest';
import { clearQueryCaches, memoizeQuery } from '../../../../src/injected/dom/query-cache.ts';

test('memoizeQuery recomputes a value only after a microtask or clearQueryCaches', async () => {
  const computeValue = vi.fn(() => undefined);
  const getValue = memoizeQuery(computeValue);
  const key = {};
  for (const expectedCallCount of [1, 2]) {
    getValue(key);
    getValue(key);
    expect(computeValue).toHaveBeenCalledTimes(expectedCallCount);
    await undefined;
  }
  getValue(key);
  clearQueryCaches();
  getValue(key);
  expect(computeValue).toHaveBeenCalledTimes(4);
});
