import { inferRoutePattern } from '../../contracts/normalize/route-pattern.ts';
import { Deadline } from '../../driver/deadline.ts';
import type { Inspection } from '../../injected/authoring/protocol.ts';
import type { PageContract } from '../../model/page-contract.ts';
import type { Runner } from '../../runner/runner.ts';
import type { Step } from '../../runner/step-definition.ts';
import { EnvironmentError, UsageError } from '../../shared/diagnostics.ts';
import { StepFailure } from '../../shared/failure.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import type { AuthoringBrowser } from '../authoring-browser.ts';
import { inspectPage, openStartPage, retryOnPageError, runStepUntilIdle } from '../page-operations.ts';
import { createQueryStep } from '../scenario-file.ts';
import { NetworkGuard } from './network-guard.ts';
import { type CrawlTransition, findTransitions, walkInspectedNodes } from './transitions.ts';

/** A depth of 3 covers selecting a tab, opening a menu in it and opening a dialog from that menu. */
const MAX_CLICK_DEPTH = 3;
const INSPECTION_OPTIONS = { maxRowCount: 100, shouldFoldSimilarRows: true };

/** An application state to crawl, reached by opening `url` and running `clickSteps`. */
interface CrawlTarget {
  url: string;
  clickSteps: Step[];
  /**
   * The steps that a generated scenario uses. They open a record from its list page, not from a URL that contains its
   * ID.
   */
  steps: Step[];
  sourcePage?: CrawledPage;
}

export interface CrawledPage {
  page: PageContract;
  inspection: Inspection;
  screenId: string;
  steps: Step[];
}

export interface CrawlLimits {
  maxScreens: number;
  maxTime: number;
}

const createOpenStep = (url: string): Step => ({ verb: 'open', argument: url, options: {} });
const hasDialog = ({ inspection }: CrawledPage): boolean =>
  [...walkInspectedNodes(inspection.nodes)].some(([{ kind }]) => kind === 'dialog');

/** Crawls breadth-first in document order, so that the result is deterministic for an unchanged application. */
export class Crawler {
  readonly crawledPages: CrawledPage[] = [];
  /** Messages of application errors and of unreachable targets. */
  readonly errors = new Set<string>();
  readonly skippedActions = new Set<string>();
  /** The `CrawlLimits` key whose limit stopped the crawl, if any. */
  exceededLimit?: keyof CrawlLimits;
  /** True if a linked page failed to load, so that a screen's absence does not imply its removal. */
  isIncomplete = false;
  private readonly queue: CrawlTarget[] = [];
  private readonly enqueuedKeys = new Set<string>();

  private constructor(
    private readonly authoringBrowser: AuthoringBrowser,
    private readonly runner: Runner,
    readonly networkGuard: NetworkGuard,
  ) {}

  static async crawlApplication(
    authoringBrowser: AuthoringBrowser,
    { maxScreens: maxScreenCount, maxTime: maxDurationMs }: CrawlLimits,
  ): Promise<Crawler> {
    const runner = await authoringBrowser.createRunner('blockNetworkWrites', {
      serviceWorkers: 'block',
      acceptDownloads: false,
    });
    const crawler = new Crawler(authoringBrowser, runner, new NetworkGuard(runner.driver.page, authoringBrowser.url));
    const deadline = new Deadline(maxDurationMs);
    await crawler.crawlStartPage();
    for (const target of crawler.queue) {
      const screenIds = new Set(crawler.crawledPages.map(({ screenId }) => screenId));
      if (deadline.isExpired) crawler.exceededLimit = 'maxTime';
      else if (screenIds.size >= maxScreenCount && target.clickSteps.length === 0) crawler.exceededLimit = 'maxScreens';
      else await crawler.crawlTarget(target);
    }
    return crawler;
  }

