import type { Frame, Page } from '@playwright/test';

/** A lazy-loaded frame has no URL and no document until it loads. */
export function listLoadedFrames(page: Page): Frame[] {
  return page.frames().filter((frame) => frame.url() !== '');
}
