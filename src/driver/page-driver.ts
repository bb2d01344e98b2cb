import type { APIRequestContext, BrowserContext, Download, ElementHandle, Frame, Page } from '@playwright/test';
import type { ControlMessage, TaskOutcome } from '../injected/protocol.ts';
import type { PageQuery, TaskArguments, TaskName, TaskResult } from '../injected/tasks/index.ts';
import type { PageContract } from '../model/page-contract.ts';
import type { TimelineEvent } from '../model/timeline.ts';
import { type Failure, StepFailure } from '../shared/failure.ts';
import type { Secrets } from '../shared/secrets.ts';
import type { Settings } from '../shared/settings.ts';
import type { TextMatch } from '../shared/text-match.ts';
import type { ActionRecord } from './action-record.ts';
import type { AgentRestrictions } from './agent-restrictions.ts';
import { addListener, attachTabListeners } from './browser-events.ts';
import { allowClipboardWrite, recordClipboardWrite } from './clipboard.ts';
import { Deadline } from './deadline.ts';
import { observeDetachedResponses } from './detached-responses.ts';
import { createDriverInternals, type DriverInternals, INTERNALS } from './driver-internals.ts';
import type { EventReader, MessageSource } from './event-log.ts';
import { isFirefoxPage } from './firefox.ts';
import type { TaskContext } from './injected-client.ts';
import { installInjectedScript } from './install-script.ts';
import { attachNetworkListeners, attachServiceWorkerListeners } from './network-events.ts';
import { QueryPrefetcher } from './query-prefetcher.ts';
import type { ReadonlyTimeline, RunContext } from './run-context.ts';
import type { RunServices } from './run-services.ts';
import type { ScenarioClock } from './scenario-clock.ts';

/** The driver that receives each context's new tabs: the one that most recently ran a task. */
const activeDriverByContext = new WeakMap<BrowserContext, PageDriver>();

export interface LoadedPage {
  /** The URL after redirects. Empty if there was no response. */
  url: string;
  status: number;
  hasPasswordField: boolean;
}

/** Resolves to true if `loadedPage` refused the login and a new one was applied, so the page must be loaded again. */
export type LoginRenewal = (loadedPage: LoadedPage) => Promise<boolean>;

/** Controls one page and the tabs that it opens, all in one browser context. A runner creates it. */
export class PageDriver {
  readonly [INTERNALS]: DriverInternals;
  readonly settings: Settings;
  readonly secrets: Secrets;
  readonly typedValues: Set<string>;
  readonly events: EventReader;
  readonly downloads = new WeakMap<TimelineEvent, Download>();
  /** Called with each user input that the recorder's injected script reports. */
  onUserInput?: (input: unknown, frame: Frame) => void;
  /** Called for each field that the running step has filled. */
  onFieldFilled?: (message: ControlMessage & { type: 'filled' }) => void;
  /** Called before a step opens `url`. Returns undefined if that step may not renew the login. */
  getLoginRenewal?: (url: string) => LoginRenewal | undefined;
  /** True if the app or a custom step created browser state that a page reset may not clear. */
  hasPersistentState = false;
  /** The request context for `request` steps that run after the browser context has closed. */
  fallbackRequestContext?: APIRequestContext;
  private readonly queryPrefetcher = new QueryPrefetcher();
  private readonly knownTabs: Page[] = [];
  private readonly cleanupCallbacks: (() => void)[] = [];
  private readonly activeDeadlines = new Set<Deadline>();
  private selectedTab: Page;

  private constructor(
    page: Page,
    private readonly runContext: RunContext,
    readonly baseURL?: string,
  ) {
    const { settings, secrets, typedValues } = runContext;
    this[INTERNALS] = createDriverInternals(runContext);
    const { eventLog } = this[INTERNALS];
    this.settings = settings;
    this.secrets = secrets;
    this.typedValues = typedValues;
    this.events = eventLog;
    this.selectedTab = page;
    this.addFirstPartyUrl(baseURL ?? page.url());
    eventLog.onControlMessage = (message, source) => this.handleControlMessage(message, source);
  }

