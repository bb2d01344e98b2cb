import * as fc from 'fast-check';

export const PROPERTY_OPTIONS = { seed: 5, numRuns: 200 };
const TEXT_FRAGMENTS = [
  '\u001b[2J',
  '\u009b',
  '\u0007',
  '\r',
  '\n',
  '\u202e',
  '::error::',
  '##[error]',
  ' ',
  '%0A',
  ',',
  'a',
];
/** Generates text that contains terminal control characters and CI workflow commands. */
export const controlTextArbitrary = fc.array(fc.constantFrom(...TEXT_FRAGMENTS)).map((fragments) => fragments.join(''));
