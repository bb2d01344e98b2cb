import * as fc from 'fast-check';

const YAML_EDGE_CASES = [
  '007',
  '1.10',
  'no',
  'null',
  'true',
  '#x',
  'Order #12',
  'a: b',
  'a, b',
  '${x}',
  '$${',
  '<<',
  '~',
  '- a',
  '2',
  '1',
];
const fragmentArbitrary = fc.oneof(
  fc.constantFrom(...YAML_EDGE_CASES, '\n', '\r', '\t', ' ', '"', "'", '{', '\\'),
  fc.string({ unit: 'binary', maxLength: 4 }),
);

/** Generates text that contains YAML syntax, variable syntax and arbitrary Unicode. */
export const textArbitrary = fc.array(fragmentArbitrary, { maxLength: 3 }).map((fragments) => fragments.join(''));