  static async attachToPage(page: Page, runContext: RunContext, baseURL?: string): Promise<PageDriver> {
    const driver = new PageDriver(page, runContext, baseURL);
    const context = page.context();
    activeDriverByContext.set(context, driver);
    const tabSetup = Promise.all([driver.registerTab(page), allowClipboardWrite(page)]);
    const receiveBatch = (frame: Frame, batch: string): number =>
      driver.knownTabs.includes(frame.page()) ? driver[INTERNALS].eventLog.receiveBatch(frame, JSON.parse(batch)) : 0;
    const handleNewTab = (tab: Page): void => {
      if (activeDriverByContext.get(context) !== driver) return;
      void driver.registerTab(tab);
      driver[INTERNALS].eventLog.addEvent({ type: 'tab', url: tab.url() });
    };
    let stopObservingServiceWorkers: (() => void) | undefined;
    // Deferred until there is a service worker, because context listeners cost protocol calls.
    const observeServiceWorkers = (): void => {
      stopObservingServiceWorkers ??= attachServiceWorkerListeners(context, driver[INTERNALS]);
    };
    driver.cleanupCallbacks.push(
      () => stopObservingServiceWorkers?.(),
      () => runContext.clock.removeDriver(driver),
      addListener(context, 'page', handleNewTab),
      addListener(context, 'serviceworker', observeServiceWorkers),
      await installInjectedScript(context, receiveBatch),
    );
    if (context.serviceWorkers().length > 0) observeServiceWorkers();
    await tabSetup;
    await runContext.clock.addDriver(driver);
    return driver;
  }

  /** The selected tab or, if it is closed, the newest open tab. */
  get page(): Page {
    return this.selectedTab.isClosed() ? (this.tabs.at(-1) ?? this.selectedTab) : this.selectedTab;
  }

  get tabs(): Page[] {
    return this.knownTabs.filter((tab) => !tab.isClosed());
  }

  get timeline(): ReadonlyTimeline {
    return this.runContext.timelineSink.timeline;
  }

  get clock(): ScenarioClock<PageDriver> {
    return this.runContext.clock as ScenarioClock<PageDriver>;
  }

  get services(): RunServices {
    return this.runContext.services;
  }

  set services(services: RunServices) {
    this.runContext.services = services;
  }

  /** The restrictions that apply while model-generated steps run, otherwise undefined. */
  get agentRestrictions(): AgentRestrictions | undefined {
    return this[INTERNALS].injectedClient.agentRestrictions;
  }

  set agentRestrictions(restrictions: AgentRestrictions | undefined) {
    this[INTERNALS].injectedClient.agentRestrictions = restrictions;
  }

  /** The most recently started action. */
  get currentAction(): ActionRecord | undefined {
    return this[INTERNALS].failureMonitor.currentAction;
  }

  /** Resolves when the pending navigation of `page` commits or is cancelled. Undefined if none is pending. */
  get pendingNavigation(): Promise<void> | undefined {
    return this[INTERNALS].navigationTracker.getPendingNavigation(this.page);
  }

  /** Makes `actionRecord` the current action. An action that runs a task in the page begins without this call. */
  beginAction(actionRecord: ActionRecord): void {
    this[INTERNALS].failureMonitor.registerAction(actionRecord);
    this[INTERNALS].eventLog.beginAction(actionRecord.timelineStep.index);
  }

  /** Registers the site of `url` as first-party, so that its errors fail the test. */
  addFirstPartyUrl(url: string): void {
    this[INTERNALS].failureMonitor.firstPartySites.addUrl(url);
  }

  /** Records that a `mock` replaces the responses to `requestLine`, so that their failure is not a broken page. */
  addMockedRequest(requestLine: string): void {
    this[INTERNALS].failureMonitor.mockedRequestLines.push(requestLine);
  }

  /** Records that the scenario expects the current action to fail. */
  expectActionFailure(): void {
    if (this.currentAction) this.currentAction.evidence.isFailureExpected = true;
  }

  /** Records a passed presence check, which shows that the scenario intends to test this document. */
  recordPresenceCheck(checkedText?: TextMatch): void {
    if (!this.currentAction?.isOverlay) this[INTERNALS].pageHealth.recordPresenceCheck(this.page);
    if (checkedText !== undefined) this.currentAction?.evidence.checkedTexts.push(checkedText);
  }

  addWarning(warning: string): void {
    this.runContext.timelineSink.addWarning(warning);
  }

  removeWarning(warning: string): void {
    this.runContext.timelineSink.removeWarning(warning);
  }

  /** Fails the running step asynchronously. `failure.step` defaults to the current action. */
  reportFailure(failure: Failure): void {
    this[INTERNALS].failureMonitor.reportFailure(failure);
  }

