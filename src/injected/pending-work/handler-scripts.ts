import { recordEvent } from '../event-buffer.ts';
import { getLatestActionId } from './async-context.ts';

const recordedUrls = new Set<string>();

/**
 * If an action's event handler is running, reports the cross-origin scripts on its stack. The driver needs them to
 * attribute a later exception, because the browser hides such a script's unhandled rejections from the page.
 */
export function recordHandlerScripts(): void {
  const { event } = window;
  if (!(event instanceof UIEvent || event instanceof SubmitEvent) || getLatestActionId() === undefined) return;
  for (const [url] of String(new Error().stack).matchAll(/https?:\/\/[^\s)]+(?=:\d+:\d+)/g)) {
    if (recordedUrls.has(url) || url.startsWith(`${location.origin}/`)) continue;
    recordedUrls.add(url);
    recordEvent({ type: 'handler-script', url });
  }
}
