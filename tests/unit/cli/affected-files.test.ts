import { expect, test } from 'vitest';
import { listGlobalInputFiles, listInputFiles } from '../../../src/cli/run/affected-files.ts';
import { Project } from '../../../src/config/project.ts';
import { createRunConfig } from '../../../src/config/run-config-writer.ts';
import { createProject } from '../../support/project.ts';

const files = createProject({
  'outer.flow.yaml': 'steps: [runFlow: inner.flow.yaml]',
  'inner.flow.yaml': 'steps: [press: Escape]',
  'actors.yaml': 'actors: { ada: { session: outer.flow.yaml } }\nsteps: [reload]',
  'overlays.yaml': 'overlays: [{ when: { expectText: Offer }, steps: [runFlow: outer.flow.yaml] }]\nsteps: [reload]',
});
const overlays = [{ when: { expectText: 'Offer' }, steps: [{ runFlow: 'outer.flow.yaml' }] }];
const project = new Project({ use: { cortexOptions: { overlays } } }, createRunConfig({ rootDir: files.directory }));

test('every test depends on the flows of the configured overlays', () => {
  expect(listGlobalInputFiles(project)).toContain(files.getPath('inner.flow.yaml'));
});

test.each(['actors.yaml', 'overlays.yaml'])('%s depends on its flows', (fileName) => {
  expect(listInputFiles(files.getPath(fileName), project.loader)).toContain(files.getPath('inner.flow.yaml'));
});
