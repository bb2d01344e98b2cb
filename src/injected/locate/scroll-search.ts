// Scrolls along one axis of a list, so that a search can see each of its rows or columns.
import { getCachedStyle, invalidateLayoutCache } from '../dom/visibility.ts';
import { getTimestampMs, waitForDelay, waitForNextFrame } from '../natives.ts';
import { resetRecurrences } from '../pending-work/async-context.ts';
import {
  advanceClock,
  canFastForward,
  getNextEventDelayMs,
  hasPendingBrowserWork,
} from '../pending-work/fast-forward.ts';
import { flushRendering, getBusyReasonSync } from '../pending-work/idle.ts';
import { getPendingWork, type PendingWork } from '../pending-work/registry.ts';
import type { ScrollAxis } from './scroll-axis.ts';
import { measureRenderedRange, type RenderedRange } from './scroll-layout.ts';
import type { SearchTimer } from './search-timer.ts';
import { compareWithSortedColumn } from './sorted-columns.ts';

/** Consecutive positions overlap, so that no row is skipped when row heights are measured late. */
const ROW_STEP_RATIO = 0.9;
/** Pinned columns may cover much of the viewport. */
const COLUMN_STEP_RATIO = 0.5;
/** Beyond any scroll offset. The browser clamps it to the start, which is negative in a reversed list. */
const START_OFFSET = -1e9;
const END_OFFSET = 1e9;
/** A list of up to this many viewports is searched in order. */
const MAX_SHORT_LIST_VIEWPORTS = 10;

export interface ScrollSearch {
  /** Called at each position once its rows are rendered. Resolves to a result to end the search. */
  visitPosition(): Promise<ScrollSearchResult | undefined>;
  /** Waits for the page's pending work. Resolves to false if the page did not become idle. */
  waitForIdle(): Promise<boolean>;
  timer: SearchTimer;
}

/** What a position waits for: its rows, also pending work, or also the long timers that scrolling has started. */
type ScrollWait = 'rendering' | 'idle' | 'loading';

/** `found`: `visitPosition` ended the search. `exhausted`: it saw every row. `incomplete`: neither. */
export type ScrollSearchResult = 'found' | 'exhausted' | 'incomplete';

/**
 * Runs `search` from the start of `axis` to its end, and leaves it where the search ended. The search also stops at the
 * end of `growingList`, where a sentinel may load more rows.
 */
export async function searchByScrolling(
  axis: ScrollAxis,
  search: ScrollSearch,
  growingList?: Element,
): Promise<ScrollSearchResult> {
  const minStep = axis.viewportSize * (axis.isVertical ? ROW_STEP_RATIO : COLUMN_STEP_RATIO);
  let previous: { offset: number; range: RenderedRange } | undefined;
  let canUseLeadingRows = true;
  let minDistanceToEnd = Infinity;
  let isAtListEnd = false;
  for (let offset = START_OFFSET; ;) {
    const startMs = getTimestampMs();
    const previousSize = axis.scrollSize;
    // Rows that are loading at either end may show no other sign of it than pending work.
    const isBoundary = !previous || isAtListEnd || axis.isAtEnd();
    const rowWait = isBoundary ? 'loading' : growingList ? 'idle' : 'rendering';
    const wait = axis.isVertical ? rowWait : 'rendering';
    const range = search.timer.hasTimedOut() ? undefined : await scrollAndRender(axis, offset, search, wait);
    if (!range || !axis.element.isConnected) return 'incomplete';
    const hasGrown = axis.scrollSize > previousSize;
    // A chat loads earlier rows at its start. If it stays there, it loads more only after it was scrolled away.
    const isNearStart = axis.getDistanceFromStart() < minStep / 2;
    if (!previous && axis.isVertical && (hasGrown || !isNearStart)) {
      const result = await search.visitPosition();
      if (result) return result;
      if (isNearStart) await scrollAndRender(axis, axis.offset + minStep, search, 'idle');
      continue;
    }
    // The end of an endless list recedes, so the time spent on it counts towards the timeout.
    if (axis.isVertical && axis.getDistanceToEnd() < minDistanceToEnd) {
      minDistanceToEnd = axis.getDistanceToEnd();
      await search.timer.excludeDuration(getTimestampMs() - startMs);
    }
    const step = previous ? axis.offset - previous.offset : Infinity;
    if (previous && !growingList && step > minStep + 1 && !isContinuation(previous.range, range, step)) {
      offset = previous.offset + Math.max(minStep, step / 2);
      canUseLeadingRows = false;
      continue;
    }
    // A position after a gap is not visited: its rows move when those before them are measured, and would count twice.
    const result = await search.visitPosition();
    if (result) return result;
    // The search ends only after a position that did not advance, because the last rows may have extended the list.
    if (Math.abs(step) < 1 && !hasGrown) return axis.isAtEnd() ? 'exhausted' : 'incomplete';
    if (!axis.isVertical && axis.isAtEnd()) return 'exhausted';
    previous = { offset: axis.offset, range };
    // `overflow: hidden` may make the rows outside the viewport invisible to a search.
    const canUseOverscan = axis.isVertical && getCachedStyle(axis.element).overflowY !== 'hidden';
    const nextStep = canUseOverscan ? Math.max(minStep, getOverscanStep(range, canUseLeadingRows)) : minStep;
    const stepToListEnd = growingList ? axis.getInterval(growingList).end - axis.getViewport().end + minStep / 2 : 0;
    // A growing list renders all rows that it has loaded, so only its end matters.
    isAtListEnd = stepToListEnd > 1;
    offset = axis.offset + (isAtListEnd ? stepToListEnd : nextStep);
  }
}

