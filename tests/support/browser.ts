import { type Browser, chromium, firefox } from '@playwright/test';
import { FIREFOX_PREFERENCES, findBrowser } from '../../src/config/find-browser.ts';

/** Set by `npm run test:firefox`. */
export const IS_FIREFOX = process.env.TEST_BROWSER === 'firefox';

/** Launches the browser under test. `chromiumArgs` is ignored in Firefox. */
export function launchTestBrowser(chromiumArgs: string[] = []): Promise<Browser> {
  return IS_FIREFOX
    ? firefox.launch({
        channel: 'moz-firefox',
        executablePath: process.env.FIREFOX_PATH,
        firefoxUserPrefs: FIREFOX_PREFERENCES,
      })
    : chromium.launch({ ...findBrowser(), args: chromiumArgs });
}
