import { test as baseTest, type TestInfo } from '@playwright/test';
import type { Runner } from '../runner/runner.ts';
import type { Secrets } from '../shared/secrets.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../shared/settings.ts';
import { ActorPages } from './actor-pages.ts';
import { type Cortex, createCortex, createCortexRegistry } from './cortex.ts';
import { formatTestError } from './format-test-error.ts';
import { runWithSecrets } from './run-secrets.ts';
import { runWithRunner } from './test-runner.ts';

/** Merges `cortexOptions` into the project's `cortexOptions`, because `test.use` replaces the whole option value. */
export function resolveTestSettings(cortexOptions: SettingsInput, { project }: TestInfo): Settings {
  return settingsSchema.parse({
    ...(project.use as { cortexOptions?: SettingsInput }).cortexOptions,
    ...cortexOptions,
  });
}

/** Calls `useCortex`, then records the first step error that the test did not catch as its failure. */
async function runWithCortex(
  runner: Runner,
  testInfo: TestInfo,
  useCortex: (cortex: Cortex) => Promise<void>,
): Promise<void> {
  const stepErrors: Error[] = [];
  await useCortex(
    createCortex(runner, (error) => {
      const testError = formatTestError(error, runner);
      if (testError instanceof Error) stepErrors.push(testError);
      return testError;
    }),
  );
  // Playwright exposes only serialized copies of a test's errors, and `toPass` or the test itself can wrap a step's error.
  const [uncaughtError] = testInfo.errors.flatMap(
    ({ message = '' }) => stepErrors.findLast((error) => message.includes(error.message.replace(/\n.*/s, ''))) ?? [],
  );
  if (uncaughtError) runner.recordFailure(uncaughtError);
}

export const test = baseTest.extend<{ cortexOptions: SettingsInput; cortexSecrets: Secrets; cortex: Cortex }>({
  cortexOptions: [{}, { option: true }],
  // List this fixture after `page`, so that its teardown runs after the fixtures that can fail asynchronously and
  // before the page closes.
  // biome-ignore lint/correctness/noEmptyPattern: Playwright parses a fixture's dependencies from this pattern
  cortexSecrets: [({}, use, testInfo) => runWithSecrets(testInfo, use), { box: true }],
  cortex: [
    async ({ page, cortexSecrets: secrets, baseURL, cortexOptions, trace, testIdAttribute }, use, testInfo) => {
      const settings = resolveTestSettings(cortexOptions, testInfo);
      await using actorProvider = ActorPages.createFromSettings(settings, page, baseURL);
      const setup = {
        ...(await actorProvider.openInitialPage(page)),
        actorProvider,
        registry: createCortexRegistry(settings),
        settings,
        secrets,
        trace,
        testIdAttribute,
      };
      await runWithRunner(setup, testInfo, (runner) => runWithCortex(runner, testInfo, use));
    },
    { box: true },
  ],
});
