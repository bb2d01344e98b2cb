// Creating a browser context and its renderer takes a third of a short scenario's duration. A worker therefore reuses
// its page if `resetPage` can clear all state of the previous scenario.
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  CDPSession,
  Download,
  Page,
  Request,
  Response,
} from '@playwright/test';
import { Deadline } from '../../driver/deadline.ts';
import { callWithEmptyStack } from '../../driver/empty-stack.ts';
import { installInjectedScript } from '../../driver/install-script.ts';
import { type ControlMessage, EVENT_BINDING, INJECTED_GLOBAL, type InjectedApi } from '../../injected/protocol.ts';

/**
 * A renderer frees previous documents only on a forced garbage collection. Its memory usage still increases, so
 * `MAX_USE_COUNT` limits page reuse.
 */
const USES_PER_GARBAGE_COLLECTION = 8;
const MAX_USE_COUNT = 200;
/** Response headers that create browser state that cannot be reset: HTTP authentication, client hints and HSTS. */
const STATEFUL_RESPONSE_HEADERS = ['www-authenticate', 'proxy-authenticate', 'accept-ch', 'strict-transport-security'];
/** Requests of other types, such as pings and prefetches, are reported as failed on navigation but continue. */
const CANCELLABLE_RESOURCE_TYPES = [
  'document',
  'stylesheet',
  'image',
  'media',
  'font',
  'script',
  'xhr',
  'fetch',
  'eventsource',
];

/** Occurs in a serialized event batch if the app has created persistent state. */
const PERSISTENT_STATE_MARKER = JSON.stringify({ type: 'persistent-state' } satisfies ControlMessage).slice(1, -1);

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

const reusablePageByContext = new WeakMap<BrowserContext, ReusablePage>();

export class ReusablePage {
  readonly page: Page;
  /** Identifies the options that the page's context was created with. */
  readonly contextKey: string;
  private readonly sendCdpCommand: CDPSession['send'];
  private readonly visitedOrigins = new Set<string>();
  private readonly seededOrigins = new Set<string>();
  private readonly pendingRequests = new Set<Request | Download>();
  private isDirty = false;
  private isResetting = false;
  private handleBlankDocument?: () => void;
  private useCount = 0;

  private constructor(page: Page, cdpSession: CDPSession, contextKey: string) {
    this.page = page;
    this.sendCdpCommand = (method, params) => callWithEmptyStack(() => cdpSession.send(method, params));
    this.contextKey = contextKey;
    const markPageDirty = (): void => this.markPageDirty();
    page.context().on('page', markPageDirty).on('serviceworker', markPageDirty);
    page.on('worker', markPageDirty).on('crash', markPageDirty).on('close', markPageDirty);
    page.on('download', (download) => this.trackDownload(download));
    // Each driver subscribes to these events. Permanent listeners avoid Playwright's protocol call on adding the first
    // listener or removing the last.
    page.on('console', () => {}).on('requestfinished', () => {});
    page.on('request', (request) => this.pendingRequests.add(request));
    page.on('requestfailed', (request) => {
      if (!this.isResetting && CANCELLABLE_RESOURCE_TYPES.includes(request.resourceType()))
        this.pendingRequests.delete(request);
    });
    page.on('response', (response) => this.handleResponse(response));
    page.on('framenavigated', (frame) => {
      if (!frame.url().startsWith('about:')) this.visitedOrigins.add(new URL(frame.url()).origin);
      else if (frame === page.mainFrame()) this.handleBlankDocument?.();
    });
    reusablePageByContext.set(page.context(), this);
  }

  /** Opens a page in a new context, to which Playwright applies the running test's options. */
  static async openPage(browser: Browser, contextKey: string): Promise<ReusablePage> {
    const context = await browser.newContext();
    const page = await context.newPage();
    const reusablePage = new ReusablePage(page, await context.newCDPSession(page), contextKey);
    // The page can still create persistent state after its driver has removed its listeners.
    await installInjectedScript(context, (_frame, eventBatch) => {
      if (eventBatch.includes(PERSISTENT_STATE_MARKER)) reusablePage.markPageDirty();
      return 0;
    });
    return reusablePage;
  }

  markPageDirty(): void {
    this.isDirty = true;
  }

