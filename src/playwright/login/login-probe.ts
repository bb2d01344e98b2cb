// Tests whether a stored login is still valid, by loading the page on which its flow ended, with and without it.
import type { Browser, BrowserContextOptions } from '@playwright/test';
import { computeHash } from '../../contracts/contracts.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { createRunner, type RunnerOptions } from '../../runner/runner.ts';
import { isLoginUrl } from '../../shared/request-classification.ts';
import { PAGE_LOAD_TIMEOUT_MS } from '../../shared/settings.ts';
import type { StorageState } from '../internals/reusable-page.ts';
import { listRejectedRequests, readLoginState } from './logout-evidence.ts';

export interface PageSummary {
  url: string;
  /** The hash of the page's text without digits, which include times and counters. */
  textHash: string;
  /** What the page has in common with one that requires a login. */
  loginIndicators: string[];
}

export type LoginValidity = 'valid' | 'invalid' | 'unknown';

/** Returns undefined if `driver` has no page, as after a login that consists of `request` steps. */
export async function summarizePage(driver: PageDriver): Promise<PageSummary | undefined> {
  const { page, timeline } = driver;
  const url = page.url();
  if (!url.startsWith('http')) return undefined;
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text and scripts must not count
  const text = await page.evaluate(() => document.body?.innerText ?? '');
  const loginIndicators = [
    ...listRejectedRequests(timeline.events),
    ...(isLoginUrl(url) ? ['login URL'] : []),
    ...((await readLoginState(driver))?.hasPasswordField ? ['password field'] : []),
  ];
  return { url, textHash: computeHash(text.replace(/\d+/g, '')), loginIndicators };
}

/** `landingPage` is the page after the login. The other two are that page now, with the stored state and with none. */
export function evaluateProbe(
  landingPage: PageSummary,
  storedPage: PageSummary,
  anonymousPage: PageSummary,
): LoginValidity {
  if (storedPage.loginIndicators.some((indicator) => !landingPage.loginIndicators.includes(indicator)))
    return 'invalid';
  if (storedPage.textHash !== anonymousPage.textHash) return 'valid';
  return storedPage.textHash === landingPage.textHash ? 'unknown' : 'invalid';
}

export interface ProbeSetup {
  browser: Browser;
  contextOptions: BrowserContextOptions;
  runnerOptions: Pick<RunnerOptions, 'settings' | 'registry' | 'baseURL' | 'longPolls'>;
}

async function loadPage(
  url: string,
  storageState: StorageState,
  { browser, contextOptions, runnerOptions }: ProbeSetup,
): Promise<{ summary?: PageSummary; state: StorageState }> {
  await using context = await browser.newContext({ ...contextOptions, storageState });
  const { driver } = await createRunner({ ...runnerOptions, page: await context.newPage() });
  try {
    await driver.page.goto(url, { waitUntil: 'domcontentloaded', timeout: PAGE_LOAD_TIMEOUT_MS });
    // An uncaught exception in the page rejects the wait, and does not concern the login.
    await driver.waitForPageIdle().catch(() => driver.waitForPageIdle());
    return { summary: await summarizePage(driver), state: await context.storageState({ indexedDB: true }) };
  } finally {
    driver.stopDriver();
  }
}

/**
 * Returns `state` with the values that its entries have in `probedState`, such as a rotated refresh token. What the
 * probe's page load added, such as a cart's cookie, is omitted, because all later scenarios would share it.
 */
export function updateStoredValues(state: StorageState, probedState: StorageState): StorageState {
  const updateEntries = <Entry>(
    entries: Entry[],
    probedEntries: Entry[] = [],
    getKey: (entry: Entry) => string,
  ): Entry[] =>
    entries.map((entry) => probedEntries.find((probedEntry) => getKey(probedEntry) === getKey(entry)) ?? entry);
  const getName = ({ name }: { name: string }): string => name;
  // Playwright's type omits `indexedDB`.
  type OriginState = StorageState['origins'][number] & { indexedDB?: { name: string }[] };
  return {
    cookies: updateEntries(state.cookies, probedState.cookies, ({ name, domain, path }) => `${name} ${domain} ${path}`),
    origins: state.origins.map(({ origin, localStorage, indexedDB }: OriginState) => {
      const probed: OriginState | undefined = probedState.origins.find((other) => other.origin === origin);
      return {
        origin,
        localStorage: updateEntries(localStorage, probed?.localStorage, getName),
        ...(indexedDB && { indexedDB: updateEntries(indexedDB, probed?.indexedDB, getName) }),
      };
    }),
  };
}

/** Also returns the state after the probe, which may have used up a refresh token. */
export async function probeLogin(
  state: StorageState,
  landingPage: PageSummary | undefined,
  probeSetup: ProbeSetup,
): Promise<{ validity: LoginValidity; state: StorageState }> {
  if (!landingPage) return { validity: 'unknown', state };
  const [stored, anonymous] = await Promise.all(
    [state, { cookies: [], origins: [] }].map((storageState) =>
      loadPage(landingPage.url, storageState, probeSetup).catch(() => undefined),
    ),
  );
  if (!stored?.summary || !anonymous?.summary) return { validity: 'unknown', state };
  return {
    validity: evaluateProbe(landingPage, stored.summary, anonymous.summary),
    state: updateStoredValues(state, stored.state),
  };
}
