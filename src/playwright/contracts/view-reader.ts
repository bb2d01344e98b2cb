import { computeViewHash } from '../../contracts/contracts.ts';
import { SnapshotNormalizer } from '../../contracts/normalize/snapshot-normalizer.ts';
import type { ObservedCheckpoint } from '../../contracts/observation.ts';
import type { SnapshotNode } from '../../contracts/snapshot-node.ts';
import type { Runner } from '../../runner/runner.ts';

export interface CapturedView extends Pick<ObservedCheckpoint, 'modal' | 'restless' | 'notFound'> {
  view: SnapshotNode;
  name: string;
}

/**
 * Idle timeout for a URL that has already timed out, so that a page that never becomes idle consumes `stepTimeout` only
 * once.
 */
const BUSY_PAGE_TIMEOUT_MS = 1000;
const UNREDACTED_KEYS = ['kind', 'type', 'role'];

const getDocumentStatus = (): number | undefined =>
  (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.responseStatus;

/** Reads the pages of one test as normalized views. */
export class ViewReader {
  private readonly normalizer: SnapshotNormalizer;
  private busyPageUrl?: string;

  constructor(private readonly runner: Runner) {
    this.normalizer = new SnapshotNormalizer(runner.driver.settings.masks);
  }

  /**
   * Waits until the page is idle and returns its view. Skips the wait if the view's name is already `expectedViewName`.
   * Undefined if no page is loaded.
   */
  async readView(expectedViewName?: string): Promise<CapturedView | undefined> {
    const { driver } = this.runner;
    const immediateView = expectedViewName === undefined ? undefined : await this.readCurrentView();
    if (immediateView && immediateView.name === expectedViewName) return immediateView;
    if (!this.hasPage()) return undefined;
    const { stepTimeout } = driver.settings;
    const isKnownBusy = this.busyPageUrl === driver.page.url();
    const isIdle = await driver.waitForPageIdle(
      isKnownBusy ? Math.min(BUSY_PAGE_TIMEOUT_MS, stepTimeout) : stepTimeout,
    );
    this.busyPageUrl = isIdle ? undefined : driver.page.url();
    const capturedView = await this.readCurrentView();
    const statusCode = await driver.page.evaluate(getDocumentStatus).catch(() => undefined);
    return (
      capturedView && {
        ...capturedView,
        restless: !isIdle || undefined,
        notFound: statusCode === 404 || statusCode === 410 || undefined,
      }
    );
  }

  private hasPage(): boolean {
    const { page } = this.runner.driver;
    return !page.isClosed() && /^(https?|file):/.test(page.url());
  }

  private async readCurrentView(): Promise<CapturedView | undefined> {
    if (!this.hasPage()) return undefined;
    const { secrets, typedValues } = this.runner.driver;
    const pageContract = await this.runner.driver.readPage();
    const { protocol, host, pathname, hash } = new URL(pageContract.screen.url);
    const redactedContract = secrets.redactData(pageContract, UNREDACTED_KEYS);
    // A secret may equal the host name. Only the path and hash are redacted, so that the URL remains valid.
    redactedContract.screen.url = `${protocol}//${host}${secrets.redactText(pathname + hash)}`;
    const view = this.normalizer.normalizePage(redactedContract, typedValues);
    return { view, name: computeViewHash(view), modal: pageContract.modal || undefined };
  }
}
