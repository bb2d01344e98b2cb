// Reports writes to the clipboard, which the driver then empties before the next test,
// and denies reads during a synthetic paste.
import { recordEvent } from '../event-buffer.ts';
import { interceptMethod } from '../intercept.ts';

let isReadDenied = false;

function recordClipboardWrite(): void {
  recordEvent({ type: 'clipboard-write' });
}

export function addClipboardListeners(): void {
  for (const type of ['copy', 'cut']) window.addEventListener(type, recordClipboardWrite, true);
}

export function watchClipboardMethods(): void {
  // The interface exists only in a secure context.
  if (!isSecureContext) return;
  for (const method of ['write', 'writeText'] as const)
    interceptMethod(Clipboard.prototype, method, (callOriginal, args) => {
      recordClipboardWrite();
      return callOriginal(...args);
    });
  interceptMethod(Clipboard.prototype, 'read', (callOriginal, args) =>
    isReadDenied
      ? Promise.reject(new DOMException('Read permission denied.', 'NotAllowedError'))
      : callOriginal(...args),
  );
}

/**
 * Rejects calls of `navigator.clipboard.read` until `runPaste` settles. Outside a trusted `paste` event, Firefox prompts the user
 * for each read, and Monaco awaits that read before it inserts the pasted text.
 */
export async function runWithClipboardReadDenied(runPaste: () => Promise<unknown>): Promise<void> {
  isReadDenied = true;
  try {
    await runPaste();
  } finally {
    isReadDenied = false;
  }
}