  /**
   * Clears all page and context state. Returns false if that is not possible, and the caller must then close the
   * context.
   */
  async resetPage(): Promise<boolean> {
    const { page } = this;
    if (!this.canResetPage() || ++this.useCount >= MAX_USE_COUNT) return false;
    this.isResetting = true;
    if ((this.visitedOrigins.size > 0 && !(await this.unloadApp())) || !this.canResetPage()) return false;
    await Promise.all([
      callWithEmptyStack(() => page.context().unrouteAll({ behavior: 'ignoreErrors' })),
      ...[...new Set([...this.visitedOrigins, ...this.seededOrigins])].map((origin) =>
        this.sendCdpCommand('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
      ),
      this.sendCdpCommand('Network.clearBrowserCookies'),
      this.sendCdpCommand('Network.clearBrowserCache'),
      // Disabling the cache clears the renderer's memory cache.
      this.sendCdpCommand('Network.setCacheDisabled', { cacheDisabled: true }),
      this.sendCdpCommand('Network.setCacheDisabled', { cacheDisabled: false }),
      // A blank history entry with the app's origin would make `navigation.canGoBack` true.
      callWithEmptyStack(() => page.goto('about:blank')).then(() =>
        Promise.all([
          this.sendCdpCommand('Page.resetNavigationHistory'),
          this.sendCdpCommand('Emulation.setScriptExecutionDisabled', { value: false }),
        ]),
      ),
      this.useCount % USES_PER_GARBAGE_COLLECTION === 0 && this.sendCdpCommand('HeapProfiler.collectGarbage'),
    ]);
    this.visitedOrigins.clear();
    this.seededOrigins.clear();
    this.isResetting = false;
    return true;
  }

  /** Applies a login's storage `state` to `context`, and records its origins for `resetPage`. */
  static async applyStorageState(
    context: BrowserContext,
    state: StorageState,
    hasConfiguredState: boolean,
  ): Promise<void> {
    for (const { origin } of state.origins) reusablePageByContext.get(context)?.seededOrigins.add(origin);
    // `setStorageState` opens a temporary page, which is unnecessary if there are only cookies to add.
    await (state.origins.length > 0 || hasConfiguredState
      ? context.setStorageState(state)
      : context.addCookies(state.cookies));
  }

  /** Session storage can be cleared only for the current origin, and a pending response could still set a cookie. */
  private canResetPage(): boolean {
    return !this.isDirty && this.visitedOrigins.size <= 1 && this.pendingRequests.size === 0;
  }

  /** Navigates to a blank document and clears its storage. Returns false if that cannot be confirmed. */
  private async unloadApp(): Promise<boolean> {
    const { page } = this;
    const evaluateInPage = (pageFunction: (...args: string[]) => unknown, ...args: string[]) =>
      this.sendCdpCommand('Runtime.evaluate', { expression: `(${pageFunction})(...${JSON.stringify(args)})` });
    await Promise.all([
      // Uses a callback, because `waitForEvent` would add two protocol calls.
      new Promise<void>((resolve) => (this.handleBlankDocument = resolve)),
      this.sendCdpCommand('Emulation.setScriptExecutionDisabled', { value: true }),
      evaluateInPage(unloadDocument, INJECTED_GLOBAL).then(
        ({ exceptionDetails }) => exceptionDetails && Promise.reject(exceptionDetails),
      ),
      // Runs concurrently with the navigation, because a mouse move alone waits for the next animation frame.
      callWithEmptyStack(() => page.mouse.move(-1, -1)),
    ]);
    const { result } = await evaluateInPage(clearDocumentState, EVENT_BINDING, PERSISTENT_STATE_MARKER);
    return this.visitedOrigins.has(result.value);
  }

  /** Counts `download` as pending until it ends. The downloaded file needs no cleanup, since no page can read it. */
  private trackDownload(download: Download): void {
    this.pendingRequests.add(download);
    download.failure().then(
      () => this.pendingRequests.delete(download),
      () => {},
    );
  }

  private handleResponse(response: Response): void {
    this.pendingRequests.delete(response.request());
    const headers = response.headers();
    if (STATEFUL_RESPONSE_HEADERS.some((headerName) => headerName in headers)) this.markPageDirty();
  }
}

/**
 * Runs in the page. Chromium re-enables scripts just before it unloads a document, so `document.open` removes the
 * unload handlers and child frames. The injected script saves the events of any final timer to session storage.
 */
function unloadDocument(injectedGlobalName: string): void {
  (Reflect.get(window, injectedGlobalName) as InjectedApi).prepareUnload();
  document.open();
  document.close();
  location.replace('about:blank');
}

/**
 * Runs in the blank document, which inherits the app's origin and process, and so is ordered after the app's storage
 * writes. Returns that origin, or undefined if the app created persistent state during unload.
 */
function clearDocumentState(eventBufferKey: string, persistentStateMarker: string): string | undefined {
  if (sessionStorage.getItem(eventBufferKey)?.includes(persistentStateMarker)) return undefined;
  localStorage.clear();
  sessionStorage.clear();
  window.name = '';
  // Reading `document.cookie` blocks until the app's earlier cookie writes have completed.
  return typeof document.cookie === 'string' ? origin : undefined;
}

/** Timeout for `resetPage`, which never resolves if a page script is in an infinite loop. */
const RESET_TIMEOUT_MS = 5000;

let cachedPage: ReusablePage | undefined;

/** Calls `usePage` with a page. `usePage` resolves to true if the page can be reused. */
export type PageProvider = (usePage: (page: Page) => Promise<boolean>) => Promise<void>;

/** Returns a provider that creates a context for each page. Playwright adds the running test's options to `options`. */
export function createNewPageProvider(browser: Browser, options?: BrowserContextOptions): PageProvider {
  return async (usePage) => {
    const context = await browser.newContext(options);
    await usePage(await context.newPage()).finally(() => context.close());
  };
}

interface PageRequirements {
  browser: Browser;
  /** Cache key of the reusable page. Identical for scenarios with the same browser context options. */
  contextKey: string;
  storageState?: BrowserContextOptions['storageState'];
}

/**
 * Calls `usePage` with a page that has no state from earlier scenarios, then resets and caches the page or closes it.
 */
export async function runWithReusablePage(
  { browser, contextKey, storageState }: PageRequirements,
  usePage: Parameters<PageProvider>[0],
): Promise<void> {
  const previousPage = cachedPage;
  cachedPage = undefined;
  const isReused = previousPage?.contextKey === contextKey;
  if (!isReused) await previousPage?.page.context().close();
  const reusablePage = previousPage && isReused ? previousPage : await ReusablePage.openPage(browser, contextKey);
  if (isReused && storageState) await reusablePage.page.context().setStorageState(storageState);
  if (
    (await usePage(reusablePage.page)) &&
    (await new Deadline(RESET_TIMEOUT_MS).racePromise(reusablePage.resetPage().catch(() => false)))
  )
    cachedPage = reusablePage;
  else await reusablePage.page.context().close();
}