/**
 * Visits the likely positions of `text` in a long list, as a user does with the scrollbar: a binary search if a column
 * is sorted, then the end. Resolves to undefined if `search` did not end there.
 */
export async function searchLikelyPositions(
  axis: ScrollAxis,
  search: ScrollSearch,
  text: string | undefined,
): Promise<ScrollSearchResult | undefined> {
  if (axis.scrollSize <= MAX_SHORT_LIST_VIEWPORTS * axis.viewportSize) return undefined;
  const visitOffset = async (offset: number): Promise<ScrollSearchResult | undefined> =>
    !search.timer.hasTimedOut() && (await scrollAndRender(axis, offset, search))
      ? search.visitPosition()
      : 'incomplete';
  let lowOffset = axis.offset - axis.getDistanceFromStart();
  let highOffset = lowOffset + axis.scrollSize;
  for (let offset = axis.offset; text !== undefined && highOffset - lowOffset > axis.viewportSize / 2;) {
    const direction = compareWithSortedColumn(axis.element, text);
    if (direction === 0) break;
    if (direction > 0) lowOffset = offset;
    else highOffset = offset;
    offset = (lowOffset + highOffset) / 2;
    const result = await visitOffset(offset);
    if (result) return result;
  }
  return visitOffset(END_OFFSET);
}

/** Scrolls to `offset`, and waits until the content there is rendered. Resolves to undefined if that is not confirmed. */
export async function scrollAndRender(
  axis: ScrollAxis,
  offset: number,
  { waitForIdle, timer }: Pick<ScrollSearch, 'waitForIdle' | 'timer'>,
  wait: ScrollWait = 'rendering',
): Promise<RenderedRange | undefined> {
  const [previousText, previousSize] = [axis.element.textContent, axis.scrollSize];
  resetRecurrences();
  axis.scrollTo(offset);
  // One frame runs the app's frame callbacks. Intersection observers are notified after it.
  for (let frameCount = 0; frameCount <= 2; frameCount++) {
    if (frameCount > 0) await waitForNextFrame();
    await flushRendering();
    if (wait !== 'rendering' || axis.element.textContent === previousText || hasPendingFrame()) continue;
    const range = measureRenderedRange(axis);
    if (!range.hasGapInViewport && !range.hasPlaceholders && !getBusyReasonSync(true)) return range;
  }
  let isIdle = await waitForIdle();
  // Timers that these start in turn are excluded, because they may be an endless loop.
  const scrollTimers = new Set(wait === 'loading' ? getScrollTimers() : []);
  if (scrollTimers.size > 0) isIdle = (await waitForScrollTimers(scrollTimers, timer)) && (await waitForIdle());
  // In a condition and after the timeout, `waitForIdle` ignores timers, one of which may be about to load rows.
  while (getPendingWork().length > 0) {
    if (timer.hasTimedOut()) return undefined;
    await waitForNextFrame();
  }
  // An intersection observer fires again only if a frame has shown that new rows displaced its sentinel.
  if (axis.scrollSize !== previousSize) {
    await waitForNextFrame();
    await flushRendering();
  }
  invalidateLayoutCache();
  const range = measureRenderedRange(axis);
  return isIdle && !(range.hasGapInViewport && getBusyReasonSync()) ? range : undefined;
}

/** Returns the pending timers, up to the step timeout, that the app has started in reaction to scrolling. */
function getScrollTimers(): PendingWork[] {
  return getPendingWork('unload').filter(({ kind, context }) => kind === 'timer' && context.isScrollWork);
}

/** Resolves to false if `searchTimer` times out before all of `scrollTimers` have run or were cleared. */
async function waitForScrollTimers(scrollTimers: Set<PendingWork>, searchTimer: SearchTimer): Promise<boolean> {
  while (getScrollTimers().some((work) => scrollTimers.has(work))) {
    if (searchTimer.hasTimedOut()) return false;
    const canSkip = canFastForward() && !hasPendingBrowserWork();
    if (canSkip) advanceClock(Math.max(1, getNextEventDelayMs()));
    await (canSkip ? waitForDelay(0) : waitForNextFrame());
  }
  return true;
}

/** A grid may create its rows at once, and fill their cells over several frames. */
function hasPendingFrame(): boolean {
  return getPendingWork().some(({ kind }) => kind === 'animation-frame');
}

/** Returns the distance after which the last rendered row is expected to be one of the first. */
function getOverscanStep({ blocks }: RenderedRange, canUseLeadingRows: boolean): number {
  const [firstBlock, lastBlock] = [blocks[0], blocks.at(-1)];
  if (!firstBlock || !lastBlock) return 0;
  const leadingSize = canUseLeadingRows ? Math.max(0, -firstBlock.end - (lastBlock.end - lastBlock.start)) : 0;
  return lastBlock.start + leadingSize;
}

/** True if `range` still has the last row of `previousRange`, so that a scroll by `step` skipped no row. */
function isContinuation(previousRange: RenderedRange, range: RenderedRange, step: number): boolean {
  const lastBlock = previousRange.blocks.at(-1);
  return (
    lastBlock !== undefined &&
    (range.blocks[0]?.start ?? Infinity) + step <= lastBlock.end + 1 &&
    range.blocks.some(({ text }) => text === lastBlock.text)
  );
}
