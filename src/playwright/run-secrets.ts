import type { TestInfo } from '@playwright/test';
import { findActiveProject } from '../config/active-project.ts';
import { addSecretNames, getRunConfig } from '../config/run-config.ts';
import { type EnvironmentConsumer, getEnvironmentVariableNames } from '../scenario/scenario.ts';
import { Secrets } from '../shared/secrets.ts';

/**
 * Registers the secret names of `scenarios`, so that every test of the run redacts their values. A worker loads only its
 * own files, but a page may display a secret that another scenario entered.
 */
export function registerSecretNames(scenarios: EnvironmentConsumer[]): void {
  addSecretNames(scenarios.flatMap((scenario) => getEnvironmentVariableNames(scenario, 'secret')));
}

export function createRunSecrets(): Secrets {
  const secrets = new Secrets();
  for (const name of getRunConfig().secretNames) secrets.addSecret(findActiveProject()?.environment[name] ?? '');
  return secrets;
}

/**
 * Calls `useSecrets` with the run's secrets, then redacts all registered secrets, including those added by the test,
 * from `testInfo.errors`.
 */
export async function runWithSecrets(
  testInfo: TestInfo,
  useSecrets: (secrets: Secrets) => Promise<void>,
): Promise<void> {
  const secrets = createRunSecrets();
  await useSecrets(secrets);
  if (secrets.isEmpty) return;
  for (const error of testInfo.errors) {
    // Without an `errorContext`, Playwright writes a page snapshot, including passwords, to error-context.md.
    Object.assign(error, secrets.redactData(error), {
      errorContext: '# Omitted, because the page may contain a secret.',
    });
  }
}
