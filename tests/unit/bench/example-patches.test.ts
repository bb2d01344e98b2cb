import { expect, test } from 'vitest';
import { BUGS } from '../../../bench/seeded/bugs.ts';
import { REFACTORS } from '../../../bench/seeded/refactors.ts';
import { readSource } from '../../../examples/crm/build.mjs';
import nextRelease from '../../../examples/crm/variants/next-release.mjs';

const patchSets = [...Object.values(BUGS), REFACTORS, { 'The next release': nextRelease }].flatMap(Object.entries);

test.each(patchSets)('the patch applies to the example app: %s', (_name, patches) => {
  for (const { file } of patches) expect(readSource(file, patches)).not.toBe(readSource(file, []));
});
