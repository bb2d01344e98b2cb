import * as fc from 'fast-check';

/** Generates strings of up to `maxLength` characters from `characters`. */
export const createTextArbitrary = (characters: string, maxLength = 12) =>
  fc.string({ unit: fc.constantFrom(...characters), maxLength });
