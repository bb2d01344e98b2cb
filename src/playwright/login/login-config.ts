import { isDeepStrictEqual } from 'node:util';
import type { BrowserContextOptions, TestInfo } from '@playwright/test';
import type { Step } from '../../runner/step-definition.ts';
import { interpolateValue, type Variables } from '../../shared/variables.ts';
import { type ActorRun, getContextOptions, type ScenarioRun } from '../scenarios/scenario-run.ts';

/** The keys of a scenario's `use` that also apply to its login. Other options, such as `viewport`, do not. */
const CONNECTION_OPTION_KEYS = ['baseURL', 'httpCredentials', 'extraHTTPHeaders', 'ignoreHTTPSErrors', 'storageState'];

export interface LoginConfig {
  /** The login's `runFlow` step, which runs with `variables` in scope. */
  step: Step;
  variables: Variables;
  /** Distinguishes logins of the same flow by project name, connection options and flow arguments. */
  cacheKey: unknown;
  contextOptions: BrowserContextOptions;
}

function createOwnLoginConfig({ login, use }: ActorRun, scenarioRun: ScenarioRun, testInfo: TestInfo): LoginConfig {
  const { globals, variables } = scenarioRun;
  const step = login?.step as Step;
  const flowArguments = interpolateValue(step.options.with ?? {}, variables) as Record<string, unknown>;
  const connectionOptions = Object.entries(use).filter(([key]) => CONNECTION_OPTION_KEYS.includes(key));
  const defaultArguments = (step.flow?.vars ?? []).map(({ name, value }) => [name, value]);
  const argumentNames = Object.keys(flowArguments);
  return {
    // Arguments are passed as variable references, so that a value containing `${` is not interpolated twice.
    step: {
      ...step,
      options: { ...step.options, with: Object.fromEntries(argumentNames.map((name) => [name, `\${${name}}`])) },
    },
    variables: new Map([...globals, ...Object.entries(flowArguments)]),
    cacheKey: [
      testInfo.project.name,
      connectionOptions,
      Object.entries({ ...Object.fromEntries(defaultArguments), ...flowArguments })
        .map((entry) => JSON.stringify(entry))
        .sort(),
    ],
    contextOptions: getContextOptions(Object.fromEntries(connectionOptions), scenarioRun, testInfo),
  };
}

/** Two actors with the same login get separate sessions, because they would otherwise share their state on the server. */
export function createLoginConfig(actor: ActorRun, scenarioRun: ScenarioRun, testInfo: TestInfo): LoginConfig {
  const loginConfig = createOwnLoginConfig(actor, scenarioRun, testInfo);
  const duplicateCount = scenarioRun.actors
    .slice(0, scenarioRun.actors.indexOf(actor))
    .filter(({ login }) => login?.step.flow === loginConfig.step.flow)
    .filter((other) =>
      isDeepStrictEqual(createOwnLoginConfig(other, scenarioRun, testInfo).cacheKey, loginConfig.cacheKey),
    ).length;
  // What an overlay's steps store during the login, such as a consent cookie, must not reach scenarios without it.
  const overlaysKey = JSON.stringify(scenarioRun.scenario.overlays, (key, value) =>
    key === 'source' ? undefined : value,
  );
  return { ...loginConfig, cacheKey: [loginConfig.cacheKey, loginConfig.step.flow, duplicateCount, overlaysKey] };
}
