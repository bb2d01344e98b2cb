import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readDataRows } from '../../../src/scenario/data-rows.ts';
import { createProject } from '../../support/project.ts';
import { createTextArbitrary } from '../../support/text-arbitrary.ts';

const PROPERTY_OPTIONS = { seed: 1, numRuns: 200 };

test('a CSV file parses to the same rows for any delimiter, line ending and byte order mark', async () => {
  const project = createProject();
  const cellArbitrary = createTextArbitrary('07.,; "\né$');
  const rowsArbitrary = fc.array(fc.record({ id: fc.constant('007'), a: cellArbitrary, b: cellArbitrary }), {
    minLength: 1,
    maxLength: 4,
  });
  const formatArbitrary = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n'),
    bom: fc.constantFrom('', '\ufeff'),
  });
  await fc.assert(
    fc.property(rowsArbitrary, formatArbitrary, (rows, { bom, delimiter, newline }) => {
      const emptyRows = `${newline}${delimiter}${delimiter}${newline}${newline}`;
      project.writeFiles({ 'rows.csv': bom + Papa.unparse(rows, { delimiter, newline }) + emptyRows });
      expect(readDataRows(project.getPath('rows.csv'), { file: 'a.yaml', line: 1, column: 1 })).toEqual(rows);
    }),
    PROPERTY_OPTIONS,
  );
});

test('a syntax error in a JSON data file is reported as invalid JSON at its line', () => {
  const file = createProject({ 'rows.json': '[\n  {"a": 1}\n  {"a": 2}\n]\n' }).getPath('rows.json');
  expect(() => readDataRows(file, { file: 'a.yaml', line: 1, column: 1 })).toThrow(
    expect.objectContaining({
      diagnostics: [{ message: 'Invalid JSON', hint: expect.any(String), position: { file, line: 3, column: 3 } }],
    }),
  );
});
