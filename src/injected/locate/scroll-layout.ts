// Measures which parts of a scroll container's extent have rendered content.
import { includesTextNode } from '../dom/text-nodes.ts';
import { getChildNodes } from '../dom/tree.ts';
import { getCachedStyle, isVisible } from '../dom/visibility.ts';
import { type Interval, ScrollAxis } from './scroll-axis.ts';

const NON_TEXT_CONTENT_SELECTOR = 'img,svg,canvas,video,iframe,object,embed,input,textarea,select,button';
/** A virtualiser computes the space of its unrendered rows or columns in script, so it sets it in an inline style. */
const INLINE_HEIGHT_PATTERN = /(?:(?<!line-|max-)height|block-size|padding(?:-top|-bottom)?):[^;]*/g;
const INLINE_WIDTH_PATTERN = /(?:(?<!border-|max-)width|inline-size|padding(?:-left|-right)?):[^;]*/g;

interface ContentBlock extends Interval {
  element: Element;
}

interface Gap extends Interval {
  /** True if a block before or after the gap has a sibling of its kind, as rows and cells do. */
  isNextToRows: boolean;
}

interface Spacer extends Interval {
  inlineSizePx: number;
}

interface ScrollLayout {
  viewport: Interval;
  /** The rendered content in the order of the axis. In a list, these are its rows, or its cells. */
  blocks: ContentBlock[];
  /** The ranges of the scroll extent that no block covers, and that have room for a typical block. */
  gaps: Gap[];
  /** The elements that have an inline style, and are empty or contain blocks. */
  spacers: Spacer[];
}

/** The content that is rendered at one scroll position. */
export interface RenderedRange {
  hasGapInViewport: boolean;
  /** Adjacent rows in the viewport have equal texts, such as "Loading…". */
  hasPlaceholders: boolean;
  /** The consecutive blocks in and around the viewport, without placeholders. Positions are relative to the viewport. */
  blocks: (Interval & { text: string })[];
}

export function isScrollable(axis: ScrollAxis): boolean {
  const { element } = axis;
  if (!element.firstElementChild && !element.shadowRoot) return false;
  if (axis.scrollSize <= axis.viewportSize + 1 || axis.viewportSize === 0) return false;
  if (axis.isWindow) return true;
  // A list with a custom scrollbar has `overflow: hidden`, and still follows `scrollTop`.
  return element !== document.documentElement && axis.hasOverflow(/auto|scroll|hidden/) && isVisible(element);
}

export function measureRenderedRange(axis: ScrollAxis): RenderedRange {
  const { viewport, blocks, gaps } = measureLayout(axis);
  const texts = blocks.map(({ element }) => element.textContent);
  const placeholders = blocks.filter(
    (block, index) => axis.isVertical && texts[index] === texts[index + 1] && block.start !== blocks[index + 1]?.start,
  );
  const breaks = [...gaps, ...placeholders];
  const start = breaks.reduce(
    (limit, { end }) => (end <= viewport.start + 1 ? Math.max(limit, end) : limit),
    -Infinity,
  );
  const end = breaks.reduce(
    (limit, other) => (other.end > viewport.start + 1 ? Math.min(limit, other.start) : limit),
    Infinity,
  );
  return {
    hasGapInViewport: gaps.some((gap) => isOverlapping(gap, viewport)),
    hasPlaceholders: placeholders.some((block) => isOverlapping(block, viewport)),
    blocks: blocks.flatMap((block, index) =>
      block.start >= start && block.start < end
        ? { start: block.start - viewport.start, end: block.end - viewport.start, text: texts[index] ?? '' }
        : [],
    ),
  };
}

/** True if most of the scroll extent is blank, or a spacer reserves a gap next to rows outside the viewport. */
export function hasUnrenderedRange(axis: ScrollAxis): boolean {
  const { viewport, blocks, gaps, spacers } = measureLayout(axis);
  const offscreenGaps = gaps.filter(({ start, end }) => start < viewport.start - 1 || end > viewport.end + 1);
  // Shorter gaps are margins.
  const blankSizes = offscreenGaps.map(getSize).filter((size) => size > axis.viewportSize / 2);
  const isMostlyBlank = blankSizes.reduce((totalSize, size) => totalSize + size, 0) > axis.scrollSize / 2;
  const isReserved = (gap: Gap): boolean => gap.isNextToRows && spacers.some((spacer) => isSpacerOfGap(spacer, gap));
  return blocks.length > 1 && (isMostlyBlank || offscreenGaps.some(isReserved));
}

