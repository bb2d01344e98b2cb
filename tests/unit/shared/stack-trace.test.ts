import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseStackPositions } from '../../../src/shared/stack-trace.ts';

test('returns the frames that have a path or a file URL', () => {
  const file = resolve('/my app (old)/a.ts');
  const stack = `Error: failed at /b.ts:9:9
    at Module._compile (node:internal/modules/cjs/loader:1:2)
    at Object.<anonymous> (${file}:3:4)
    at ${file}:5:6
    at async ${pathToFileURL(file)}:7:8`;
  expect(parseStackPositions(stack)).toEqual([3, 5, 7].map((line) => ({ file, line, column: line + 1 })));
});
