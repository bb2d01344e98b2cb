import { createScopeQuery, type TargetQuery } from '../../model/target-query.ts';
import { isSameName } from '../../shared/text.ts';
import { describeElement } from '../dom/describe.ts';
import { getVisibleText } from '../dom/text.ts';
import { countElements, queryAll, queryAllIncludingRoot } from '../dom/tree.ts';
import { getCachedStyle, isVisible } from '../dom/visibility.ts';
import { createNotActionableResult } from '../input/hit-test.ts';
import { findContainerAxes, findPageAxes, isWindowLocked } from '../input/scroll-containers.ts';
import { describeQuery } from '../locate/diagnostics.ts';
import { createTargetTask, FrameRedirect, locateElement } from '../locate/locate.ts';
import type { ScrollAxis } from '../locate/scroll-axis.ts';
import { hasUnrenderedRange } from '../locate/scroll-layout.ts';
import { waitForDelay, waitForNextFrame } from '../natives.ts';
import { setTypingState } from '../pending-work/async-context.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { FRAME_SELECTOR, getContainerKind, HEADING_SELECTOR } from '../read/containers.ts';
import { getHitTarget, isField } from '../read/fields.ts';
import { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';

type ScrollEdge = 'start' | 'end';

/** Beyond any scroll offset, so that the browser clamps it to an edge. */
const EDGE_OFFSET = 1e9;
const MAX_CORRECTION_COUNT = 10;
/** A document that the browser does not render notifies no intersection observer. */
const OBSERVER_TIMEOUT_MS = 1000;

export const scrollIntoViewTask = createTargetTask(async (task, { query }: { query: TargetQuery }): Promise<void> => {
  await task.retryUntil(async () => {
    const target = await locateElement(task, query);
    if (target instanceof RetryResult) return target;
    const element = findElementWithBox(
      isField(target) ? getHitTarget(target) : (findNamingHeading(target, query) ?? target),
    );
    beginScroll(task);
    // The center of the viewport is clear of sticky headers and footers.
    const block = element.getBoundingClientRect().height < innerHeight ? 'center' : 'start';
    element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    const { top, right, bottom, left } = element.getBoundingClientRect();
    const isInViewport = bottom >= 0 && right >= 0 && top <= innerHeight && left <= innerWidth;
    return isInViewport || createNotActionableResult(describeQuery(query), 'cannot be scrolled into view', target);
  });
  await waitForScrollObservers();
});

/** Scrolls the target of `query`, or the page if there is no query, to `edge`. */
export const scrollToEdgeTask = createTargetTask(
  async (task, { query, edge }: { query?: TargetQuery; edge: ScrollEdge }): Promise<void> => {
    await task.retryUntil(async () => {
      const target = query ? await locateElement(task, query) : document.documentElement;
      if (target instanceof RetryResult) return target;
      if (target.matches(FRAME_SELECTOR)) throw new FrameRedirect(target, createScopeQuery({}));
      return query && !target.matches('html,body')
        ? scrollContainer(task, target, describeQuery(query), edge)
        : scrollPage(task, edge);
    });
  },
);

async function scrollPage(task: Task, edge: ScrollEdge): Promise<true | RetryResult> {
  const axes = findPageAxes();
  if (axes.length === 0 && isWindowLocked())
    return new RetryResult(() => ({
      kind: 'not-actionable',
      message: 'The page cannot be scrolled, because it has `overflow: hidden`',
      hint: 'Close any open dialog first, or name the container to scroll.',
    }));
  beginScroll(task);
  // A browser does not render a frame outside the viewport, which then receives no `scroll` event.
  if (window !== top)
    document.documentElement.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  for (const axis of axes) await scrollAxisToEdge(axis, edge);
  return true;
}

async function scrollContainer(
  task: Task,
  target: Element,
  targetDescription: string,
  edge: ScrollEdge,
): Promise<true | RetryResult> {
  const axes = findContainerAxes(target);
  const [axis] = axes;
  if (axes.length > 1)
    return new RetryResult(() => ({
      kind: 'ambiguous-target',
      message: `The ${targetDescription} has ${axes.length} scroll containers of similar size`,
      offered: axes.map(({ element }) => describeElement(element)),
      hint: 'Name one of them, or select it with { css: … }.',
    }));
  if (!axis && !isContainer(target))
    return createNotActionableResult(targetDescription, 'is not a container, so `to` does not apply to it', target);
  beginScroll(task);
  // A container without overflow moves with its ancestors, which then scroll to its edge.
  const block = axis ? 'nearest' : edge;
  findElementWithBox(axis?.element ?? target).scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
  await (axis ? scrollAxisToEdge(axis, edge) : waitForScrollObservers());
  return true;
}

function isContainer(element: Element): boolean {
  if (/auto|scroll/.test(getCachedStyle(element).overflowY) || element.matches('textarea') || getContainerKind(element))
    return true;
  return element.childElementCount > 0 && !element.matches(ACTION_SELECTOR) && !isField(element);
}

/** A container has the name of its first heading, which can be far from its start. */
function findNamingHeading(container: Element, { target }: TargetQuery): Element | undefined {
  const heading = queryAll(HEADING_SELECTOR, container).find(isVisible);
  return heading && typeof target === 'string' && isSameName(getVisibleText(heading, 'button'), target)
    ? heading
    : undefined;
}

/** An element with `display: contents` has no box to scroll to. */
function findElementWithBox(element: Element): Element {
  if (element.getClientRects().length > 0) return element;
  return queryAllIncludingRoot('*', element).find((candidate) => candidate.getClientRects().length > 0) ?? element;
}

function beginScroll(task: Task): void {
  task.beginAction();
  // Apps debounce scrolling as they do typing, so the next action waits for those timers too.
  setTypingState(true);
}

/** Repeats the scroll while measured rows move the edge, but not for rows that an infinite list has appended. */
async function scrollAxisToEdge(axis: ScrollAxis, edge: ScrollEdge): Promise<void> {
  const isRightToLeft = !axis.isVertical && getComputedStyle(axis.element).direction === 'rtl';
  const offset = (edge === 'end') === isRightToLeft ? -EDGE_OFFSET : EDGE_OFFSET;
  for (let correctionCount = 0; correctionCount <= MAX_CORRECTION_COUNT; correctionCount++) {
    const [previousSize, previousElementCount] = [axis.scrollSize, countElements()];
    // `axis.scrollTo` would dispatch a second `scroll` event.
    axis.element.scrollTo({ [axis.isVertical ? 'top' : 'left']: offset, behavior: 'instant' });
    await waitForScrollObservers();
    if (axis.scrollSize === previousSize || getPendingWork().some(({ kind }) => kind === 'request')) return;
    if (countElements() > previousElementCount && !hasUnrenderedRange(axis)) return;
  }
}

/** The next rendering update dispatches `scroll` events, and then notifies all intersection observers in one task. */
async function waitForScrollObservers(): Promise<void> {
  const { promise: notification, resolve } = Promise.withResolvers<unknown>();
  const observer = new IntersectionObserver(resolve);
  observer.observe(document.head ?? document.documentElement);
  await Promise.race([notification, waitForDelay(OBSERVER_TIMEOUT_MS)]);
  observer.disconnect();
  // A handler may defer its work to the following frame.
  await waitForNextFrame();
  await flushRendering();
}
