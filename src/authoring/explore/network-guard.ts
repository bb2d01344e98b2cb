import type { Page, Request } from '@playwright/test';
import { createStableRoute } from '../../scenario/propose-signals.ts';
import { isMutatingRequest } from '../../shared/request-classification.ts';
import { isDestructiveUrl } from './destructive-actions.ts';

/** Blocks mutating requests, destructive URLs, cross-origin navigations and new tabs. */
export class NetworkGuard {
  /** The blocked requests, formatted as `POST /path`. */
  readonly blockedRequests: string[] = [];
  /** The URL of the last blocked main-frame navigation. */
  blockedNavigationUrl?: string;

  constructor(
    private readonly page: Page,
    private readonly startUrl: URL,
  ) {}

  async installInterceptors(): Promise<void> {
    const context = this.page.context();
    await context.route('**/*', (route) =>
      this.isRequestAllowed(route.request()) ? route.fallback() : route.abort('aborted'),
    );
    context.on('page', (newPage) => newPage.close().catch(() => {}));
    // Playwright's route handlers are not called for redirect targets, so those are intercepted through CDP.
    const cdpSession = await context.newCDPSession(this.page);
    const { frameTree } = await cdpSession.send('Page.getFrameTree');
    cdpSession.on('Fetch.requestPaused', ({ requestId, frameId, request: { url }, resourceType }) => {
      const isMainFrameNavigation = resourceType === 'Document' && frameId === frameTree.frame.id;
      const shouldBlock =
        this.isBlockedUrl(url) || (isMainFrameNavigation && new URL(url).origin !== this.startUrl.origin);
      if (shouldBlock && isMainFrameNavigation) this.blockedNavigationUrl = url;
      const commandPromise = shouldBlock
        ? cdpSession.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : cdpSession.send('Fetch.continueRequest', { requestId });
      commandPromise.catch(() => {});
    });
    const patterns = (['Document', 'XHR', 'Fetch'] as const).map((resourceType) => ({ resourceType }));
    await cdpSession.send('Fetch.enable', { patterns });
  }

  private isBlockedUrl(url: string): boolean {
    return url !== this.startUrl.href && isDestructiveUrl(url);
  }

  private isRequestAllowed(request: Request): boolean {
    const [method, url] = [request.method(), request.url()];
    const isAsset = ['script', 'stylesheet', 'font'].includes(request.resourceType());
    if (
      isMutatingRequest({ method }) ||
      (!isAsset && this.isBlockedUrl(url) && !/\.(png|svg|gif|jpe?g|webp)(\?|$)/.test(url))
    ) {
      this.blockedRequests.push(`${method} ${createStableRoute(url)}`);
      return false;
    }
    try {
      return request.frame().page() === this.page;
    } catch {
      // `request.frame()` throws for the first request of a new tab, which precedes its frame.
      return false;
    }
  }
}
