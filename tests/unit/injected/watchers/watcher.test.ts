import { expect, test } from 'vitest';
import { createListDiffer } from '../../../../src/injected/watchers/watcher.ts';

test('createListDiffer compares each list with the previous one as a multiset', () => {
  const diffLists = createListDiffer<string>((text) => text.toLowerCase());
  expect(diffLists(['a', 'b'])).toEqual({ added: ['a', 'b'], removed: [] });
  expect(diffLists(['b', 'A'])).toEqual({ added: [], removed: [] });
  expect(diffLists(['a', 'a'])).toEqual({ added: ['a'], removed: ['b'] });
  expect(diffLists(['a'])).toEqual({ added: [], removed: ['a'] });
});
