// Compensates for the ways in which Firefox's events, over WebDriver BiDi, differ from Chromium's.
import type { Page, Request, WebError } from '@playwright/test';

/** Firefox reports a request from its network thread, possibly after the reply to the call that started it. */
export const FIREFOX_REQUEST_EVENT_DELAY_MS = 100;

/** An error class, or the prefix of a thrown value that is not an `Error`. */
const EXCEPTION_NAME_PATTERN = /^([\w$.]+|uncaught exception|Invariant Violation)$/;

export function isFirefoxPage(page: Page): boolean {
  return page.context().browser()?.browserType().name() === 'firefox';
}

/** Firefox reports a beacon as a document that is not a navigation. */
export function getResourceType(request: Request): string {
  const resourceType = request.resourceType();
  return resourceType === 'document' && !request.isNavigationRequest() ? 'ping' : resourceType;
}

/** Firefox reports its own messages, as on CORS, CSP or a lost WebSocket, as uncaught errors without a location. */
export function isBrowserMessage(webError: WebError): boolean {
  const [page, { name, message }] = [webError.page(), webError.error()];
  return (
    page !== null && isFirefoxPage(page) && !webError.location().url && !EXCEPTION_NAME_PATTERN.test(name || message)
  );
}

/** Firefox also rejects with this error when a navigation cancels a `fetch`, which Chromium leaves pending. */
export function isFirefoxFetchError({ message }: Error): boolean {
  return message.startsWith('NetworkError when attempting to fetch resource');
}
