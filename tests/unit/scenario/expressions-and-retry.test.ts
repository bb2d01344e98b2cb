import { expect, test } from 'vitest';
import { ScenarioLoader } from '../../../src/scenario/scenario-loader.ts';
import { createProject } from '../../support/project.ts';
import { listDiagnostics, registry } from './load-helpers.ts';

const formatScenario = (step: string) => `steps:\n  - { request: GET /order, as: order }\n  - ${step}\n`;
const formatRetry = (step: string) => `retry: 5s\n    steps:\n      - ${step}`;

test.each([
  ['expectText: ${order.total +}', 'a.yaml:3 Cannot evaluate ${order.total +}'],
  ['expectText: ${order.total * count}', 'a.yaml:3 ${count} is not defined'],
  ['expectText: ${order.toString(1, 2)}', 'is not a function'],
  ["expectText: ${formatDate(order.due, 'YYYY')}", 'contains D or Y'],
  ['expectText: ${today * 2}', 'A date and a number cannot be combined'],
  ['expectValue: ${order.total}', 'a.yaml:3 expectValue requires "equals"'],
  [formatRetry('executeAction: Save'), 'a.yaml:5 retry cannot contain executeAction'],
  [formatRetry('request: POST /orders'), 'a.yaml:5 retry cannot contain a mutating request'],
  [formatRetry('request: ${order.method} /orders'), 'a.yaml:5 retry cannot contain a mutating request'],
  [formatRetry('{ request: POST /graphql, body: { query: "mutation { pay }" } }'), 'a mutating request'],
])('%j is rejected before a browser starts', (step, diagnostic) => {
  expect(listDiagnostics({ 'a.yaml': formatScenario(step) })).toEqual([expect.stringContaining(diagnostic)]);
});

test.each([
  'expectText: ${order.Terms & conditions} ${order.Growth %} ${order.Price (net)} ${order.application/ld+json}',
  formatRetry('{ request: POST /graphql, body: { query: "{ orders { id } }" } }'),
  formatRetry('request: ${order.url}/lines'),
])('%j is valid', (step) => {
  expect(listDiagnostics({ 'a.yaml': formatScenario(step) })).toEqual([]);
});

test('the operands of an expression name columns, other variables and secrets', () => {
  const project = createProject({
    'a.yaml': 'each: a.csv\nvars: { b: "${a + 1}", a: "${price * secret.RATE}" }\nsteps: [expectText: "${b}"]',
    'a.csv': 'Price list\nPRICE,other\n5,6',
  });
  const { diagnostics, scenarios } = new ScenarioLoader(registry).loadFile(project.getPath('a.yaml'));
  expect(diagnostics).toEqual([]);
  expect(scenarios).toMatchObject([
    { data: { price: '5' }, vars: [{ name: 'a' }, { name: 'b' }], environment: [{ reference: 'secret.RATE' }] },
  ]);
});
