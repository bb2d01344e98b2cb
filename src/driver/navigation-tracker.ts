import type { Page, Request } from '@playwright/test';
import { Deadline } from './deadline.ts';

/**
 * An expected navigation is treated as cancelled if its request does not start within `NAVIGATION_START_TIMEOUT_MS`.
 */
const NAVIGATION_START_TIMEOUT_MS = 500;

const FINAL_EVENTS_TIMEOUT_MS = 1000;

type PendingLoad = PromiseWithResolvers<void>;

/** Tracks main-frame navigations, which the injected script cannot observe. */
export class NavigationTracker {
  private readonly pendingNavigations = new Map<Page, PendingLoad & { request?: Request }>();
  /** For each navigation that a page has announced: resolves when the page has sent its final events. */
  private readonly finalEvents = new Map<Page, PromiseWithResolvers<void>>();

  /**
   * Returns a promise that resolves when the navigation of `page` commits or is cancelled, or undefined if none is
   * pending.
   */
  getPendingNavigation(page: Page): Promise<void> | undefined {
    return this.pendingNavigations.get(page)?.promise;
  }

  expectNavigation(page: Page): void {
    if (this.pendingNavigations.has(page)) return;
    this.finalEvents.set(page, Promise.withResolvers());
    const pendingLoad: PendingLoad & { request?: Request } = Promise.withResolvers<void>();
    this.pendingNavigations.set(page, pendingLoad);
    setTimeout(
      () => this.pendingNavigations.get(page) === pendingLoad && !pendingLoad.request && this.endNavigation(page),
      NAVIGATION_START_TIMEOUT_MS,
    ).unref();
  }

  recordFinalEvents(page: Page): void {
    this.finalEvents.get(page)?.resolve();
    this.finalEvents.delete(page);
  }

  /**
   * The browser drops the messages of a document once its successor at `url` commits, and only a successor of the same
   * origin can restore them from sessionStorage.
   */
  waitForFinalEvents(page: Page, url: string): Promise<unknown> | undefined {
    const finalEvents = this.finalEvents.get(page);
    if (!finalEvents || URL.parse(url)?.origin === URL.parse(page.url())?.origin) return undefined;
    return new Deadline(FINAL_EVENTS_TIMEOUT_MS).racePromise(finalEvents.promise);
  }

  handleRequestStart(page: Page, request: Request): void {
    if (!request.isNavigationRequest() || request.frame() !== page.mainFrame()) return;
    this.pendingNavigations.set(
      page,
      Object.assign(this.pendingNavigations.get(page) ?? Promise.withResolvers<void>(), { request }),
    );
  }

  handleRequestEnd(page: Page, request: Request): void {
    if (this.pendingNavigations.get(page)?.request === request && request.failure()) this.endNavigation(page);
  }

  /** A same-document route change does not end a navigation whose request has no response yet. */
  handleFrameNavigation(page: Page): void {
    const request = this.pendingNavigations.get(page)?.request;
    if (!request || request.existingResponse()) this.endNavigation(page);
  }

  endNavigation(page: Page): void {
    this.pendingNavigations.get(page)?.resolve();
    this.pendingNavigations.delete(page);
    this.recordFinalEvents(page);
  }
}
