import { setTimeout as delay } from 'node:timers/promises';
import type { Frame, Page, Worker } from '@playwright/test';
import type { SyncRequest, WaitSettings } from '../injected/protocol.ts';
import { formatDuration } from '../shared/duration.ts';
import {
  getPollKey,
  getRequestPattern,
  isIgnoredRequest,
  type RequestIdentity,
} from '../shared/request-classification.ts';
import { quoteText } from '../shared/text.ts';
import { Deadline } from './deadline.ts';
import type { FailureMonitor } from './failure-monitor.ts';
import { FIREFOX_REQUEST_EVENT_DELAY_MS, isFirefoxPage } from './firefox.ts';
import type { RunContext } from './run-context.ts';

export interface BrowserWorkItem {
  request: RequestIdentity;
  /** Undefined for a service worker's request. */
  frame?: Frame;
  isActionMutation: boolean;
  /** True if the page waits for the request itself. Then only the final wait includes it, for hidden frames and other tabs. */
  isTrackedByPage?: boolean;
}

interface PendingItem extends BrowserWorkItem {
  startMs: number;
  completion: Promise<void>;
}

/**
 * The pending work that only the browser can observe: imports, frame loads, beacons and the requests of workers. It also
 * classifies long polls, for the page's requests too.
 */
export class BrowserWork {
  private readonly pendingItems = new Map<PendingItem, () => void>();
  private readonly unresponsiveWorkers = new WeakSet<Worker>();
  private readonly sharedWorkerUrls = new Set<string>();
  private hasActivity = false;

  constructor(
    private readonly runContext: RunContext,
    private readonly failureMonitor: FailureMonitor,
  ) {}

  /** True if the page must synchronize with the driver before it counts as idle. */
  get hasWork(): boolean {
    return this.hasActivity;
  }

  get hasPendingMutation(): boolean {
    return this.pendingItems.keys().some(({ isActionMutation }) => isActionMutation);
  }

  /** `stepTimeoutMs` is the running step's own timeout, which can only raise the limit for a request. */
  getWaitSettings(stepTimeoutMs: number): WaitSettings {
    const { settings, longPolls } = this.runContext;
    return {
      timeoutMs: Math.max(settings.stepTimeout, stepTimeoutMs),
      canFastForward: settings.fastForward,
      ignoredRequests: this.failureMonitor.ignoredRequestPatterns.map(({ source, flags }) => [source, flags]),
      longPollKeys: [...longPolls.keys],
    };
  }

  recordActivity(): void {
    this.hasActivity = true;
  }

  /** Returns a function that marks the work as complete. */
  registerWork(item: BrowserWorkItem): () => void {
    if (isIgnoredRequest(item.request, this.failureMonitor.ignoredRequestPatterns)) return () => {};
    const { promise: completion, resolve } = Promise.withResolvers<void>();
    const pendingItem = { ...item, startMs: performance.now(), completion };
    const completeWork = (): void => {
      if (this.pendingItems.delete(pendingItem) && !item.isTrackedByPage) this.hasActivity = true;
      resolve();
    };
    this.pendingItems.set(pendingItem, completeWork);
    this.hasActivity ||= !item.isTrackedByPage;
    return completeWork;
  }

  /** The browser reports the start of this script's request to the page, but its end only to the shared worker. */
  excludeSharedWorkerScript(url: string): void {
    this.sharedWorkerUrls.add(url);
  }

  /** Discards the reads of the previous document of `frame`, for which the browser may report no end. */
  discardReads(frame: Frame): void {
    for (const [item, completeWork] of this.pendingItems)
      if (item.frame === frame && !item.isActionMutation) completeWork();
  }

  /** Classifies the page's overdue requests, and waits for the work that concerns `page`. */
  async waitForWork(page: Page, syncRequest: SyncRequest, timeoutMs: number): Promise<void> {
    const { level, totalWaitedMs, overdueRequests } = syncRequest;
    for (const overdueRequest of overdueRequests) this.classifyOverdueRequest(overdueRequest, timeoutMs);
    await this.flushWorkerMessages(page, timeoutMs);
    if (isFirefoxPage(page)) await delay(FIREFOX_REQUEST_EVENT_DELAY_MS);
    // Before the page unloads, a mutating request gets a full step timeout, because it otherwise fails its action.
    const finalWaitStartMs = level === 'unload' ? performance.now() - totalWaitedMs : 0;
    const getRemainingMs = ({ startMs, isActionMutation }: PendingItem): number =>
      Math.max(startMs, isActionMutation ? finalWaitStartMs : 0) + timeoutMs - performance.now();
    const awaitedItems = [...this.pendingItems.keys()].filter(
      (item) =>
        (item.isActionMutation
          ? (level === 'unload' || !item.isTrackedByPage) && getRemainingMs(item) > 0
          : item.frame?.page() === page && !item.frame.isDetached()) &&
        !this.sharedWorkerUrls.has(item.request.url) &&
        !this.runContext.longPolls.keys.has(getPollKey(item.request, item.isActionMutation)),
    );
    await Promise.all(
      awaitedItems.map(async (item) => {
        const isComplete = await new Deadline(getRemainingMs(item)).racePromise(item.completion.then(() => true));
        if (!isComplete) this.classifyOverdueRequest(item, timeoutMs);
      }),
    );
    // A script that has just loaded may start more work, so the page must synchronize once more.
    this.hasActivity = awaitedItems.length > 0;
  }

  /** Lets each worker handle the messages that it has received, so that the requests which they start are known. */
  private async flushWorkerMessages(page: Page, timeoutMs: number): Promise<void> {
    const workers = page.workers().filter((worker) => !this.unresponsiveWorkers.has(worker));
    await Promise.all(
      workers.map(async (worker) => {
        const reply = worker.evaluate('new Promise((resolve) => setTimeout(resolve))').catch(() => {});
        if (!(await new Deadline(timeoutMs).racePromise(reply.then(() => true)))) this.unresponsiveWorkers.add(worker);
      }),
    );
  }

  /** A request that outlasts the step timeout is a long poll, unless it can fail an action. */
  private classifyOverdueRequest({ request, isActionMutation }: BrowserWorkItem, timeoutMs: number): void {
    if (isActionMutation && this.failureMonitor.firstPartySites.containsUrl(request.url)) return;
    if (!this.runContext.longPolls.addKey(getPollKey(request, isActionMutation))) return;
    const pattern = getRequestPattern(request);
    this.runContext.timelineSink.addWarning(
      `${pattern} was still pending after ${formatDuration(timeoutMs)}, so this run treats it as a long poll and does not wait for it again. To avoid the first wait, add ${quoteText(pattern)} to \`ignore.requests\`.`,
    );
  }
}
