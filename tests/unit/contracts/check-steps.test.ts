import { expect, test } from 'vitest';
import { checkStepsAgainstContracts } from '../../../src/contracts/check/check-steps.ts';
import { computeCoverage } from '../../../src/contracts/coverage.ts';
import { resolveSteps } from '../../../src/contracts/steps/resolve-steps.ts';
import { ScreenGraph } from '../../../src/contracts/steps/screen-graph.ts';
import { summarizeYamlSteps } from '../steps/summarize-yaml.ts';
import { createAction, createContainer, createContracts, createField, createPage } from './page-builders.ts';

const orderForm = createContainer('form', 'Order', [
  createField('City', { required: true }),
  createField('Quantity', { type: 'number' }),
  createField('Plan', { type: 'select', options: ['Basic', 'Premium'] }),
  createAction('Send', { submits: true }),
]);
const contracts = createContracts(
  createPage([orderForm, createAction('Help')], 'order', '/order'),
  createPage([createAction('Export')], 'reports', '/reports'),
);

/** Line 3 of the scenario opens the order screen, and `yamlSteps` start at line 4. */
const summarizeOrderSteps = (yamlSteps: string[]) => summarizeYamlSteps('open: /order', ...yamlSteps);
const checkSteps = (yamlSteps: string[], screenGraph = new ScreenGraph(contracts)) =>
  checkStepsAgainstContracts(summarizeOrderSteps(yamlSteps), screenGraph);

test.each([
  ['executeAction: Hepl', 'Screen "order" has no action "Hepl"'],
  ['executeAction: Export', 'Screen "order" has no action "Export"'],
  ['fillForm: { Country: Peru }', 'Screen "order" has no field "Country"'],
  ['expectField: Quantiy, value: 2', 'Screen "order" has no field "Quantiy"'],
  ['fillForm: { Quantity: many }', 'Field "Quantity" expects a number, not "many"'],
  ['fillForm: { City: [Lima, Oslo] }', 'Field "City" expects one value, not "Lima", "Oslo"'],
  ['fillForm: { Plan: Gold }', 'Field "Plan" has no option "Gold"'],
  ['fillForm: { Quantity: 2 }, submit: true', 'without the required field "City"'],
  ['executeAction: Send', 'without the required field "City"'],
  ['expectScreen: invoices', 'No contract contains the screen "invoices"'],
  ['expectScreen: /invoices', 'No contract contains the route "/invoices"'],
])('reports %s', (yamlStep, message) => {
  expect(checkSteps([yamlStep])).toMatchObject([{ message: expect.stringContaining(message), position: { line: 4 } }]);
});

test.each([
  ['a read-only value', ['expectField: Total, value: 15']],
  ['a complete form', ['fillForm: { City: Lima, Quantity: 2, Plan: Basic }, submit: true']],
  ['fields filled by an earlier step', ['fillForm: { City: Lima }', 'executeAction: Send']],
  ['an expected error', ['executeAction: Send, outcome: error']],
  ['a test of validation', ['executeAction: Send', 'assertSuccess: [{ validation.failed: City }]']],
  ['a hover on the submit button', ['hover: Send']],
  ['an option selected by its value attribute', ['fillForm: { Plan: plan2 }']],
  ['a name that is known only at runtime', ['read: City, as: name', 'executeAction: "${name}"']],
  ['an action that must be absent', ['expectAction: Delete, state: absent']],
  ['a conditional step', ['if: { expectText: Hi }, then: [{ executeAction: Dismiss }]']],
  ['a step after a click with an unknown destination', ['executeAction: Help', 'executeAction: Dismiss']],
])('accepts %s', (_, yamlSteps) => {
  expect(checkSteps(yamlSteps)).toEqual([]);
});

test.each(['scroll: Order, to: end', 'expectScreenshot: page, mask: [Order, { css: img }]'])(
  'resolves the element of %s',
  (yamlStep) => {
    const [, { resolvedReferences }] = resolveSteps(summarizeOrderSteps([yamlStep]), new ScreenGraph(contracts));
    expect(resolvedReferences.flatMap(({ matches }) => matches.map(({ node }) => node.kind))).toContain('form');
  },
);

test('opening a page discards the filled fields', () => {
  expect(checkSteps(['fillForm: { City: Lima }', 'open: /order', 'executeAction: Send'])).toMatchObject([
    { position: { line: 6 } },
  ]);
});

test('an unknown screen is an error after open, and a warning after another action step', () => {
  expect(checkSteps(['expectScreen: invoices'])).toMatchObject([{ level: 'error' }]);
  expect(checkSteps(['hover: Help', 'expectScreen: invoices'])).toMatchObject([{ level: 'warning' }]);
});

test('a finding is omitted if a passing run has recorded its hash', () => {
  const [{ hash }] = checkSteps(['executeAction: Send']);
  const tests = contracts.tests.map((recordedTest) => ({ ...recordedTest, proven: [hash] }));
  expect(checkSteps(['executeAction: Send'], new ScreenGraph({ ...contracts, tests }))).toEqual([]);
});

test.each([
  ['fillForm: { City: Lima }', ['order']],
  ['hover: Help', ['order']],
  ['drag: Help, to: City', ['order']],
  ['reload: ', ['order']],
  ['request: GET /api', ['order']],
  ['open: /reports', ['reports']],
  ['expectScreen: reports', ['reports']],
  ['fillForm: { City: Lima }, submit: true', []],
  ['press: Enter', []],
  ['back: ', []],
  ['switchTab: /reports', []],
])('the screens after %s are %j', (yamlStep, screenIds) => {
  const resolvedSteps = resolveSteps(summarizeOrderSteps([yamlStep, 'expectText: Hi']), new ScreenGraph(contracts));
  expect(resolvedSteps.at(-1)?.screens.map(({ id }) => id)).toEqual(screenIds);
});

test.each([
  ['buyer', ['order']],
  [undefined, []],
])("after the steps of the actor %s, the first actor's screens are %j", (secondActor, screenIds) => {
  const [openOrder, openReports] = summarizeOrderSteps(['open: /reports']);
  const switchStep = { verb: 'switchActor', traits: { switchesActor: true as const }, references: [] };
  const steps = [
    { ...openOrder, actor: 'seller' },
    { ...switchStep, actor: secondActor },
    { ...openReports, actor: secondActor },
    { ...switchStep, actor: 'seller' },
  ];
  const screens = resolveSteps(steps, new ScreenGraph(contracts)).at(-1)?.screens;
  expect(screens?.map(({ id }) => id)).toEqual(screenIds);
});

test('coverage lists a click that no assertion follows, and no other action step', () => {
  const yamlSteps = ['hover: Help', 'executeAction: Help', 'executeAction: Send', 'expectText: Sent'];
  const summaries = summarizeOrderSteps(yamlSteps).map((step) => ({ ...step, hasPassed: true }));
  expect(computeCoverage(contracts, [summaries], new Set()).unchecked).toMatchObject([{ action: 'help', line: 5 }]);
});

test('the drop target of a drag is resolved in its own scope', () => {
  const steps = summarizeOrderSteps(['drag: Help, to: { target: Send, in: Order, nth: 1 }']);
  expect(resolveSteps(steps, new ScreenGraph(contracts)).at(-1)?.resolvedReferences).toMatchObject([
    { name: 'Help', matches: [expect.anything()] },
    { name: 'Send', reference: { in: ['Order'], nth: 1 }, matches: [expect.anything()] },
  ]);
});
