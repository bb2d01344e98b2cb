// Merges the two views of a request. The page knows which step started it and what its body says. The browser also sees
// beacons, the requests of workers, and how a request ends after its document has unloaded.
import type { Frame, Request } from '@playwright/test';
import type { ControlMessage, EventOrigin } from '../injected/protocol.ts';
import { hasMutatingMethod, identifyRequest, type RequestIdentity } from '../shared/request-classification.ts';
import { isRequestCancelled } from './browser-errors.ts';
import type { BrowserWork } from './browser-work.ts';
import type { DetachedResponse } from './detached-responses.ts';
import type { EventLog } from './event-log.ts';
import type { FailureMonitor } from './failure-monitor.ts';
import { getResourceType, isFirefoxPage } from './firefox.ts';
import type { CompletedRequest } from './request-failures.ts';

const DATA_RESOURCE_TYPES = ['fetch', 'xhr', 'ping'];
const MAX_UNMATCHED_RESPONSE_COUNT = 20;

/** The page's announcement of a request. */
type Announcement = ControlMessage & { type: 'request-start' } & { documentId: string };

interface OpenRequest {
  request: RequestIdentity;
  origin: EventOrigin;
  frame?: Frame;
  startedAtMs: number;
  announcement?: Announcement;
  browserRequest?: Request;
  /** How the request ended, as the browser saw it. */
  browserResult?: Pick<CompletedRequest, 'status' | 'networkError' | 'isAborted'>;
  /** True once the page has reported the result. The entry remains until the browser has reported the request too. */
  isReported?: boolean;
  isDocumentUnloaded?: boolean;
  completeWork?(): void;
}

export class RequestTracker {
  /** True if the browser reports responses after their document has unloaded. */
  canObserveDetachedResponses = false;
  private readonly openRequests = new Set<OpenRequest>();
  /** A request from an unload handler is announced by the next document, possibly after its response. */
  private readonly unmatchedResponses: DetachedResponse[] = [];
  private readonly entriesByBrowserRequest = new WeakMap<Request, OpenRequest>();

  constructor(
    private readonly eventLog: EventLog,
    private readonly failureMonitor: FailureMonitor,
    private readonly browserWork: BrowserWork,
  ) {}

  handleAnnouncement(announcement: Announcement, origin: EventOrigin, frame: Frame): void {
    const { request } = announcement;
    const entry = this.findOpenRequest(request, (candidate) => !candidate.announcement) ?? { startedAtMs: Date.now() };
    this.registerEntry(Object.assign(entry, { request, origin, frame, announcement }));
    const responseIndex = this.unmatchedResponses.findIndex((response) => isSameTarget(response, request));
    if (announcement.isKeepalive && responseIndex >= 0)
      this.handleDetachedResponse(this.unmatchedResponses.splice(responseIndex, 1)[0] as DetachedResponse);
  }

  /** The page has reported the result of the request `requestId`, which supersedes the browser's. */
  handlePageResult(documentId: string, requestId: number): void {
    const entry = this.openRequests
      .values()
      .find(({ announcement }) => announcement?.requestId === requestId && announcement.documentId === documentId);
    if (!entry) return;
    entry.isReported = true;
    entry.completeWork?.();
    if (entry.browserRequest) this.openRequests.delete(entry);
  }

  handleDocumentUnload(documentId: string): void {
    for (const entry of this.openRequests) {
      if (entry.announcement?.documentId !== documentId) continue;
      entry.isDocumentUnloaded = true;
      this.settleEntry(entry);
    }
  }

