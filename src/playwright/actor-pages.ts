import type { Browser, BrowserContext, BrowserContextOptions, Page } from '@playwright/test';
import type { ActorProvider } from '../runner/actors.ts';
import type { Settings } from '../shared/settings.ts';

/** Opens a browser context for each actor on first use, and closes them all when it is disposed. */
export class ActorPages implements ActorProvider {
  readonly names: string[];
  private readonly pendingContexts: Promise<BrowserContext>[] = [];

  /** In a test, Playwright adds the test's options to those in `optionsByName`. */
  constructor(
    private readonly browser: Browser | null,
    private readonly optionsByName: Map<string, BrowserContextOptions>,
    private readonly baseURL: string | undefined,
  ) {
    this.names = [...optionsByName.keys()];
  }

  /** Creates the pages of `settings.actors`, in the browser of `page`. */
  static createFromSettings({ actors }: Settings, page: Page, baseURL?: string): ActorPages {
    const optionsByName = new Map(Object.entries(actors).map(([name, { use }]) => [name, use ?? {}]));
    return new ActorPages(page.context().browser(), optionsByName, baseURL);
  }

  /** Returns `defaultPage` for the first actor, unless that actor has options, which require a new context. */
  async openInitialPage(defaultPage: Page): Promise<{ page: Page; baseURL?: string }> {
    const [name = '', options = {}] = this.optionsByName.entries().next().value ?? [];
    return Object.keys(options).length > 0 ? this.openPage(name) : { page: defaultPage, baseURL: this.baseURL };
  }

  async openPage(name: string): Promise<{ page: Page; baseURL?: string }> {
    if (!this.browser)
      throw new Error(`Cannot create a browser context for the actor ${name}: the page has no browser`);
    const options = { baseURL: this.baseURL, ...this.optionsByName.get(name) };
    const pendingContext = this.browser.newContext(options);
    this.pendingContexts.push(pendingContext);
    return { page: await (await pendingContext).newPage(), baseURL: options.baseURL };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled(this.pendingContexts.splice(0).map(async (context) => (await context).close()));
  }
}
