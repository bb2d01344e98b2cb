import type { BrowserContextOptions, Page } from '@playwright/test';
import { getActiveProject } from '../../config/active-project.ts';
import type { StepSummary } from '../../contracts/steps/step-summary.ts';
import type { Runner } from '../../runner/runner.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { ContextOptions } from '../../scenario/schema.ts';
import { summarizeScenario } from '../../scenario/summarize-scenario.ts';
import { ActorPages } from '../actor-pages.ts';
import { resolveTestSettings, test } from '../fixture.ts';
import { createNewPageProvider, type PageProvider, runWithReusablePage } from '../internals/reusable-page.ts';
import type { ActorLogin } from '../login/actor-login.ts';
import { runWithRunner } from '../test-runner.ts';
import { createScenarioRun, getContextOptions, type ScenarioRun, type ScenarioSetup } from './scenario-run.ts';

/** Playwright adds 1 ms to a timeout, and Node fires a timer of 2 ** 31 ms or more at once. */
const MAX_TIMEOUT_MS = 2 ** 30;

const scenarioByKey = new Map<string, Scenario>();
const getScenarioKey = (file: string, title: string): string => `${file}\n${title}`;

export function registerScenario(scenario: Scenario): void {
  scenarioByKey.set(getScenarioKey(scenario.source.file, scenario.title), scenario);
}

/**
 * Tests the serialized steps and flows, because a step that has variables cannot be parsed before it runs. The plan of a
 * goal may check entities too. A false positive costs only time.
 */
function mayCheckEntities(scenario: Scenario): boolean {
  return /(entity|goal)"/i.test(JSON.stringify(scenario));
}

export const scenarioTest = test.extend<{
  scenarioRun: ScenarioRun;
  scenarioPage: Page;
  scenarioSetup: ScenarioSetup;
  /** Provides the worker's reusable page if the project allows it. False if Playwright's `page` fixture is used. */
  scenarioPageProvider: PageProvider | false;
  /** The login of each actor that has one. */
  scenarioLogins: ActorLogin[];
  scenarioRunner: Runner;
}>({
  scenarioRun: [
    ({ cortexOptions }, use, testInfo) =>
      use(
        createScenarioRun(
          scenarioByKey.get(getScenarioKey(testInfo.file, testInfo.title)) as Scenario,
          resolveTestSettings(cortexOptions, testInfo).vars,
        ),
      ),
    { box: true },
  ],
  scenarioSetup: [
    ({ scenarioRun, baseURL, cortexOptions, trace, testIdAttribute }, use, testInfo) => {
      const startTimeMs = performance.now();
      const baseTimeoutMs = testInfo.timeout;
      // Before each step, the test timeout is set to the elapsed time plus `durationMs` plus Playwright's configured
      // timeout.
      const extendTimeout = (durationMs: number): void => {
        if (baseTimeoutMs > 0)
          testInfo.setTimeout(
            Math.min(performance.now() - startTimeMs + durationMs + baseTimeoutMs, MAX_TIMEOUT_MS) | 0,
          );
      };
      const { registry } = getActiveProject();
      const settings = resolveTestSettings(cortexOptions, testInfo);
      const getStepSummaries = (): StepSummary[] => summarizeScenario(scenarioRun.scenario, registry, settings.vars);
      const skipsInferredRowEvents = settings.steps.length === 0 && !mayCheckEntities(scenarioRun.scenario);
      return use({
        baseURL,
        registry,
        extendTimeout,
        settings,
        getStepSummaries,
        trace,
        testIdAttribute,
        skipsInferredRowEvents,
        scenarioOverlays: { overlays: scenarioRun.scenario.overlays, variables: scenarioRun.variables },
      });
    },
    { box: true },
  ],
  scenarioPageProvider: [
    ({ browser, browserName, javaScriptEnabled, storageState, scenarioRun, scenarioSetup }, use, { project }) => {
      // The page reset requires the Chrome DevTools Protocol and JavaScript execution.
      if (browserName !== 'chromium' || !javaScriptEnabled || !scenarioSetup.settings.reuseTabs)
        return use(createNewPageProvider(browser));
      const contextKey = JSON.stringify([project.name, scenarioRun.actors[0].use]);
      return use((usePage) => runWithReusablePage({ browser, storageState, contextKey }, usePage));
    },
    { box: true },
  ],
  scenarioLogins: [
    async ({ browser, scenarioRun, scenarioSetup, scenarioPageProvider }, use, testInfo) => {
      const logins: ActorLogin[] = [];
      for (const actor of scenarioRun.actors.filter(({ login }) => login)) {
        const { ActorLogin } = await import('../login/actor-login.ts');
        const login = new ActorLogin(actor, { scenarioRun, scenarioSetup, browser, testInfo });
        await login.acquireLogin(scenarioPageProvider);
        logins.push(login);
      }
      await use(logins);
    },
    { box: true },
  ],
  scenarioPage: [
    ({ scenarioPageProvider, scenarioRun }, use, testInfo) =>
      (scenarioPageProvider as PageProvider)(async (page) => {
        await use(page);
        return testInfo.status === 'passed' && scenarioRun.driver?.hasPersistentState === false;
      }),
    { box: true },
  ],
  // `scenarioLogins` is listed before `scenarioPage`, because a login may acquire the reusable page.
  scenarioRunner: [
    async (
      { browser, scenarioLogins, scenarioPage: page, cortexSecrets: secrets, scenarioSetup, scenarioRun },
      use,
      testInfo,
    ) => {
      const optionsByName = new Map<string, BrowserContextOptions>();
      for (const actor of scenarioRun.actors) {
        const result = scenarioLogins.find((login) => login.actor === actor)?.result;
        const loginOptions = result && 'state' in result && { storageState: result.state };
        if (actor.name)
          optionsByName.set(actor.name, { ...getContextOptions(actor.use, scenarioRun, testInfo), ...loginOptions });
      }
      await using actorProvider = new ActorPages(browser, optionsByName, scenarioSetup.baseURL);
      await runWithRunner({ ...scenarioSetup, page, secrets, actorProvider }, testInfo, async (runner) => {
        await use(runner);
        await scenarioRun.waitForCompletion?.();
      });
    },
    { box: true },
  ],
});

const playwrightPageFixtures = {
  scenarioPageProvider: false,
  scenarioPage: ({ page }: { page: Page }, use: (page: Page) => Promise<void>) => use(page),
};

type ScenarioTest = typeof scenarioTest;
const testTypeByKey = new Map<string, ScenarioTest>();

/**
 * Returns a cached test type that reads the context options in `optionKeys` from the scenario. `isRecordingDisabled`
 * turns off traces, videos and screenshots.
 */
export function getScenarioTestType(
  optionKeys: string[],
  isRecordingDisabled: boolean,
  usesPageFixture: boolean,
): ScenarioTest {
  const variantKey = `${optionKeys} ${isRecordingDisabled} ${usesPageFixture}`;
  const optionFixtures = optionKeys.map((optionKey) => [
    optionKey,
    ({ scenarioRun }: { scenarioRun: ScenarioRun }, use: (value: unknown) => Promise<void>) =>
      use(scenarioRun.actors[0].use[optionKey as keyof ContextOptions]),
  ]);
  const testType =
    testTypeByKey.get(variantKey) ??
    scenarioTest.extend({
      ...Object.fromEntries(optionFixtures),
      ...(usesPageFixture && playwrightPageFixtures),
      ...(isRecordingDisabled && { trace: 'off', video: 'off', screenshot: 'off' }),
    });
  testTypeByKey.set(variantKey, testType);
  return testType;
}
