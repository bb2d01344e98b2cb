import type { TestInfo } from '@playwright/test';
import { expect, test } from 'vitest';
import { createLoginConfig } from '../../../src/playwright/login/login-config.ts';
import { hasLogoutStep } from '../../../src/playwright/login/logout-steps.ts';
import type { ScenarioRun } from '../../../src/playwright/scenarios/scenario-run.ts';
import { ScenarioLoader } from '../../../src/scenario/scenario-loader.ts';
import { summarizeScenario } from '../../../src/scenario/summarize-scenario.ts';
import { createProject } from '../../support/project.ts';
import { listDiagnostics, registry } from './load-helpers.ts';

const FLOWS = { 'in.flow.yaml': 'steps: [open: /]', 'switch.flow.yaml': 'steps:\n  - switchActor: reder' };
const ACTORS = 'actors: { author: {}, reader: {} }';
const UNKNOWN_ACTOR = 'Unknown actor "reder" | Did you mean "reader"?';

function loadScenario(text: string) {
  const file = createProject({ ...FLOWS, 'a.yaml': text }).getPath('a.yaml');
  const { scenarios, diagnostics } = new ScenarioLoader(registry).loadFile(file);
  expect(diagnostics).toEqual([]);
  return scenarios[0];
}

test.each([
  [`${ACTORS}\nsteps:\n  - switchActor: reder`, `a.yaml:3 ${UNKNOWN_ACTOR}`],
  [`${ACTORS}\nsteps: [runFlow: switch.flow.yaml]`, `switch.flow.yaml:2 ${UNKNOWN_ACTOR}`],
  [`after: [switchActor: reder]\nscenarios:\n  - { ${ACTORS}, steps: [open: /] }`, `a.yaml:1 ${UNKNOWN_ACTOR}`],
  ['steps:\n  - switchActor: reader', 'a.yaml:2 Cannot switch to "reader", because no actors are declared'],
  [`${ACTORS}\nsession: in.flow.yaml\nsteps: [open: /]`, 'a.yaml:2 `session` is ambiguous'],
  [`${ACTORS}\nscenarios:\n  - { session: in.flow.yaml, steps: [open: /] }`, 'a.yaml:3 `session` is ambiguous'],
  ['actors: { a: { session: switch.flow.yaml } }\nsteps: [open: /]', 'switch.flow.yaml:2 A login flow runs as one'],
  [
    `${ACTORS}\noverlays: [{ when: { expectText: A }, steps: [switchActor: reader] }]\nsteps: [open: /]`,
    'a.yaml:2 An overlay',
  ],
  ['actors: {}\nsteps: [open: /]', 'a.yaml:1 actors: Expected at least one actor'],
  ['actors: [a, b]\nsteps: [open: /]', 'a.yaml:1 actors: Expected a map of names'],
  ['actors: { a: { sesion: in.flow.yaml } }\nsteps: [open: /]', 'Did you mean "session"?'],
  ['actors: { a: { use: { locale: "${missing}" } } }\nsteps: [open: /]', 'missing'],
])('%j is a validation error', (text, expectedDiagnostic) => {
  expect(listDiagnostics({ ...FLOWS, 'a.yaml': text })).toEqual([expect.stringContaining(expectedDiagnostic)]);
});

test("a scenario's actors precede the file's, unused ones are omitted, and `after` starts as the first", () => {
  const scenario = loadScenario(`use: { locale: de-DE, offline: true }
actors: { reader: { session: { flow: in.flow.yaml, shared: false } }, unused: }
after: [reload]
scenarios:
  - actors: { author: { use: { locale: fr-FR } } }
    steps: [open: /, switchActor: reader, open: /]`);
  expect(scenario.actors).toMatchObject([
    { name: 'author', use: { locale: 'fr-FR', offline: true }, login: undefined },
    { name: 'reader', use: { locale: 'de-DE' }, login: { isShared: false } },
  ]);
  expect(summarizeScenario(scenario, registry, {}).map(({ actor }) => actor)).toEqual([
    'author',
    'reader',
    'reader',
    'author',
    'author',
  ]);
});

test.each([
  ['executeAction: Sign Out', true],
  ['request: POST /user/logout?next=/', true],
  ['open: /users/sign_out', true],
  ['executeAction: { css: "#logout-form button" }', true],
  ['executeAction: Catalog outline', false],
  ['executeAction: Sign off', false],
  ['expectAction: Log out', false],
  ['open: /search?q=/logout', false],
  ['request: POST /orders/1/sign-off', false],
])("%s is the active actor's logout: %s", (step, isLogout) => {
  const scenario = loadScenario(`${ACTORS}\nsteps:\n  - switchActor: reader\n  - ${step}`);
  const getStepSummaries = () => summarizeScenario(scenario, registry, {});
  expect(['author', 'reader'].map((name) => hasLogoutStep(scenario, name, getStepSummaries))).toEqual([
    false,
    isLogout,
  ]);
});

test('scenarios share a login only if they declare the same overlays', () => {
  const overlays = 'overlays: [{ when: { expectAction: Accept }, steps: [executeAction: Accept] }]';
  const scenarios = [overlays, overlays, 'overlays: []'].map(
    (key, index) => `{ name: s${index}, ${key}, steps: [reload] }`,
  );
  const project = createProject({ ...FLOWS, 'a.yaml': `session: in.flow.yaml\nscenarios: [${scenarios}]` });
  const [firstKey, secondKey, thirdKey] = new ScenarioLoader(registry)
    .loadFile(project.getPath('a.yaml'))
    .scenarios.map((scenario) => {
      const actor = { ...scenario.actors[0], use: {} };
      const scenarioRun: ScenarioRun = { scenario, actors: [actor], globals: new Map(), variables: new Map() };
      return createLoginConfig(actor, scenarioRun, { project: { name: '', use: {} } } as TestInfo).cacheKey;
    });
  expect(secondKey).toEqual(firstKey);
  expect(thirdKey).not.toEqual(firstKey);
});
