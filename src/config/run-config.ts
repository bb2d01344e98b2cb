import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { EnvironmentError } from '../shared/diagnostics.ts';
import { parsePlaywrightArguments } from './playwright-arguments.ts';
import { type RunConfig, runConfigSchema } from './run-config-schema.ts';
import { createRunConfig, RUN_CONFIG_ENV_VARIABLE, removeTempDirectory, writeRunConfig } from './run-config-writer.ts';

export type { RunConfig };

let currentRunConfig: RunConfig | undefined;

export function readRunConfigFile(file: string): RunConfig {
  try {
    return runConfigSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new EnvironmentError(`${RUN_CONFIG_ENV_VARIABLE} does not name a valid run configuration: ${cause}`);
  }
}

/** Makes `runConfig` the result of `getRunConfig` in this process, which then owns its `tempDir`. */
export function startRun(runConfig: RunConfig): RunConfig {
  currentRunConfig = runConfig;
  process.on('exit', () => removeTempDirectory(runConfig));
  if (!runConfig.isReadOnly) writeRunConfig(runConfig);
  return runConfig;
}

/** Returns the RunConfig that a parent process wrote. Under `npx playwright`, derives it from the arguments. */
export function getRunConfig(): RunConfig {
  const file = process.env[RUN_CONFIG_ENV_VARIABLE];
  currentRunConfig ??= file
    ? readRunConfigFile(file)
    : startRun(createRunConfig(parsePlaywrightArguments(process.argv.slice(2))));
  return currentRunConfig;
}

/**
 * Adds `names` to `secretNames`. Playwright loads every test file before it starts a worker, so each worker receives
 * the complete list.
 */
export function addSecretNames(names: string[]): void {
  const runConfig = getRunConfig();
  const newNames = new Set(names).difference(new Set(runConfig.secretNames));
  if (newNames.size === 0) return;
  runConfig.secretNames.push(...newNames);
  writeRunConfig(runConfig);
}