  private async crawlStartPage(): Promise<void> {
    const { authoringBrowser, networkGuard } = this;
    await networkGuard.installInterceptors();
    const pageErrors = await openStartPage(authoringBrowser, this.runner).catch((error) => {
      if (!networkGuard.blockedNavigationUrl) throw error;
      const message = authoringBrowser.secrets.redactText(
        `${authoringBrowser.url.href} redirects to ${networkGuard.blockedNavigationUrl}, which explore blocks`,
      );
      throw new UsageError({
        message,
        hint: 'Pass the final URL of the redirect, or sign in with --session FLOW.',
      });
    });
    const clientError = [...pageErrors].find((pageError) => / responded with status 4\d\d$/.test(pageError));
    if (clientError) throw new EnvironmentError(authoringBrowser.secrets.redactText(clientError));
    for (const pageError of pageErrors) this.errors.add(pageError);
    const target = {
      url: authoringBrowser.url.href,
      clickSteps: [],
      steps: [createOpenStep(authoringBrowser.formatOpenArgument(authoringBrowser.url.href))],
    };
    this.enqueuedKeys.add(inferRoutePattern(target));
    this.addCrawledPage(await this.readCrawledPage(target), target);
  }

  private async crawlTarget(target: CrawlTarget): Promise<void> {
    const { runner, networkGuard, errors: pageErrors } = this;
    networkGuard.blockedNavigationUrl = undefined;
    try {
      // A navigation that changes only the URL fragment would leave the previous target's dialogs open.
      await runner.driver.page.goto('about:blank');
      let previousBlockedCount = 0;
      for (const step of [createOpenStep(target.url), ...target.clickSteps]) {
        previousBlockedCount = networkGuard.blockedRequests.length;
        await runStepUntilIdle(runner, step, getBuiltInTraits(step.verb).opensUrl ? pageErrors : new Set());
      }
      const clientError = runner.takeWarnings().find((warning) => / responded with status 4\d\d$/.test(warning));
      if (clientError) return void pageErrors.add(clientError);
      const crawledPage = await this.readCrawledPage(target);
      // The state after a click whose mutating request was blocked does not occur in normal use, so it is discarded.
      const isCausedByBlockedRequest =
        target.clickSteps.length > 0 &&
        networkGuard.blockedRequests.length > previousBlockedCount &&
        crawledPage.screenId === target.sourcePage?.screenId &&
        !hasDialog(crawledPage);
      if (!isCausedByBlockedRequest && new URL(crawledPage.page.screen.url).origin === this.authoringBrowser.url.origin)
        this.addCrawledPage(crawledPage, target);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      if (networkGuard.blockedNavigationUrl || /Download/.test(error.message)) return;
      this.isIncomplete ||= target.clickSteps.length === 0;
      pageErrors.add(
        `Failed to crawl ${target.steps.map(({ argument }) => JSON.stringify(argument)).join(' > ')}: ${error.message}`,
      );
    }
  }

  private async readCrawledPage({ steps }: CrawlTarget): Promise<CrawledPage> {
    const { driver } = this.runner;
    const page = await retryOnPageError(this.errors, () => driver.readPage());
    const inspection = await inspectPage(driver, INSPECTION_OPTIONS, this.errors);
    return { page, inspection, steps, screenId: page.screen.declaredId ?? inferRoutePattern(page.screen) };
  }

  private addCrawledPage(crawledPage: CrawledPage, target: CrawlTarget): void {
    this.crawledPages.push(crawledPage);
    for (const transition of findTransitions(crawledPage.inspection, this.authoringBrowser.project)) {
      if (transition.skipReason)
        this.skippedActions.add(`${transition.name || transition.url} (${transition.skipReason})`);
      else this.enqueueTransition(transition, crawledPage, target);
    }
  }

  private enqueueTransition(
    { key, url, query, isShared }: CrawlTransition,
    sourcePage: CrawledPage,
    target: CrawlTarget,
  ): void {
    const route = url && inferRoutePattern({ url });
    const keys = [`${isShared ? '' : sourcePage.screenId}\n${key}`, ...(route ? [route] : [])];
    const isNew = keys.every((candidateKey) => !this.enqueuedKeys.has(candidateKey));
    if (!isNew || (!url && target.clickSteps.length === MAX_CLICK_DEPTH)) return;
    for (const candidateKey of keys) this.enqueuedKeys.add(candidateKey);
    const clickSteps = query ? [createQueryStep('executeAction', query)] : [];
    const steps =
      url && !(route?.includes('/:') && query)
        ? [createOpenStep(this.authoringBrowser.formatOpenArgument(url))]
        : [...target.steps, ...clickSteps];
    this.queue.push({
      url: url ?? target.url,
      clickSteps: url ? [] : [...target.clickSteps, ...clickSteps],
      steps,
      sourcePage,
    });
  }
}