/** Unrendered rows are at an end of their list, and its inline size accounts for most of their space. */
function isSpacerOfGap(spacer: Spacer, gap: Gap): boolean {
  const isAtSpacerEnd = gap.start <= spacer.start + 1 || gap.end >= spacer.end - 1;
  return isOverlapping(gap, spacer) && isAtSpacerEnd && spacer.inlineSizePx > getSize(gap) / 2;
}

function measureLayout(axis: ScrollAxis): ScrollLayout {
  const viewport = axis.getViewport();
  const maxBlockSize = getSize(viewport) / 2;
  const blocks: ContentBlock[] = [];
  const spacers: Spacer[] = [];
  const visitChildren = (parent: Element): void => {
    for (const element of getChildNodes(parent)) {
      if (!(element instanceof Element) || element === document.head) continue;
      const interval = axis.getInterval(element);
      const elementAxis = new ScrollAxis(element, axis.isVertical);
      const isWrapper = isContentWrapper(elementAxis, getSize(interval), maxBlockSize);
      if (!isWrapper && getSize(interval) > 0 && hasContent(element)) blocks.push({ element, ...interval });
      else if (element.hasAttribute('style')) spacers.push({ ...interval, inlineSizePx: getInlineSizePx(elementAxis) });
      if (isWrapper) visitChildren(element);
    }
  };
  visitChildren(axis.element);
  blocks.sort((leftBlock, rightBlock) => leftBlock.start - rightBlock.start);
  const extentStart = viewport.start - axis.getDistanceFromStart();
  const gaps = findGaps(blocks, { start: extentStart, end: extentStart + axis.scrollSize }, axis.isVertical);
  return { viewport, blocks, spacers, gaps };
}

/** True if the element only arranges other elements, and is larger than `maxBlockSize` or has no size of its own. */
function isContentWrapper(axis: ScrollAxis, size: number, maxBlockSize: number): boolean {
  const { element } = axis;
  if (size > 0 && Math.max(size, axis.scrollSize) <= maxBlockSize) return false;
  return (
    getCachedStyle(element).display !== 'none' &&
    !includesTextNode(getChildNodes(element)) &&
    !element.matches(NON_TEXT_CONTENT_SELECTOR) &&
    (element === document.body || !isScrollable(axis))
  );
}

/** Returns the largest pixel value among the inline size and padding of the element along `axis`. */
function getInlineSizePx({ element, isVertical }: ScrollAxis): number {
  const pattern = isVertical ? INLINE_HEIGHT_PATTERN : INLINE_WIDTH_PATTERN;
  const declarations = element.getAttribute('style')?.match(pattern)?.join() ?? '';
  return Math.max(0, ...(declarations.match(/[\d.e+]+(?=px)/g) ?? []).map(Number));
}

function hasContent(element: Element): boolean {
  return (
    /\S/.test(element.textContent) ||
    element.shadowRoot !== null ||
    element.matches(NON_TEXT_CONTENT_SELECTOR) ||
    element.querySelector(NON_TEXT_CONTENT_SELECTOR) !== null
  );
}

function findGaps(sortedBlocks: ContentBlock[], extent: Interval, isVertical: boolean): Gap[] {
  const sizes = sortedBlocks.map(getSize).sort((leftSize, rightSize) => leftSize - rightSize);
  const medianSize = sizes[sizes.length >> 1] ?? 0;
  const gaps: Gap[] = [];
  const isRowPair = (index: number): boolean => {
    const [firstRow, secondRow] = [sortedBlocks[index]?.element, sortedBlocks[index + 1]?.element];
    // The cells of one column are in different rows.
    return (
      firstRow !== undefined &&
      (!isVertical || firstRow.parentNode === secondRow?.parentNode) &&
      firstRow.localName === secondRow?.localName
    );
  };
  let coveredEnd = extent.start;
  for (const [index, { start, end }] of [...sortedBlocks, { start: extent.end, end: extent.end }].entries()) {
    if (start - coveredEnd > Math.max(0, medianSize - 1))
      gaps.push({ start: coveredEnd, end: start, isNextToRows: isRowPair(index - 2) || isRowPair(index) });
    coveredEnd = Math.max(coveredEnd, end);
  }
  return gaps;
}

function getSize({ start, end }: Interval): number {
  return end - start;
}

function isOverlapping(leftInterval: Interval, rightInterval: Interval): boolean {
  return Math.min(leftInterval.end, rightInterval.end) - Math.max(leftInterval.start, rightInterval.start) > 1;
}
