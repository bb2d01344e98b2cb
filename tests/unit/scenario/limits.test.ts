import { expect, test } from 'vitest';
import { readDataRows } from '../../../src/scenario/data-rows.ts';
import { repeatStep } from '../../../src/steps/repeat.ts';
import { createProject } from '../../support/project.ts';
import { listDiagnostics } from './load-helpers.ts';

const createDataScenario = (dataSource: string) => `steps: [reload]\neach: ${dataSource}\n`;
const createJsonRows = (rowCount: number) => JSON.stringify(Array(rowCount).fill({}));

test.for([
  ['a.yaml:2', { 'a.yaml': createDataScenario(createJsonRows(50_001)) }],
  ['rows.csv:50002', { 'a.yaml': createDataScenario('rows.csv'), 'rows.csv': `id\n${'1\n'.repeat(50_001)}` }],
  ['rows.json:1', { 'a.yaml': createDataScenario('rows.json'), 'rows.json': createJsonRows(50_001) }],
])('more than 50,000 rows are rejected at %s', ([position, files]) => {
  expect(listDiagnostics(files)).toEqual([
    expect.stringContaining(`${position} The data has 50001 rows, and the limit is 50000`),
  ]);
});

test('exactly 50,000 rows are accepted', () => {
  const file = createProject({ 'rows.csv': `id\n${'1\n'.repeat(50_000)}` }).getPath('rows.csv');
  expect(readDataRows(file, { file: 'a.yaml', line: 1, column: 1 })).toHaveLength(50_000);
});

test.for(['1000', '${count}'])('nested repeat steps multiply, with the inner count %s', (count) => {
  const scenario = `vars: { count: 1000 }\nsteps:\n  - repeat: 500\n    steps:\n      - repeat: ${count}\n        steps: [reload]\n`;
  expect(listDiagnostics({ 'a.yaml': scenario })).toEqual([
    expect.stringMatching(/^a\.yaml:5 .* runs at least 500501 steps, and the limit is 100000/),
  ]);
});

test('repeat steps multiply across flows', () => {
  expect(
    listDiagnostics({
      'a.yaml': 'steps:\n  - repeat: 1000\n    steps:\n      - runFlow: b.flow.yaml\n',
      'b.flow.yaml': 'steps:\n  - reload\n  - repeat: 100\n    steps: [reload]\n',
    }),
  ).toEqual([expect.stringMatching(/^b\.flow\.yaml:3 .* runs at least 103001 steps/)]);
});

test('consecutive repeat steps add up and do not multiply', () => {
  expect(listDiagnostics({ 'a.yaml': `steps:\n${'  - { repeat: 1000, steps: [reload] }\n'.repeat(99)}` })).toEqual([]);
});

test('a repeat count that is known only at runtime is checked before the first iteration', async () => {
  const source = { file: 'a.yaml', line: 7, column: 1 };
  const context = { step: { source }, record: { index: 99_500 } };
  await expect(repeatStep.run(context, 1000, { steps: [{ verb: 'reload' }] })).rejects.toMatchObject({
    diagnostics: [{ message: expect.stringContaining('at least 100501 steps'), position: source }],
  });
});

test('flows that expand exponentially are rejected', () => {
  const flows = Array.from({ length: 20 }, (_, index) => [
    `${index}.flow.yaml`,
    `steps:\n${(index === 19 ? '  - reload\n' : `  - runFlow: ${index + 1}.flow.yaml\n`).repeat(2)}`,
  ]);
  expect(listDiagnostics({ 'a.yaml': 'steps:\n  - runFlow: 0.flow.yaml\n', ...Object.fromEntries(flows) })).toEqual([
    expect.stringContaining('more than 10000 steps'),
  ]);
});
