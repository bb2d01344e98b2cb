import { Deadline } from './deadline.ts';
import { MIN_SECRET_LENGTH } from './event-log.ts';
import type { PageDriver } from './page-driver.ts';

const COLLECTION_TIMEOUT_MS = 1000;

/**
 * Registers the page's passwords and sensitive texts as secrets, before a failure quotes the page, a body or the
 * clipboard. A page that does not respond is skipped, so that it cannot hide the failure.
 */
export async function registerSensitiveTexts(driver: PageDriver): Promise<void> {
  const deadline = new Deadline(COLLECTION_TIMEOUT_MS);
  const outcome = await deadline.racePromise(driver.tryTask('collectSensitiveTexts', undefined, deadline));
  for (const text of outcome?.result ?? []) if (text.length >= MIN_SECRET_LENGTH) driver.secrets.addSecret(text);
}
