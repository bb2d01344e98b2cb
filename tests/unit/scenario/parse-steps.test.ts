import { expect, test } from 'vitest';
import { parseRawSteps } from '../../../src/scenario/parse-steps.ts';
import { ScenarioLoader } from '../../../src/scenario/scenario-loader.ts';
import { createProject } from '../../support/project.ts';
import { listDiagnostics, registry } from './load-helpers.ts';

const loadStepsAsFile = (steps: unknown[]) =>
  new ScenarioLoader(registry).loadFile('/a.yaml', JSON.stringify({ steps }));
const removeSources = (data: unknown) =>
  JSON.parse(JSON.stringify(data, (key, value) => (key === 'source' ? undefined : value)));

test('steps built in code parse to the same steps as those in a file', () => {
  const rawSteps = ['reload', { fillForm: { Name: 'Ada' }, submit: true }, { repeat: 2, steps: [{ open: '/' }] }];
  expect(parseRawSteps(rawSteps, registry)).toEqual(removeSources(loadStepsAsFile(rawSteps).scenarios[0].steps));
});

test.for([{ click: 'Save' }, { open: '/', timout: '1s' }, { open: '/', press: 'Enter' }, { executeAction: null }])(
  'the invalid step %j has the same error in code and in a file',
  (rawStep) => {
    const [{ message, hint }] = loadStepsAsFile([rawStep]).diagnostics;
    expect(() => parseRawSteps([rawStep], registry)).toThrow(
      expect.objectContaining({ diagnostics: [{ message, hint }] }),
    );
  },
);

test('loadSteps loads flows, and reports a missing argument without a position', () => {
  const flowText = 'params: [user]\nsteps:\n  - open: /${user}/${secret.KEY}\n';
  const file = createProject({ 'login.flow.yaml': flowText }).getPath('login.flow.yaml');
  const { environment, diagnostics } = new ScenarioLoader(registry).loadSteps([{ runFlow: file }]);
  expect(environment).toMatchObject([{ reference: 'secret.KEY', position: { file, line: 3 } }]);
  expect(diagnostics).toMatchObject([{ message: 'Missing required flow parameter "user"', position: undefined }]);
});

test.for([
  'expectScreen: /docs/:slug*',
  'switchTab: /docs/:slug*',
  'mock: GET /docs/:slug*',
  'assertSuccess: [{ route.changed: /docs/:slug* }]',
  'assertSuccess: [{ kind: screen.changed, screen: /docs/:slug* }]',
  'assertSuccess: [{ request.completed: GET /docs/:slug* }]',
  '{ if: { expectScreen: /docs/:slug* }, then: [reload] }',
])('the invalid route pattern in "%s" is reported at its line', (step) => {
  expect(listDiagnostics({ 'a.yaml': `steps:\n  - reload\n  - ${step}\n` })).toEqual([
    expect.stringMatching(/^a\.yaml:3 .*"\/docs\/:slug\*" is not a valid route pattern.* \| .*write "\/docs\/\*"\.$/),
  ]);
});
