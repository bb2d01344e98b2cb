import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { getEntryPointPath } from '../../config/entry-points.ts';
import type { RunConfig } from '../../config/run-config-schema.ts';
import { removeTempDirectory, writeRunConfig } from '../../config/run-config-writer.ts';
import type { RunResults } from '../../model/run-results.ts';
import { EnvironmentError, EXIT_CODES, UsageError } from '../../shared/diagnostics.ts';
import { PlainConfigError } from '../errors.ts';
import { type RunStage, STOP_MESSAGE, STOP_SIGNALS } from './process-messages.ts';

/** Returns the exit code of a run that Playwright failed in `runStage`, or before the first stage. */
export function getFailureExitCode(runStage: RunStage | undefined): number {
  if (runStage?.stage === 'environment') return EXIT_CODES.environment;
  if (runStage?.stage !== 'tests') return EXIT_CODES.usage;
  if (!existsSync(runStage.resultsFile)) return EXIT_CODES.failed;
  const results: RunResults = JSON.parse(readFileSync(runStage.resultsFile, 'utf8'));
  return results.exitCode || EXIT_CODES.failed;
}

export function createPlaywrightEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...env,
    // Set if a Playwright test started the CLI. `defineConfig` would then treat the main process as a worker.
    TEST_WORKER_INDEX: undefined,
    // Playwright sets FORCE_COLOR in its workers, and Node prints a warning if NO_COLOR is also set.
    ...(env.NO_COLOR && { NO_COLOR: undefined, FORCE_COLOR: '0' }),
  };
}

/** Runs `playwright test` with `args` in a child process, and returns the exit code of the run. */
export async function runPlaywright(args: string[], runConfig: RunConfig, configFile = ''): Promise<number> {
  writeRunConfig(runConfig);
  const env = createPlaywrightEnvironment(process.env);
  const child = fork(getEntryPointPath('playwright-process'), ['test', ...args], { env });
  // The callback ignores the error of a channel that has closed, which means that the child is already exiting.
  const requestStop = (): boolean => child.send(STOP_MESSAGE, () => {});
  let runStage: RunStage | undefined;
  child.on('message', (message: RunStage | null) => {
    // Ignores messages without `stage`, because code in the configuration file can also call `process.send`.
    if (message?.stage) runStage = message;
  });
  for (const signal of STOP_SIGNALS) process.on(signal, requestStop);
  try {
    const [exitCode, signal] = (await once(child, 'close')) as [number, NodeJS.Signals | null];
    if (STOP_SIGNALS.some((stopSignal) => stopSignal === signal)) return EXIT_CODES.interrupted;
    if (signal) throw new EnvironmentError(`The Playwright process was killed by ${signal}`);
    if (runStage?.stage === 'plain-config') throw new PlainConfigError(configFile);
    if (exitCode === EXIT_CODES.passed && runConfig.preflight && !runStage) {
      throw new UsageError({ message: 'The process exited while it loaded the configuration, so no scenario ran' });
    }
    return exitCode === EXIT_CODES.failed ? getFailureExitCode(runStage) : exitCode;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, requestStop);
    removeTempDirectory(runConfig);
  }
}
