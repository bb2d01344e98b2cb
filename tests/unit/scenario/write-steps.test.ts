import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createStepRegistry } from '../../../src/runner/step-definition.ts';
import { ScenarioLoader } from '../../../src/scenario/scenario-loader.ts';
import { preserveVariables, serializeScenario, serializeSteps } from '../../../src/scenario/serialize.ts';
import { interpolateValue } from '../../../src/shared/variables.ts';
import { PAGE_STEPS } from '../../../src/steps/index.ts';
import { textArbitrary } from './arbitraries.ts';

const nameArbitrary = textArbitrary.filter((text) => text.trim() !== '');
const fieldEntryArbitrary = fc.record(
  { field: nameArbitrary, value: fc.oneof(textArbitrary, fc.array(textArbitrary, { maxLength: 2 })) },
  { noNullPrototype: true },
);

test('serialized steps round-trip through the loader', async () => {
  const loader = new ScenarioLoader(createStepRegistry(PAGE_STEPS));
  const property = fc.property(
    nameArbitrary,
    nameArbitrary,
    fc.array(fieldEntryArbitrary, { minLength: 1, maxLength: 3 }),
    (action, rowText, fields) => {
      const steps = [
        { verb: 'executeAction', argument: action, options: { in: { text: rowText }, nth: 2 } },
        { verb: 'fillForm', argument: fields, options: {} },
        { verb: 'assertSuccess', argument: [{ 'toast.contains': rowText }], options: {} },
        { verb: 'reload', options: {} },
      ];
      const { scenarios, diagnostics } = loader.loadFile('/a.yaml', serializeScenario({ name: 'a', steps }));
      expect(diagnostics).toEqual([]);
      const loadedSteps = scenarios[0].steps.map(({ verb, argument, options }) => ({ verb, argument, options }));
      expect(interpolateValue(loadedSteps, new Map())).toEqual(steps);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test('steps are serialized in concise YAML form', () => {
  const fields = [
    { field: 'Code', value: '007' },
    { field: 'Password', value: preserveVariables('${secret.PASSWORD}') },
    { field: 'Tags', value: ['no', 'b'] },
  ];
  const steps = [
    { verb: 'fillForm', argument: fields, options: { in: ['Sign in'], nth: undefined } },
    { verb: 'fillForm', argument: [{ field: 'Agree', value: true }] },
    { verb: 'executeAction', argument: 'Edit', options: { in: [{ text: 'Acme' }] } },
    { verb: 'assertSuccess', argument: ['dialog.closed', { 'request.completed': 'POST /a', status: 422 }] },
    { verb: 'back' },
  ];
  expect(serializeSteps(steps)).toBe(`- fillForm:
    Code: "007"
    Password: \${secret.PASSWORD}
    Tags: [ "no", b ]
  in: Sign in
- fillForm: { Agree: true }
- executeAction: Edit
  in: { text: Acme }
- assertSuccess:
    - dialog.closed
    - request.completed: POST /a
      status: 422
- back
`);
});
