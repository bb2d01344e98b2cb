import type { FileChooser, Page } from '@playwright/test';
import type { FileChooserMode } from '../injected/protocol.ts';
import { Deadline } from './deadline.ts';
import { isFirefoxPage } from './firefox.ts';
import type { PageDriver } from './page-driver.ts';

/** The timeout of one `waitForChooser` call. The page repeats the call while a chooser may still open. */
const CHOOSER_TIMEOUT_MS = 300;

type OpenChooser = Pick<FileChooser, 'isMultiple' | 'setFiles'>;

const activeInterceptors = new WeakMap<Page, FileChooserInterceptor>();

/** Intercepts the file choosers of the page of `driver` until it is disposed. */
export class FileChooserInterceptor implements Disposable {
  private pendingChooser = Promise.withResolvers<OpenChooser>();
  private readonly page: Page;
  private readonly handleChooser = (chooser: FileChooser): void => {
    this.pendingChooser.resolve(chooser);
    // The promise rejects when the input's document unloads.
    if (isFirefoxPage(this.page)) this.driver.runUnreported(() => this.reportLaterClicks(chooser)).catch(() => {});
  };

  constructor(private readonly driver: PageDriver) {
    this.page = driver.page;
    this.page.on('filechooser', this.handleChooser);
    activeInterceptors.set(this.page, this);
  }

  /** Resolves to undefined if no chooser opens within `CHOOSER_TIMEOUT_MS`. */
  async waitForChooser(): Promise<FileChooserMode | undefined> {
    const chooser = await new Deadline(CHOOSER_TIMEOUT_MS).racePromise(this.pendingChooser.promise);
    return chooser && (chooser.isMultiple() ? 'multiple' : 'single');
  }

  /** Selects `paths` in the chooser that `waitForChooser` reported. */
  async selectFiles(paths: string[]): Promise<void> {
    const chooser = await this.pendingChooser.promise;
    await chooser.setFiles(paths);
  }

  /** Called before each pointer input, so that files never go to the chooser of an earlier click. */
  discardChooser(): void {
    this.pendingChooser = Promise.withResolvers();
  }

  [Symbol.dispose](): void {
    this.page.off('filechooser', this.handleChooser);
    activeInterceptors.delete(this.page);
  }

  /**
   * Over WebDriver BiDi, Firefox never closes a chooser, so its input opens no other one. Each later click on the input
   * that is not canceled reopens `chooser` for the interceptor that is active at that time.
   */
  private async reportLaterClicks(chooser: FileChooser): Promise<never> {
    const input = chooser.element();
    for (;;) {
      await using click = await input.evaluateHandle(
        (element) => new Promise<Event>((resolve) => element.addEventListener('click', resolve, { once: true })),
      );
      const pendingChooser = activeInterceptors.get(this.page)?.pendingChooser;
      const { isCanceled, isMultiple } = await input.evaluate(
        (element: HTMLInputElement, event) => ({ isCanceled: event.defaultPrevented, isMultiple: element.multiple }),
        click,
      );
      if (!isCanceled)
        pendingChooser?.resolve({ isMultiple: () => isMultiple, setFiles: chooser.setFiles.bind(chooser) });
    }
  }
}
