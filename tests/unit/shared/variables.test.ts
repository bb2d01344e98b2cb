import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { interpolateValue } from '../../../src/shared/variables.ts';
import { createTextArbitrary } from '../../support/text-arbitrary.ts';

const PROPERTY_OPTIONS = { seed: 1, numRuns: 200 };

test('a variable value is never parsed as interpolation syntax', async () => {
  await fc.assert(
    fc.property(createTextArbitrary('${}a&"\'\\'), (value) => {
      expect(interpolateValue({ list: ['<${a}>'] }, new Map([['a', value]]))).toEqual({ list: [`<${value}>`] });
    }),
    PROPERTY_OPTIONS,
  );
});
