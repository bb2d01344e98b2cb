// Feeds the browser's network events to the trackers.
import type { BrowserContext, Page, Request, Response } from '@playwright/test';
import type { EventOrigin } from '../injected/protocol.ts';
import { isMutatingRequest } from '../shared/request-classification.ts';
import { isRequestCancelled } from './browser-errors.ts';
import { addListener, combineCleanups } from './browser-events.ts';
import type { DriverInternals } from './driver-internals.ts';
import { getResourceType } from './firefox.ts';

/** Loads that precede an app's event handlers or content. Bundlers wait for a chunk's style sheet before they run it. */
const AWAITED_RESOURCE_TYPES = ['script', 'stylesheet', 'document'];

/** Returns a function that removes the listeners. */
export function attachNetworkListeners(page: Page, internals: DriverInternals): () => void {
  const { eventLog, failureMonitor, exceptionMonitor, navigationTracker, requestTracker, browserWork, pageHealth } =
    internals;
  const navigations = new WeakMap<Request, { origin: EventOrigin; startedAtMs: number }>();
  const loadCompletions = new WeakMap<Request, () => void>();
  const getIdentity = (request: Request): { method: string; url: string } => ({
    method: request.method(),
    url: request.url(),
  });
  const recordNavigation = (request: Request, status?: number): void => {
    const { origin = {}, startedAtMs = Date.now() } = navigations.get(request) ?? {};
    const result = { status, networkError: request.failure()?.errorText, startedAtMs, endedAtMs: Date.now() };
    eventLog.addRequest(
      { ...getIdentity(request), ...result, isNavigation: true, browserRequest: request },
      { origin, frame: request.frame() },
    );
  };
  const handleRequest = (request: Request): void => {
    navigationTracker.handleRequestStart(page, request);
    requestTracker.handleBrowserRequest(request, request.frame());
    if (!AWAITED_RESOURCE_TYPES.includes(getResourceType(request))) return;
    exceptionMonitor.recordScriptLoad(request.url());
    const [identity, frame] = [getIdentity(request), request.frame()];
    const origin = { actionId: failureMonitor.currentAction?.timelineStep.index };
    if (request.isNavigationRequest()) {
      navigations.set(request, { origin, startedAtMs: Date.now() });
      failureMonitor.findMutatingAction(identity, origin)?.evidence.recordMutationStart();
      if (frame === page.mainFrame()) return;
    }
    if (!identity.url.startsWith('http')) return;
    // A frame's own load must survive `discardReads`, so it is registered on the parent.
    const owner = (request.isNavigationRequest() && frame.parentFrame()) || frame;
    loadCompletions.set(
      request,
      browserWork.registerWork({ request: identity, frame: owner, isActionMutation: false }),
    );
  };
  const handleResponse = (response: Response): void => {
    const [request, status] = [response.request(), response.status()];
    requestTracker.handleBrowserResult(request, status);
    if (!request.isNavigationRequest()) return;
    recordNavigation(request, status);
    if (status === 204 || (status >= 300 && status < 400)) return;
    browserWork.discardReads(request.frame());
    if (request.frame() === page.mainFrame()) pageHealth.recordDocument(page, request.url(), status, request.method());
  };
  const handleRequestEnd = (request: Request): void => {
    loadCompletions.get(request)?.();
    navigationTracker.handleRequestEnd(page, request);
  };
  const handleRequestFailure = (request: Request): void => {
    const reason = request.failure()?.errorText ?? '';
    requestTracker.handleBrowserResult(request);
    if (request.isNavigationRequest() && !isRequestCancelled(reason) && !request.existingResponse()) {
      recordNavigation(request);
      const isLinkFailure = !isMutatingRequest(getIdentity(request)) && request.frame() === page.mainFrame();
      if (isLinkFailure && failureMonitor.currentAction?.names.length)
        failureMonitor.reportFailure({
          kind: 'navigation-failed',
          message: `${request.url()} could not be loaded: ${reason}`,
        });
    }
    handleRequestEnd(request);
  };
  return combineCleanups([
    addListener(page, 'request', handleRequest),
    addListener(page, 'response', handleResponse),
    addListener(page, 'requestfinished', handleRequestEnd),
    addListener(page, 'requestfailed', handleRequestFailure),
  ]);
}

/** Only the context reports a service worker's requests. Returns a function that removes the listeners. */
export function attachServiceWorkerListeners(context: BrowserContext, { requestTracker }: DriverInternals): () => void {
  return combineCleanups([
    addListener(
      context,
      'request',
      (request: Request) => request.serviceWorker() && requestTracker.handleBrowserRequest(request),
    ),
    addListener(context, 'response', (response: Response) =>
      requestTracker.handleBrowserResult(response.request(), response.status()),
    ),
    addListener(context, 'requestfailed', (request: Request) => requestTracker.handleBrowserResult(request)),
  ]);
}
