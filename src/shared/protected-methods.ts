/** The built-in methods that the injected script calls natively, grouped by the libraries that replace them. */
const METHOD_NAMES_BY_LIBRARY = {
  'Montage (collections.js)': ['from', 'values', 'find', 'findLast'],
  'Prototype.js, MooTools': ['keys', 'entries', 'map', 'filter', 'some', 'every', 'reduce', 'startsWith', 'endsWith'],
  'Polymer 0.x (platform.js)': [
    'querySelector',
    'querySelectorAll',
    'getElementById',
    'elementFromPoint',
    'contains',
    'matches',
    'compareDocumentPosition',
    'addEventListener',
    'removeEventListener',
  ],
};

export const PROTECTED_METHOD_NAMES = Object.values(METHOD_NAMES_BY_LIBRARY).flat();
