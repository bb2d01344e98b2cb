import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseYaml } from '../../../src/scenario/parse-yaml.ts';
import { UsageError } from '../../../src/shared/diagnostics.ts';
import { createTextArbitrary } from '../../support/text-arbitrary.ts';

const PROPERTY_OPTIONS = { seed: 1, numRuns: 200 };
const parseValue = (text: string) => parseYaml(text, 'a.yaml').value;

test('an unquoted scalar keeps its source text', async () => {
  const numericTextArbitrary = createTextArbitrary('0123456789.eE+-xo_').filter((text) => /\d/.test(text));
  const keywordArbitrary = fc.constantFrom(
    'no',
    'Yes',
    'True',
    'true',
    'NULL',
    '~',
    '.inf',
    'NaN',
    '2027-01-02',
    '12:30',
  );
  await fc.assert(
    fc.property(
      fc.oneof(numericTextArbitrary, keywordArbitrary),
      (text) => String(Object(parseValue(`v: ${text}`)).v) === text,
    ),
    PROPERTY_OPTIONS,
  );
});

test('any string key and value round-trip through YAML', async () => {
  const keyArbitrary = fc.oneof(fc.string({ minLength: 1 }), fc.constant('__proto__'));
  await fc.assert(
    fc.property(keyArbitrary, fc.string(), (name, text) => {
      expect(Object.entries(Object(parseValue(stringify(new Map([[name, text]])))))).toEqual([[name, text]]);
    }),
    PROPERTY_OPTIONS,
  );
});

test('invalid YAML throws only a UsageError with a source position', async () => {
  await fc.assert(
    fc.property(createTextArbitrary('a: -[]{},#&*!|>"\'?$\n\t<', 30), (text) => {
      try {
        parseValue(text);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        expect((error as UsageError).diagnostics[0].position?.line).toBeGreaterThan(0);
      }
    }),
    { ...PROPERTY_OPTIONS, numRuns: 2000 },
  );
});

test('anchors and merge keys are resolved, and explicit keys take precedence', () => {
  expect(parseValue('a: &a { x: 1, y: 1 }\nb: { x: 2, <<: *a }')).toEqual({ a: { x: 1, y: 1 }, b: { x: 2, y: 1 } });
});

test('a syntax error on a line with a no-break space names that character', () => {
  expect(() => parseValue('name:\u00a0a\nsteps: []\n')).toThrow('the line contains a no-break space');
});