  /** Throws the pending asynchronous failure, if any, and clears it. */
  throwIfFailed(): Promise<void> {
    return this.runContext.failureSink.throwIfFailed();
  }

  /** Calls `runOperation`, and rejects as soon as a failure is reported. */
  runUntilFailure<Value>(runOperation: () => Promise<Value>): Promise<Value> {
    return this.runContext.failureSink.runUntilFailure(runOperation);
  }

  /** Sets the function that lists the queries after the running step. Omitting `listQueries` disables prefetching. */
  setPrefetchSource(listQueries?: () => PageQuery[]): void {
    this.queryPrefetcher.setQuerySource(listQueries);
  }

  getElementHandle(frame: Frame, elementRef: number): Promise<ElementHandle<Element> | null> {
    return this[INTERNALS].injectedClient.getElementHandle(frame, elementRef);
  }

  /** Runs `task` once in `frame`, regardless of any pending failure. */
  runFrameTask(frame: Frame, task: string, args: unknown, deadline: Deadline): Promise<TaskOutcome> {
    return this[INTERNALS].injectedClient.runTask(frame, task, args, { deadline });
  }

  /**
   * Runs `task` once in the main frame, regardless of any pending failure. Resolves to undefined if the page cannot run
   * it, which must not hide the failure that is being reported.
   */
  async tryTask<Name extends TaskName>(
    task: Name,
    args: TaskArguments<Name>,
    deadline = new Deadline(this.settings.stepTimeout),
  ): Promise<{ result: TaskResult<Name> } | undefined> {
    const outcome = await this.runUnreported(() =>
      this.runFrameTask(this.page.mainFrame(), task, args, deadline),
    ).catch(() => undefined);
    return outcome && 'result' in outcome ? { result: outcome.result as TaskResult<Name> } : undefined;
  }

  switchToTab(tab: Page): void {
    this.selectedTab = tab;
  }

  /** Runs a read-only `task`. It restarts in each new document, and rejects immediately if a failure is reported. */
  async runQuery<Name extends TaskName>(
    task: Name,
    args: TaskArguments<Name>,
    timeout: number | Deadline,
    tab?: Page,
  ): Promise<TaskResult<Name>> {
    const deadline = typeof timeout === 'number' ? new Deadline(timeout) : timeout;
    for (;;) {
      const outcome = await this.attemptTask(task, args, { deadline }, tab);
      if (outcome) return outcome.result;
    }
  }

  /** Runs `task` once. Resolves to undefined if its document is destroyed first. */
  attemptTask<Name extends TaskName>(
    task: Name,
    args: TaskArguments<Name>,
    taskContext: TaskContext,
    tab?: Page,
  ): Promise<{ result: TaskResult<Name> } | undefined> {
    activeDriverByContext.set(this.page.context(), this);
    return this.runMonitoredOperation(taskContext.deadline, async () => {
      const pendingLoad = this[INTERNALS].navigationTracker.getPendingNavigation(tab ?? this.page);
      if (pendingLoad) await this[INTERNALS].injectedClient.waitForPageLoad(pendingLoad, taskContext.deadline);
      const page = tab ?? this.page;
      if (page.isClosed()) throw new StepFailure({ kind: 'page-error', message: 'The tab was closed' });
      const prefetchedResult = !pendingLoad && this.queryPrefetcher.takeCachedResult({ task, args } as PageQuery);
      const outcome = prefetchedResult || (await this.runTask(page, task, args, taskContext));
      if ('failure' in outcome) throw new StepFailure(outcome.failure);
      return 'result' in outcome ? { result: outcome.result as TaskResult<Name> } : undefined;
    });
  }

  /**
   * Calls `runOperation` under the failure monitor. On an error, expires `deadline`, so that the task also stops in the
   * page.
   */
  async runMonitoredOperation<Value>(deadline: Deadline, runOperation: () => Promise<Value>): Promise<Value> {
    using _registration = this.registerDeadline(deadline);
    try {
      return await this.runUntilFailure(runOperation);
    } catch (error) {
      deadline.restartTimer(0);
      throw error;
    }
  }

  /** Makes `deadline` subject to `cancelDeadlines` until the result is disposed. */
  registerDeadline(deadline: Deadline): Disposable {
    this.activeDeadlines.add(deadline);
    return { [Symbol.dispose]: () => this.activeDeadlines.delete(deadline) };
  }

