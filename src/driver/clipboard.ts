// All contexts of a browser share one clipboard.
import type { Browser, Page } from '@playwright/test';
import { isDocumentDestroyedError } from './browser-errors.ts';
import { getCdpSession } from './cdp-session.ts';

const writablePages = new WeakSet<Page>();
const browsersWithEmptyClipboard = new WeakSet<Browser>();

/**
 * Headless Chromium denies the write that other browsers allow after a click. `grantPermissions` is not used, because it
 * denies every permission that it does not list.
 */
export async function allowClipboardWrite(page: Page): Promise<void> {
  if (writablePages.has(page)) return;
  writablePages.add(page);
  // The protocol is missing in other browsers.
  await grantWritePermission(page).catch(() => {});
}

async function grantWritePermission(page: Page): Promise<void> {
  const cdpSession = await getCdpSession(page);
  const { targetInfo } = await cdpSession.send('Target.getTargetInfo');
  await cdpSession.send('Browser.setPermission', {
    permission: { name: 'clipboard-write' },
    setting: 'granted',
    browserContextId: targetInfo.browserContextId,
  });
}

export function recordClipboardWrite(page: Page): void {
  const browser = page.context().browser();
  if (browser) browsersWithEmptyClipboard.delete(browser);
}

/** Empties the clipboard, unless no page has written to it since the last call. */
export async function clearClipboard(page: Page): Promise<void> {
  const browser = page.context().browser();
  if (!browser || page.isClosed() || browsersWithEmptyClipboard.has(browser)) return;
  // A hook of the test may have left the page in a navigation.
  await page.evaluate(copyEmptyText).then(
    () => browsersWithEmptyClipboard.add(browser),
    (error: Error) => (isDocumentDestroyedError(error) ? clearClipboard(page) : Promise.reject(error)),
  );
}

/** Reads the clipboard of `browser` by pasting into a context of its own, so that the app needs no permission. */
export class ClipboardReader {
  private readerPage?: Page;

  constructor(private readonly browser: Browser) {}

  async readText(): Promise<string> {
    // A headed browser shares the system's clipboard, to which another worker may have written.
    if (browsersWithEmptyClipboard.has(this.browser)) return '';
    this.readerPage ??= await this.browser.newPage({ javaScriptEnabled: true, storageState: undefined });
    const textarea = await this.readerPage.evaluateHandle(() => {
      const element = document.createElement('textarea');
      document.body.replaceChildren(element);
      element.focus();
      return element;
    });
    await this.readerPage.keyboard.press('ControlOrMeta+V');
    return textarea.inputValue();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.readerPage?.close();
  }
}

/** Runs in the page. Unlike `navigator.clipboard`, `execCommand` needs no permission and no secure context. */
function copyEmptyText(): void {
  const handleCopy = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', '');
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('copy', handleCopy, true);
  document.execCommand('copy');
  removeEventListener('copy', handleCopy, true);
}
