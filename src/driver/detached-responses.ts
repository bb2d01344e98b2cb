import type { Page } from '@playwright/test';
import { getCdpSession } from './cdp-session.ts';
import { callWithEmptyStack } from './empty-stack.ts';

export interface DetachedResponse {
  method: string;
  url: string;
  /** Undefined after a network error. */
  status?: number;
}

interface ResponseListener {
  handleResponse(response: DetachedResponse): void;
  /** The document at `url` commits only after the result has resolved. */
  delayDocument(url: string): Promise<unknown> | undefined;
}

const observers = new WeakMap<Page, { listeners: Set<ResponseListener>; isAvailable: Promise<boolean> }>();

/**
 * Reports the responses to the beacons and `keepalive` requests of `page`. Playwright reports these requests as aborted
 * when their document unloads, although they continue, and only Chromium's interception sees how they end. `isAvailable`
 * resolves to false in other browsers.
 */
export function observeDetachedResponses(
  page: Page,
  listener: ResponseListener,
): { isAvailable: Promise<boolean>; stopObserving(): void } {
  const listeners = observers.get(page)?.listeners ?? new Set();
  const isAvailable = observers.get(page)?.isAvailable ?? interceptResponses(page, listeners).catch(() => false);
  observers.set(page, { listeners, isAvailable });
  listeners.add(listener);
  return { isAvailable, stopObserving: () => listeners.delete(listener) };
}

async function interceptResponses(page: Page, listeners: Set<ResponseListener>): Promise<true> {
  const cdpSession = await getCdpSession(page);
  cdpSession.on('Fetch.requestPaused', async ({ requestId, resourceType, request, responseStatusCode: status }) => {
    const { method, url } = request;
    for (const listener of listeners)
      if (resourceType === 'Document') await listener.delayDocument(url);
      else listener.handleResponse({ method, url, status });
    callWithEmptyStack(() => cdpSession.send('Fetch.continueRequest', { requestId })).catch(() => {});
  });
  await cdpSession.send('Fetch.enable', {
    patterns: (['Document', 'Ping', 'XHR', 'Fetch'] as const).map((resourceType) => ({
      resourceType,
      requestStage: 'Response',
    })),
  });
  return true;
}
