// The preparation that the screenshot comparison and the accessibility audit share.
import type { ElementHandle, Frame } from '@playwright/test';
import { createScopeQuery, type ScopeOptions } from '../model/target-query.ts';
import { Deadline } from './deadline.ts';
import { listLoadedFrames } from './loaded-frames.ts';
import type { PageDriver } from './page-driver.ts';
import { requireIdlePage } from './page-waits.ts';

export interface ScopeElement {
  frame: Frame;
  element: ElementHandle<Element>;
}

/** Waits until the page is idle and its transitions have ended. Resolves to the element of the scope, if there is one. */
export async function waitForStableScope(
  driver: PageDriver,
  subject: string,
  scopeOptions: ScopeOptions,
  timeoutMs: number,
): Promise<ScopeElement | undefined> {
  // Results that were prefetched now would be outdated when the check ends.
  driver.setPrefetchSource();
  // The scope may appear later than the work that an idle page has finished.
  if (scopeOptions.in) await locateScopeElement(driver, scopeOptions, timeoutMs);
  await requireIdlePage(driver, subject, timeoutMs);
  await driver.runQuery('waitForAnimations', null, timeoutMs);
  return scopeOptions.in && locateScopeElement(driver, scopeOptions, timeoutMs);
}

async function locateScopeElement(
  driver: PageDriver,
  scopeOptions: ScopeOptions,
  timeoutMs: number,
): Promise<ScopeElement> {
  const deadline = new Deadline(timeoutMs);
  // Repeated only if the scope's document is replaced between the two tasks.
  for (;;) {
    await driver.runQuery('locateScope', { query: createScopeQuery(scopeOptions) }, deadline);
    for (const frame of listLoadedFrames(driver.page)) {
      const outcome = await driver.runFrameTask(frame, 'takeLocatedScope', null, deadline);
      const ref = 'result' in outcome ? outcome.result : undefined;
      const element = typeof ref === 'number' && (await driver.getElementHandle(frame, ref));
      if (element) return replaceFrameRoot({ frame, element });
    }
  }
}

/** A scope that names a frame is the frame's element, because a user sees its viewport as a part of the page. */
async function replaceFrameRoot({ frame, element }: ScopeElement): Promise<ScopeElement> {
  const parentFrame = frame.parentFrame();
  return parentFrame && (await element.evaluate((node) => node === document.documentElement))
    ? { frame: parentFrame, element: (await frame.frameElement()) as ElementHandle<Element> }
    : { frame, element };
}
