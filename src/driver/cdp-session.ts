import type { CDPSession, Page } from '@playwright/test';

const cdpSessions = new WeakMap<Page, Promise<CDPSession>>();

/** Returns the driver's Chrome DevTools Protocol session for `page`. Rejects in browsers other than Chromium. */
export function getCdpSession(page: Page): Promise<CDPSession> {
  return cdpSessions.getOrInsertComputed(page, () => page.context().newCDPSession(page));
}