  /** Stops the timers of the running tasks until the result is disposed. */
  pauseDeadlines(): Disposable {
    const pauses = new DisposableStack();
    for (const deadline of this.activeDeadlines) pauses.use(deadline.pauseTimer());
    return pauses;
  }

  /** Gives each running task its last attempt. */
  cancelDeadlines(): void {
    for (const deadline of this.activeDeadlines) deadline.cancelTimer();
  }

  /**
   * Calls `runOperation` without sending its API calls to Playwright's reporters, because their parameters and errors
   * are unredacted.
   */
  runUnreported<Result>(runOperation: () => Result): Result {
    return this.services.runUnreported ? this.services.runUnreported(runOperation) : runOperation();
  }

  /** Reads the current contract of the page, including all frames. */
  readPage(): Promise<PageContract> {
    return this.runQuery('readPage', undefined, this.settings.stepTimeout);
  }

  /** Resolves to true when the page is idle, or to false after `timeoutMs`. */
  waitForPageIdle(timeoutMs = this.settings.stepTimeout): Promise<boolean> {
    return this.runQuery('waitForPageIdle', undefined, timeoutMs);
  }

  /** Expires the deadlines of the running tasks, and removes all listeners. */
  stopDriver(): void {
    this.cancelDeadlines();
    for (const runCleanup of this.cleanupCallbacks.splice(0)) runCleanup();
  }

  private async runTask(page: Page, task: TaskName, args: unknown, taskContext: TaskContext): Promise<TaskOutcome> {
    const prefetchQueries = this.queryPrefetcher.beginPrefetch();
    const overlayHook =
      page === this.page && !taskContext.isDragging ? this.runContext.getOverlayHook(this) : undefined;
    const outcome = await this[INTERNALS].injectedClient.runTask(
      page.mainFrame(),
      task,
      args,
      { ...taskContext, overlayHook },
      {
        prefetchQueries,
      },
    );
    if ('result' in outcome && page === this.page)
      this.queryPrefetcher.cacheResults(prefetchQueries, outcome.prefetchedResults ?? []);
    return outcome;
  }

  private async registerTab(tab: Page): Promise<void> {
    const { navigationTracker, requestTracker } = this[INTERNALS];
    const { isAvailable, stopObserving } = observeDetachedResponses(tab, {
      handleResponse: (response) => requestTracker.handleDetachedResponse(response),
      delayDocument: (url) => navigationTracker.waitForFinalEvents(tab, url),
    });
    this.knownTabs.push(tab);
    this.cleanupCallbacks.push(
      stopObserving,
      attachNetworkListeners(tab, this[INTERNALS]),
      attachTabListeners(tab, {
        ...this[INTERNALS],
        downloads: this.downloads,
        runUnreported: (runOperation) => this.runUnreported(runOperation),
      }),
    );
    if ((await isAvailable) || isFirefoxPage(tab)) requestTracker.canObserveDetachedResponses = true;
  }

  private handleControlMessage(message: ControlMessage, { frame, documentId, origin }: MessageSource): void {
    const { browserWork, exceptionMonitor, inputDispatcher, navigationTracker, pageHealth, requestTracker } =
      this[INTERNALS];
    if (message.type === 'filled') this.onFieldFilled?.(message);
    else if (message.type === 'user-input') this.onUserInput?.(message.input, frame);
    else if (message.type === 'input') inputDispatcher?.recordAcknowledgement(message.status);
    else if (message.type === 'persistent-state') this.hasPersistentState = true;
    else if (message.type === 'clipboard-write') recordClipboardWrite(frame.page());
    else if (message.type === 'request-start')
      requestTracker.handleAnnouncement({ ...message, documentId }, origin, frame);
    else if (message.type === 'request-end') requestTracker.handlePageResult(documentId, message.requestId);
    else if (message.type === 'handler-script') exceptionMonitor.recordHandlerScript(message.url);
    else if (message.type === 'shared-worker') browserWork.excludeSharedWorkerScript(message.url);
    else if (message.type === 'content-replaced') pageHealth.hasReplacedContent = true;
    else if (frame.parentFrame()) return;
    else if (message.type === 'unload-flushed') navigationTracker.recordFinalEvents(frame.page());
    else navigationTracker.expectNavigation(frame.page());
  }
}
