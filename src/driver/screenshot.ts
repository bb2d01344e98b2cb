import type { Frame, Locator } from '@playwright/test';
import { MASK_ATTRIBUTE } from '../injected/protocol.ts';
import { buildFlagSelector } from '../injected/read/annotations.ts';
import type { RenderedText } from '../injected/tasks/screenshot-mask.ts';
import type { Secrets } from '../shared/secrets.ts';
import { Deadline } from './deadline.ts';
import { listLoadedFrames } from './loaded-frames.ts';
import type { PageDriver } from './page-driver.ts';

export const MASK_COLOR = '#888';

/**
 * Captures the viewport as a PNG. Masks the elements that display a secret, are annotated as sensitive, or match
 * `maskedSelectors`.
 */
export function takeScreenshot(driver: PageDriver, timeoutMs: number, maskedSelectors: string[] = []): Promise<Buffer> {
  return captureWithMasks(driver, timeoutMs, maskedSelectors, (mask) =>
    driver.page.screenshot({ timeout: timeoutMs, scale: 'css', mask, maskColor: MASK_COLOR }),
  );
}

/**
 * Calls `captureScreenshot` with the masks that `takeScreenshot` describes. If the page rendered a secret meanwhile,
 * calls it again with more masks, and the first result must be discarded.
 */
export async function captureWithMasks<Result>(
  driver: PageDriver,
  timeoutMs: number,
  maskedSelectors: string[],
  captureScreenshot: (masks: Locator[]) => Promise<Result>,
): Promise<Result> {
  const { secrets } = driver;
  const deadline = new Deadline(timeoutMs);
  const hiddenSelector = [buildFlagSelector('sensitive'), ...maskedSelectors].join();
  const markedFrames = new Set<Frame>();

  /** Resolves to undefined if `frame` cannot be read. */
  const findUnmaskedTexts = async (frame: Frame): Promise<number[] | undefined> => {
    const textListing = await driver.runFrameTask(
      frame,
      'listTexts',
      { hiddenSelector, hasSecrets: !secrets.isEmpty },
      deadline,
    );
    return 'result' in textListing ? findUnmaskedIndexes(textListing.result as RenderedText[], secrets) : undefined;
  };
  const markFrame = async (frame: Frame): Promise<Locator[]> => {
    const indexes = await findUnmaskedTexts(frame);
    if (!indexes) return [frame.locator(':root')];
    // Return no mask if `indexes` is empty, because a mask doubles the capture time even if it matches no element.
    if (indexes.length === 0) return [];
    markedFrames.add(frame);
    await driver.runFrameTask(frame, 'setMaskAttributes', indexes, deadline);
    return [frame.locator(`[${MASK_ATTRIBUTE}],${hiddenSelector}`)];
  };
  const maskChangedFrame = async (frame: Frame): Promise<Locator[]> =>
    (await findUnmaskedTexts(frame))?.length ? [frame.locator(':root')] : [];
  const collectMasks = async (getMasks: (frame: Frame) => Promise<Locator[]>): Promise<Locator[]> => {
    const frames = listLoadedFrames(driver.page);
    const masks = await deadline.racePromise(Promise.all(frames.map(getMasks)));
    if (!masks) throw new Error(`Collecting the screenshot masks timed out after ${timeoutMs} ms`);
    return masks.flat();
  };

  try {
    const masks = await collectMasks(markFrame);
    const result = await captureScreenshot(masks);
    if (secrets.isEmpty) return result;
    // A frame that rendered a secret during the capture is masked entirely.
    deadline.restartTimer();
    const lateMasks = await collectMasks(maskChangedFrame);
    return lateMasks.length > 0 ? await captureScreenshot([...masks, ...lateMasks]) : result;
  } finally {
    await Promise.allSettled(
      [...markedFrames].map((frame) => driver.runFrameTask(frame, 'clearMaskAttributes', null, deadline)),
    );
  }
}

/** The indexes of the unmasked texts that are hidden, or that overlap a secret in the concatenation of all texts. */
function findUnmaskedIndexes(texts: RenderedText[], secrets: Secrets): number[] {
  const concatenatedText = texts.map(({ text }) => text).join('');
  const secretFlags = new Uint8Array(concatenatedText.length);
  for (const [startOffset, endOffset] of secrets.findRanges(concatenatedText))
    secretFlags.fill(1, startOffset, endOffset);
  let endOffset = 0;
  return texts.flatMap(({ text, isMasked }, index) => {
    const startOffset = endOffset;
    endOffset += text?.length ?? 0;
    const isSensitive = text === null || secretFlags.subarray(startOffset, endOffset).includes(1);
    return isSensitive && !isMasked ? index : [];
  });
}
