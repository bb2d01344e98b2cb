import { describeElement } from '../dom/describe.ts';
import { queryAll } from '../dom/tree.ts';
import { invalidateLayoutCache, isVisible } from '../dom/visibility.ts';
import { getTimestampMs, waitForNextTask } from '../natives.ts';
import { getPortMessageCount } from './messages.ts';
import { getPendingWork } from './registry.ts';

/**
 * Timeout after DOMContentLoaded, after which the page counts as loaded even if an image or beacon is still pending.
 */
const SUBRESOURCE_TIMEOUT_MS = 3000;
const MAX_SCHEDULER_TURN_COUNT = 200;
const BUSY_SELECTOR =
  '[aria-busy=true],[data-ai-state*=loading],progress:not([value]),[role=progressbar]:not([aria-valuenow],progress)';

let domContentLoadedMs: number | undefined;

export function isDocumentLoaded(): boolean {
  if (document.readyState !== 'interactive') return document.readyState === 'complete';
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.domContentLoadedEventEnd === 0) return false;
  domContentLoadedMs ??= getTimestampMs();
  return getTimestampMs() >= getLoadTimeoutMs();
}

/** Returns the time at which the document counts as loaded without its `load` event. */
export function getLoadTimeoutMs(): number {
  return (domContentLoadedMs ?? Infinity) + SUBRESOURCE_TIMEOUT_MS;
}

/** Yields until the framework's scheduler stops posting messages, so that its queued rendering is complete. */
export async function flushRendering(): Promise<void> {
  for (let turnIndex = 0; turnIndex < MAX_SCHEDULER_TURN_COUNT; turnIndex++) {
    const previousMessageCount = getPortMessageCount();
    await waitForNextTask();
    if (getPortMessageCount() === previousMessageCount) break;
  }
  invalidateLayoutCache();
}

/** Flushes queued rendering, then returns the reason why this document is not idle, or undefined if it is. */
export async function getBusyReason(isTimedOut = false): Promise<string | undefined> {
  const initialReason = describePendingWork(isTimedOut);
  if (initialReason) return initialReason;
  await flushRendering();
  return getBusyReasonSync(isTimedOut);
}

/** Like `getBusyReason`, without waiting for queued rendering. */
export function getBusyReasonSync(isTimedOut = false): string | undefined {
  return describePendingWork(isTimedOut) ?? describeBusyElement();
}

function describePendingWork(isTimedOut: boolean): string | undefined {
  if (!isDocumentLoaded()) return 'it is still loading';
  // Timers still pending at the step's timeout are ignored, because a test may have paused the page's clock.
  const pendingWork = getPendingWork().find(({ kind }) => !isTimedOut || kind === 'request');
  return pendingWork && `it is waiting for ${pendingWork.label}`;
}

function describeBusyElement(): string | undefined {
  // An empty `aria-busy` container has zero size while it loads, but still counts as busy.
  const busyElement = queryAll(BUSY_SELECTOR).find((element) =>
    element.childNodes.length === 0 && element.ariaBusy ? element.checkVisibility() : isVisible(element),
  );
  return busyElement && `${describeElement(busyElement)} is busy`;
}
