import { expect, test } from 'vitest';
import { createStepRegistry, defineStep, type Step } from '../../../src/runner/step-definition.ts';
import { summarizeSteps } from '../../../src/runner/summarize-steps.ts';
import { registry, summarizeYamlSteps } from '../steps/summarize-yaml.ts';

const createClickStep = (argument: string): Step => ({ verb: 'executeAction', argument, options: {} });
const listTargets = (summaries) => summaries.flatMap(({ references }) => references.map(({ target }) => target));

test('a summary has the role, traits, references, options and position of its step', () => {
  expect(summarizeYamlSteps('fillForm: { Name: Ada }, submit: true, outcome: error')).toMatchObject([
    {
      verb: 'fillForm',
      role: 'acts',
      traits: { fillsFields: true, keepsScreen: true },
      references: [{ kind: 'field', target: 'Name', value: 'Ada' }],
      submit: true,
      outcome: 'error',
      source: { file: '/test.yaml', line: 3 },
    },
  ]);
});

test('summaries survive JSON serialization, which passes them to the reporter', () => {
  const summaries = summarizeYamlSteps('open: /a', 'executeAction: Save', 'assertSuccess: [{ screen.changed: home }]');
  expect(JSON.parse(JSON.stringify(summaries))).toEqual(summaries);
});

test('only a key press has a pressedKey', () => {
  const summaries = summarizeYamlSteps('press: Enter', 'executeAction: Enter');
  expect(summaries.map(({ pressedKey }) => pressedKey)).toEqual(['Enter', undefined]);
});

test('steps nested in if are optional at any depth, and steps nested in repeat are not', () => {
  const summaries = summarizeYamlSteps(
    'if: { expectText: Hi }, then: [{ repeat: 2, steps: [{ executeAction: A }] }]',
    'repeat: 2, steps: [{ executeAction: B }]',
  );
  expect(summaries.map(({ verb, isOptional }) => [verb, isOptional])).toEqual([
    ['expectText', true],
    ['executeAction', true],
    ['executeAction', undefined],
  ]);
});

test('known variables are interpolated, and unknown ones are kept', () => {
  const summaries = summarizeSteps([createClickStep('${known} ${unknown}')], registry, new Map([['known', 'Save']]));
  expect(listTargets(summaries)).toEqual(['Save ${unknown}']);
});

test("a flow is inlined, with its arguments overriding its defaults and its defaults the caller's variables", () => {
  const variableDefinitions = ['first', 'second'].map((name) => ({ name, value: 'default' }));
  const flow = {
    params: ['first', 'second'],
    vars: variableDefinitions,
    steps: [createClickStep('${first} ${second}')],
  };
  const step = { verb: 'runFlow', argument: 'a.flow.yaml', options: { with: { first: 'argument' } }, flow };
  expect(listTargets(summarizeSteps([step], registry, new Map([['second', 'caller']])))).toEqual(['argument default']);
});

test('a custom step has no traits, and an unknown step has no summary', () => {
  const customStep = defineStep({ verb: 'expectCookie', description: '', role: 'asserts', run: async () => {} });
  const steps = ['expectCookie', 'unknown'].map((verb) => ({ verb, options: {} }));
  expect(summarizeSteps(steps, createStepRegistry([customStep]))).toEqual([
    { verb: 'expectCookie', role: 'asserts', traits: {}, references: [] },
  ]);
});
