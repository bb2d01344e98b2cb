import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getScreenFileName, parseScreen, serializeScreen } from '../../../src/contracts/store/screen-file.ts';
import { createAction, createContracts, createField, createPage, createRow } from './page-builders.ts';

const createPlanField = (...options) => createField('Plan', { type: 'select', options });

const PROPERTY_OPTIONS = { seed: 4, numRuns: 60 };
const wordArbitrary = fc.stringMatching(/^[A-Z][a-z]{5,8}qx$/);

test('the contract file does not depend on row data or row count', async () => {
  const serializeRows = (names) =>
    serializeScreen(
      createContracts(
        createPage(
          names.map((name, index) =>
            createRow(
              [name, `${index} seats`, 'Edit'],
              [
                createAction(name, { role: 'link' }),
                createAction('Edit', { role: 'link' }),
                createAction(`Flag ${name}`),
              ],
            ),
          ),
        ),
      ).screens[0],
    );
  const namesArbitrary = fc.uniqueArray(wordArbitrary, { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(
      namesArbitrary,
      namesArbitrary,
      (firstNames, secondNames) => serializeRows(firstNames) === serializeRows(secondNames),
    ),
    PROPERTY_OPTIONS,
  );
});

test('any label survives serialization and parsing', async () => {
  const property = fc.property(fc.array(fc.string({ unit: 'binary' })), (labels) => {
    const { screens } = createContracts(
      createPage(labels.flatMap((label) => [createAction(label), createPlanField(label, 'null', '007')])),
    );
    expect(parseScreen('home.yaml', serializeScreen(screens[0]))).toEqual(screens[0]);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('every screen ID maps to a unique, portable file name', () => {
  const ids = [
    '../x',
    'CON',
    'con',
    'nul',
    'Home',
    'home',
    '/home',
    '_home',
    '/a/:id',
    '/a/@id',
    '/',
    '',
    'é',
    'x'.repeat(300),
    'x'.repeat(301),
  ];
  const fileNames = ids.map((id) => getScreenFileName({ kind: 'screen', id }));
  expect(new Set(fileNames.map((name) => name.toLowerCase())).size).toBe(ids.length);
  for (const name of fileNames) expect(name).toMatch(/^(?!(con|nul)\.)[\w@+-]{1,80}\.yaml$/);
});

test.for([
  ['an alias', 'label: &a [x]\nroute: *a\n', 4, 'it contains the YAML alias *a'],
  ['a duplicate key', 'label: a\nlabel: b\n', 4, 'Map keys must be unique'],
  ['a syntax error', 'parts:\n  - { action: a\n', 4, 'Flow map'],
  ['a second document', '---\nscreen: b\n', 3, 'multiple YAML documents'],
  ['an unknown key', 'parts:\n  - { action: a }\n  - { action: b, lable: B }\n', 5, 'Unknown key "lable"'],
  [
    'deep nesting',
    `parts: ${'[{ section: a, parts: '.repeat(100)}[]${'}]'.repeat(100)}\n`,
    3,
    'exceeds the maximum nesting depth',
  ],
  ['more than 5 MB', `label: ${'a'.repeat(5 * 2 ** 20)}\n`, 1, 'larger than 5 MB'],
])('a screen file with %s is rejected at its line', ([, text, line, message]) => {
  expect(() => parseScreen('a.yaml', `version: 1\nscreen: a\n${text}`)).toThrow(
    expect.objectContaining({
      diagnostics: [
        expect.objectContaining({
          message: expect.stringContaining(message),
          position: { file: 'a.yaml', line, column: 1 },
        }),
      ],
    }),
  );
});
