import type { Page } from '@playwright/test';
import { addConfiguredOverlays } from '../config/configured-overlays.ts';
import { createRunner } from '../runner/runner.ts';
import { type SettingsInput, settingsSchema } from '../shared/settings.ts';
import { ActorPages } from './actor-pages.ts';
import { type Cortex, createCortex, createCortexRegistry } from './cortex.ts';
import { formatTestError } from './format-test-error.ts';

export interface AttachedCortex extends Cortex {
  /** Waits for pending mutating requests, throws any asynchronous failure, removes the page listeners, and closes the actors' contexts. */
  detach(): Promise<void>;
}

/**
 * Creates a `Cortex` for `page` outside a test. Call it before navigating, so that the injected script observes the
 * whole page load.
 */
export async function attach(
  page: Page,
  { baseURL, testIdAttribute, ...settingsInput }: SettingsInput & { baseURL?: string; testIdAttribute?: string } = {},
): Promise<AttachedCortex> {
  const settings = settingsSchema.parse(settingsInput);
  const actorProvider = ActorPages.createFromSettings(settings, page, baseURL);
  const runner = await createRunner({
    ...(await actorProvider.openInitialPage(page)),
    actorProvider,
    testIdAttribute,
    settings,
    registry: createCortexRegistry(settings),
  });
  addConfiguredOverlays(runner);
  const formatError = (error: unknown): unknown => formatTestError(error, runner);
  const detachFromPage = (): Promise<void> =>
    runner
      .finishTest(true)
      .catch((error) => Promise.reject(formatError(error)))
      .finally(() => runner.stopDrivers())
      .finally(() => actorProvider[Symbol.asyncDispose]());
  return Object.assign(createCortex(runner, formatError), { detach: detachFromPage });
}
