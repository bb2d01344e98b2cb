// Classifies browser errors by message text, because Playwright provides no error codes and the text is
// browser-specific.
import { EnvironmentError } from '../shared/diagnostics.ts';

/**
 * Matches complete phrases, because error messages from the app's event handlers are also tested against this pattern.
 */
const DOCUMENT_DESTROYED_PATTERN =
  /context was destroyed|Cannot find context|frame (?:was|has been) detached|(?:browser|page) has been closed/i;

/** Chromium: `net::ERR_ABORTED`. Firefox: `NS_BINDING_ABORTED`. WebKit: `cancelled` or `Load request cancelled`. */
const REQUEST_CANCELLED_PATTERN = /ABORTED|cancelled/;

/** True if `error` means that the document was replaced, detached or closed during the call. */
export function isDocumentDestroyedError(error: Error): boolean {
  return DOCUMENT_DESTROYED_PATTERN.test(error.message);
}

/** True if a request's `errorText` means that the browser cancelled it, for example for a newer navigation. */
export function isRequestCancelled(errorText: string): boolean {
  return REQUEST_CANCELLED_PATTERN.test(errorText);
}

export function createUnreachableAppError(baseURL: string): EnvironmentError {
  return new EnvironmentError(`Cannot reach the app at ${baseURL}. Is it running?`);
}
