import { dirname, resolve } from 'node:path';
import type { BrowserContextOptions, TestInfo } from '@playwright/test';
import { getActiveProject } from '../../config/active-project.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { createBuiltInVariables, findMissingEnvironmentVariables } from '../../scenario/environment.ts';
import type { Actor, Scenario } from '../../scenario/scenario.ts';
import { type ContextOptions, contextOptionsSchema } from '../../scenario/schema.ts';
import { UsageError } from '../../shared/diagnostics.ts';
import { validateValue } from '../../shared/validate.ts';
import { defineVariables, interpolateValue, type Variables } from '../../shared/variables.ts';
import { createDiagnosticError } from '../format-test-error.ts';
import type { TestSetup } from '../test-runner.ts';

/** An actor with the context options of one attempt. */
export interface ActorRun extends Omit<Actor, 'use'> {
  use: ContextOptions;
}

/** A scenario with the initial variables and context options of one attempt. */
export interface ScenarioRun {
  scenario: Scenario;
  /** The built-in, configuration and command-line variables. */
  globals: Variables;
  variables: Variables;
  actors: [ActorRun, ...ActorRun[]];
  /** The first actor's page driver. Undefined until the scenario starts. */
  driver?: PageDriver;
  /** Interrupts the main steps if Playwright has stopped the test, and waits for the `after` steps. */
  waitForCompletion?(): Promise<void>;
}

/** The `TestSetup` fields that a scenario and its login share. */
export type ScenarioSetup = Omit<TestSetup, 'page' | 'secrets'>;

function createActorRun(actor: Actor, { source }: Scenario, variables: Variables): ActorRun {
  const { data: use, issues } = validateValue(contextOptionsSchema, interpolateValue(actor.use ?? {}, variables));
  if (issues) throw new UsageError(...issues);
  if (typeof use.storageState === 'string') use.storageState = resolve(dirname(source.file), use.storageState);
  return { ...actor, use };
}

/**
 * Returns the options of a new context that has `use` over the project's options. Playwright applies the test's options
 * to each new context, and they include the first actor's, so those are reset.
 */
export function getContextOptions(
  use: ContextOptions,
  { actors: [firstActor] }: ScenarioRun,
  { project }: TestInfo,
): BrowserContextOptions {
  const testDefaults = { baseURL: process.env.PLAYWRIGHT_TEST_BASE_URL, locale: 'en-US' };
  const projectOptions: Record<string, unknown> = { ...testDefaults, ...project.use.contextOptions, ...project.use };
  const resetOptions = Object.fromEntries(Object.keys(firstActor.use).map((key) => [key, projectOptions[key]]));
  return { ...resetOptions, ...use } as BrowserContextOptions;
}

export function createScenarioRun(scenario: Scenario, vars: Record<string, string>): ScenarioRun {
  const { environment } = getActiveProject();
  const missingVariableDiagnostics = findMissingEnvironmentVariables(scenario, environment);
  if (missingVariableDiagnostics.length > 0) throw createDiagnosticError(missingVariableDiagnostics);
  const globalVariables = new Map([...Object.entries(vars), ...createBuiltInVariables(scenario, environment)]);
  const variables = new Map([...globalVariables, ...Object.entries(scenario.data ?? {})]);
  try {
    defineVariables(scenario.vars, variables);
    const actors = scenario.actors.map((actor) => createActorRun(actor, scenario, variables)) as ScenarioRun['actors'];
    return { scenario, globals: globalVariables, variables, actors };
  } catch (error) {
    throw error instanceof UsageError
      ? createDiagnosticError(error.diagnostics.map((diagnostic) => ({ ...diagnostic, position: scenario.source })))
      : error;
  }
}