  /** `frame` is undefined for a service worker's request. */
  handleBrowserRequest(browserRequest: Request, frame?: Frame): void {
    const previousRequest = browserRequest.redirectedFrom();
    const redirectedEntry = previousRequest && this.entriesByBrowserRequest.get(previousRequest);
    if (redirectedEntry) this.entriesByBrowserRequest.set(browserRequest, redirectedEntry);
    const target = { method: browserRequest.method(), url: browserRequest.url().replace(/#.*/s, '') };
    // A page announces its reads only once it has a worker, whose reads must be told apart from them.
    const isRelevant = hasMutatingMethod(target) || (frame !== undefined && frame.page().workers().length > 0);
    if (previousRequest || !isRelevant || !DATA_RESOURCE_TYPES.includes(getResourceType(browserRequest))) return;
    // A service worker that forwards the page's request does not start another one.
    if (!frame && this.findOpenRequest(target, ({ announcement }) => announcement !== undefined)) return;
    const announcedEntry = this.findOpenRequest(target, (candidate) => !candidate.browserRequest);
    const entry = announcedEntry ?? {
      request: identifyRequest(target.method, target.url, browserRequest.postData() ?? ''),
      origin: { actionId: this.failureMonitor.currentAction?.timelineStep.index },
      frame,
      startedAtMs: Date.now(),
    };
    entry.browserRequest = browserRequest;
    this.entriesByBrowserRequest.set(browserRequest, entry);
    if (!announcedEntry) this.registerEntry(entry);
    else if (entry.isReported) this.openRequests.delete(entry);
  }

  /** `status` is undefined if `browserRequest` failed. */
  handleBrowserResult(browserRequest: Request, status?: number): void {
    const entry = this.entriesByBrowserRequest.get(browserRequest);
    if (!entry || entry.browserResult?.status !== undefined || isRedirectStatus(status)) return;
    const networkError = browserRequest.failure()?.errorText;
    entry.browserResult =
      networkError && isRequestCancelled(networkError) ? { isAborted: true } : { status, networkError };
    this.settleEntry(entry);
    if (!entry.announcement && entry.frame && isFirefoxPage(entry.frame.page()))
      this.addUnmatchedResponse({ ...entry.request, status });
  }

  handleDetachedResponse(response: DetachedResponse): void {
    const { status, ...target } = response;
    if (!this.findOpenRequest(target, () => true)) this.addUnmatchedResponse(response);
    const entry = this.findOpenRequest(
      target,
      ({ announcement, browserResult, isReported }) =>
        !isReported &&
        (announcement ? announcement.isKeepalive === true : browserResult?.isAborted === true) &&
        browserResult?.status === undefined,
    );
    if (!entry) return;
    entry.browserResult = { status };
    this.settleEntry(entry);
  }

  /** Settles the requests of closed tabs and removed frames, which report nothing more. */
  settleDetachedRequests(): void {
    for (const entry of this.openRequests) {
      if (!entry.frame || !(entry.frame.isDetached() || entry.frame.page().isClosed())) continue;
      entry.isDocumentUnloaded = true;
      this.settleEntry(entry);
    }
  }

  /** Records each mutating request of an action that has been open for at least `minAgeMs`, and gets no more time. */
  settleOpenRequests(minAgeMs = 0): void {
    for (const entry of this.openRequests) {
      const { request, origin, announcement, browserResult } = entry;
      // The browser reports a request that outlives its document as aborted.
      const isAbortUncertain = browserResult?.isAborted && (announcement?.isKeepalive ?? !announcement);
      const isPending =
        !entry.isReported && (announcement || !isAbortUncertain) && Date.now() - entry.startedAtMs >= minAgeMs;
      if (isPending && this.failureMonitor.findMutatingAction(request, origin))
        this.recordResult(entry, browserResult && !isAbortUncertain ? browserResult : { isUnanswered: true });
    }
  }

  private addUnmatchedResponse(response: DetachedResponse): void {
    if (hasMutatingMethod(response) && this.unmatchedResponses.push(response) > MAX_UNMATCHED_RESPONSE_COUNT)
      this.unmatchedResponses.shift();
  }

  private findOpenRequest(
    target: RequestIdentity,
    isCandidate: (entry: OpenRequest) => boolean,
  ): OpenRequest | undefined {
    return this.openRequests.values().find((entry) => isSameTarget(entry.request, target) && isCandidate(entry));
  }

  private registerEntry(entry: OpenRequest): void {
    const { request, frame, announcement, browserRequest } = entry;
    const action = this.failureMonitor.findMutatingAction(entry.request, entry.origin);
    action?.evidence.recordMutationStart();
    entry.completeWork?.();
    this.openRequests.add(entry);
    const isWorkerRequest = !announcement && !(browserRequest && getResourceType(browserRequest) === 'ping');
    if (!action && !isWorkerRequest) return;
    const isTrackedByPage = announcement !== undefined && !announcement.isKeepalive;
    entry.completeWork = this.browserWork.registerWork({
      request,
      frame,
      isActionMutation: action !== undefined,
      isTrackedByPage,
    });
  }

  /** Records the browser's result, unless the page will report its own or the request is still in flight. */
  private settleEntry(entry: OpenRequest): void {
    const { announcement, browserResult, isDocumentUnloaded } = entry;
    if (!this.openRequests.has(entry)) return;
    if (entry.isReported) return void (isDocumentUnloaded && this.openRequests.delete(entry));
    const isCancelled = browserResult ? browserResult.isAborted === true : isDocumentUnloaded === true;
    const isInFlight = announcement?.isKeepalive && (isCancelled || !browserResult);
    if (isInFlight && (!isCancelled || this.canObserveDetachedResponses)) return;
    if (browserResult || isDocumentUnloaded) entry.completeWork?.();
    const isAwaitingPage = announcement && !announcement.isOpaque && !isDocumentUnloaded;
    // Without an announcement, a cancelled request may have been sent by a document that was unloading.
    if (isAwaitingPage || (!announcement && isCancelled)) return;
    if (isInFlight) this.openRequests.delete(entry);
    else this.recordResult(entry, browserResult ?? { isAborted: true });
  }

  private recordResult(entry: OpenRequest, result: Partial<CompletedRequest>): void {
    const { request, origin, frame, startedAtMs, announcement, browserRequest } = entry;
    this.openRequests.delete(entry);
    entry.completeWork?.();
    const isStale = origin.actionId !== this.failureMonitor.findReceivingAction(origin.actionId)?.timelineStep.index;
    this.eventLog.addRequest(
      { ...request, startedAtMs, endedAtMs: Date.now(), isOpaque: announcement?.isOpaque, browserRequest, ...result },
      { origin, frame, isStale },
    );
  }
}

function isSameTarget(left: RequestIdentity, right: RequestIdentity): boolean {
  return left.url === right.url && left.method === right.method;
}

function isRedirectStatus(status = 0): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}
