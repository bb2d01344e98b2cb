import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BrowserContextOptions } from '@playwright/test';
import type { Project } from '../config/project.ts';
import { formatTestError } from '../playwright/format-test-error.ts';
import { runLoginSteps } from '../playwright/login/run-login.ts';
import type { Runner } from '../runner/runner.ts';
import type { Step } from '../runner/step-definition.ts';
import { createBuiltInVariables, findMissingEnvironmentVariables } from '../scenario/environment.ts';
import { escapeVariables } from '../scenario/serialize.ts';
import { EnvironmentError, UsageError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import type { Variables } from '../shared/variables.ts';

export interface LoginFlow {
  steps: Step[];
  variables: Variables;
}

/** Loads the flow at `path` as a `runFlow` step would, taking its parameters from `--var`. */
export function loadLoginFlow({ loader, environment, settings, runConfig }: Project, path: string): LoginFlow {
  const file = resolve(path);
  if (!existsSync(file)) throw new UsageError({ message: `The login flow ${path} does not exist` });
  const parameterNames = loader.loadSteps([{ runFlow: file }]).steps[0]?.flow?.params ?? [];
  const flowArguments = Object.entries(runConfig.vars)
    .filter(([name]) => parameterNames.includes(name))
    .map(([name, value]) => [name, escapeVariables(value)]);
  const loadedFlow = loader.loadSteps([{ runFlow: file, with: Object.fromEntries(flowArguments) }]);
  const diagnostics = [...loadedFlow.diagnostics, ...findMissingEnvironmentVariables(loadedFlow, environment)].map(
    (diagnostic) =>
      diagnostic.position
        ? diagnostic
        : {
            message: `--session: ${diagnostic.message}`,
            hint: diagnostic.hint?.includes('with:') ? 'Pass the flow parameter as --var name=value.' : diagnostic.hint,
          },
  );
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  return {
    steps: loadedFlow.steps,
    variables: new Map([...Object.entries(settings.vars), ...createBuiltInVariables(loadedFlow, environment)]),
  };
}

/** Runs the login flow, closes its browser context and returns the resulting storage state. */
export async function runLoginFlow(
  { steps, variables }: LoginFlow,
  runner: Runner,
): Promise<BrowserContextOptions['storageState']> {
  const { driver } = runner;
  for (const secret of Object.values(variables.get('secret') as Record<string, string>))
    driver.secrets.addSecret(secret);
  try {
    return await runLoginSteps(runner, steps, variables);
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    throw new EnvironmentError(`The login failed.\n\n${(formatTestError(error, driver) as Error).message}`);
  } finally {
    driver.stopDriver();
    await driver.page.context().close();
  }
}
