import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Browser, chromium, type LaunchOptions } from '@playwright/test';
import which from 'which';
import { EnvironmentError, formatLaunchFailure } from '../shared/diagnostics.ts';
import type { ProjectUseOptions } from './project.ts';

const HEADLESS_SHELL_NAMES = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'microsoft-edge'];

function hasBundledBrowser(isHeaded: boolean): boolean {
  const fullBrowserPath = chromium.executablePath();
  const headlessShellDirectory = fullBrowserPath.replace(/chromium(-\d+)[\\/].*$/, 'chromium_headless_shell$1');
  return existsSync(isHeaded ? fullBrowserPath : headlessShellDirectory);
}

/**
 * Returns Chromium's launch options: `{}` for Playwright's bundled browser, else an `executablePath`. Undefined if none
 * is installed.
 */
export function findBrowser(isHeaded = false): Pick<LaunchOptions, 'executablePath'> | undefined {
  const configuredBrowser = process.env.CORTEX_BROWSER;
  if (!configuredBrowser && hasBundledBrowser(isHeaded)) return {};
  const executableNames = configuredBrowser
    ? [configuredBrowser]
    : [...(isHeaded ? [] : HEADLESS_SHELL_NAMES), chromium.executablePath(), ...FULL_BROWSER_NAMES];
  for (const name of executableNames) {
    const path = which.sync(name, { nothrow: true });
    if (path) return { executablePath: resolve(path) };
  }
  return undefined;
}

/** Playwright's own Firefox build has these preferences, and a stock Firefox needs them over WebDriver BiDi. */
export const FIREFOX_PREFERENCES = {
  // No input reaches a frame in another process.
  'fission.webContentIsolationStrategy': 0,
  // No navigation is reported for a document from the back-forward cache.
  'browser.sessionhistory.max_total_viewers': 0,
};

export function getBrowserName({ browserName, defaultBrowserType }: ProjectUseOptions): string {
  return browserName ?? defaultBrowserType ?? 'chromium';
}

/** Returns true if a project with these `use` options launches the Chromium that `findBrowser` returns. */
export function shouldResolveBrowser(useOptions: ProjectUseOptions): boolean {
  const { connectOptions, channel, launchOptions } = useOptions;
  if (getBrowserName(useOptions) !== 'chromium') return false;
  if (connectOptions || process.env.PW_TEST_CONNECT_WS_ENDPOINT) return false;
  return Boolean(process.env.CORTEX_BROWSER) || !(channel || launchOptions?.channel || launchOptions?.executablePath);
}

export function createBrowserNotFoundError(isHeaded = false): EnvironmentError {
  const configuredBrowser = process.env.CORTEX_BROWSER;
  const cause = configuredBrowser
    ? `CORTEX_BROWSER is ${configuredBrowser}, which is not an executable. Correct it, or unset it and install a browser with:`
    : `No ${isHeaded ? 'headed ' : ''}browser was found. Install one with:`;
  return new EnvironmentError(`${cause}\n\n  npx playwright install chromium`);
}

/** Launches Chromium outside Playwright Test. `options` are a project's `launchOptions`. */
export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const isHeaded = options.headless === false;
  const browserOptions =
    !process.env.CORTEX_BROWSER && (options.executablePath || options.channel) ? {} : findBrowser(isHeaded);
  if (!browserOptions) throw createBrowserNotFoundError(isHeaded);
  return chromium.launch({ ...options, ...browserOptions }).catch((error: Error) => {
    throw new EnvironmentError(formatLaunchFailure(error.message));
  });
}
