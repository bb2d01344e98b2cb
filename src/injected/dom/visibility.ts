import { clearQueryCaches } from './query-cache.ts';
import { getTextBox } from './text-nodes.ts';
import { getAncestors, getChildNodes, getParent } from './tree.ts';

/**
 * `transparent`: the element has opacity 0 but is laid out and can be hovered, such as a row button revealed on hover.
 */
export type Visibility = 'visible' | 'transparent' | 'hidden';

/** Class names of widgets that scroll by script. Their content is reachable despite `overflow: hidden`. */
const SCRIPTED_SCROLLER_CLASS_PATTERN = /scroll|virtual|viewport|\bps\b|tabs/i;

interface CachedStyle {
  position: string;
  display: string;
  overflowX: string;
  overflowY: string;
  /** The element is an open popover, a modal dialog or fullscreen, so its ancestors neither clip nor fade it. */
  isInTopLayer: boolean;
  /** The element or an ancestor has opacity 0 and no running animation. */
  isTransparent: boolean;
  /** `clip` or `clip-path` reduces the element or an ancestor to an empty area. */
  isFullyClipped: boolean;
}

let styleCache = new Map<Element, CachedStyle>();
let boxCache = new Map<Element, DOMRect>();

/** Clears the caches of `getCachedStyle`, `getCachedBox` and `memoizeQuery`. */
export function invalidateLayoutCache(): void {
  clearQueryCaches();
  if (styleCache.size > 0) styleCache = new Map();
  if (boxCache.size > 0) boxCache = new Map();
}

export function getCachedStyle(element: Element): CachedStyle {
  const existingStyle = styleCache.get(element);
  if (existingStyle) return existingStyle;
  const style = getComputedStyle(element);
  const { position, display, overflowX, overflowY } = style;
  const isPositioned = position === 'absolute' || position === 'fixed';
  const isInTopLayer = isPositioned && element.matches(':popover-open,:modal,:fullscreen');
  const parent = isInTopLayer ? null : getParent(element);
  const parentStyle = parent ? getCachedStyle(parent) : undefined;
  const cachedStyle = {
    position,
    display,
    overflowX,
    overflowY,
    isInTopLayer,
    isTransparent: parentStyle?.isTransparent || (style.opacity === '0' && !hasRunningAnimation(element)),
    isFullyClipped:
      parentStyle?.isFullyClipped ||
      (isPositioned && isEmptyClip(style.clip)) ||
      /^(inset\((50|100)%|circle\(0)/.test(style.clipPath),
  };
  styleCache.set(element, cachedStyle);
  return cachedStyle;
}

export function getCachedBox(element: Element): DOMRect {
  const box = boxCache.get(element) ?? element.getBoundingClientRect();
  boxCache.set(element, box);
  return box;
}

export function isPositioned(element: Element): boolean {
  return /fixed|absolute/.test(getCachedStyle(element).position);
}

export function isVisible(element: Element): boolean {
  return getVisibility(element) === 'visible';
}

export function getVisibility(element: Element): Visibility {
  if (!element.checkVisibility({ visibilityProperty: true })) {
    return getComputedStyle(element).display === 'contents' ? getContentVisibility(element) : 'hidden';
  }
  const cachedStyle = getCachedStyle(element);
  if (cachedStyle.isFullyClipped) return 'hidden';
  const box = getCachedBox(element);
  if (box.width <= 1 || box.height <= 1) {
    return cachedStyle.overflowX === 'visible' && cachedStyle.overflowY === 'visible'
      ? getContentVisibility(element)
      : 'hidden';
  }
  return getBoxVisibility(element, box);
}

export function isTextVisible(text: Text, parent: Element): boolean {
  const box = getCachedBox(parent);
  const isLaidOut = box.width > 1 && box.height > 1 ? isVisible(parent) : getTextVisibility(text, parent) === 'visible';
  return isLaidOut && !hasTransparentGlyphs(parent);
}

/** True if the text of `element` has a transparent color, and neither an outline nor a background draws it. */
function hasTransparentGlyphs(element: Element): boolean {
  // SVG text is drawn with `fill`. An editor's text is its value, which a highlighting layer may draw.
  if (!(element instanceof HTMLElement)) return false;
  const style = getComputedStyle(element);
  if (!isTransparentColor(style.webkitTextFillColor) || element.isContentEditable) return false;
  const hasOutline = style.webkitTextStrokeWidth !== '0px' && !isTransparentColor(style.webkitTextStrokeColor);
  return !hasOutline && !getAncestors(element).some(hasBackgroundClippedToText);
}

function hasBackgroundClippedToText(element: Element): boolean {
  const { backgroundClip, backgroundImage, backgroundColor } = getComputedStyle(element);
  return backgroundClip.includes('text') && (backgroundImage !== 'none' || !isTransparentColor(backgroundColor));
}

/** A computed color is `rgba(r, g, b, 0)`, or ends in `/ 0)` in other color spaces. */
export function isTransparentColor(color: string): boolean {
  return /^rgba\(.*, 0\)$|\/ 0\)$/.test(color);
}

function getBoxVisibility(element: Element, box: DOMRect): Visibility {
  if (isUnreachableByScrolling(element, box)) return 'hidden';
  return getCachedStyle(element).isTransparent ? 'transparent' : 'visible';
}

function getTextVisibility(text: Text, parent: Element): Visibility {
  const cachedStyle = getCachedStyle(parent);
  if (
    cachedStyle.isFullyClipped ||
    cachedStyle.overflowX !== 'visible' ||
    getComputedStyle(parent).visibility !== 'visible'
  )
    return 'hidden';
  const box = getTextBox(text);
  return box.width > 1 && box.height > 1 ? getBoxVisibility(parent, box) : 'hidden';
}

/** Returns the highest visibility among the children of `element`, for an element that has no box. */
function getContentVisibility(element: Element): Visibility {
  let highestVisibility: Visibility = 'hidden';
  for (const child of getChildNodes(element)) {
    const childVisibility =
      child instanceof Element
        ? getVisibility(child)
        : child instanceof Text
          ? getTextVisibility(child, element)
          : 'hidden';
    if (childVisibility === 'visible') return childVisibility;
    if (childVisibility === 'transparent') highestVisibility = childVisibility;
  }
  return highestVisibility;
}

function hasRunningAnimation(element: Element): boolean {
  return element.getAnimations().some((animation) => animation.playState === 'running');
}

function isEmptyClip(clip: string): boolean {
  const [top = 0, right = 0, bottom = 0, left = 0] = clip.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return clip.startsWith('rect') && !clip.includes('auto') && (bottom - top <= 1 || right - left <= 1);
}

/** Returns true if no user scrolling can bring any part of `elementBox` into the viewport. */
function isUnreachableByScrolling(element: Element, elementBox: DOMRect): boolean {
  let { left, right, top, bottom } = elementBox;
  let { position, isInTopLayer } = getCachedStyle(element);
  for (
    let ancestor = getParent(element);
    !isInTopLayer && ancestor && ancestor !== document.documentElement;
    ancestor = getParent(ancestor)
  ) {
    const ancestorStyle = getCachedStyle(ancestor);
    ({ isInTopLayer } = ancestorStyle);
    const isOutsideContainingBlock =
      position === 'fixed' || (position === 'absolute' && ancestorStyle.position === 'static');
    // A transformed ancestor is the containing block even for fixed descendants.
    if (isOutsideContainingBlock && getComputedStyle(ancestor).transform === 'none') continue;
    position = ancestorStyle.position;
    const hasOverflowClip = ancestorStyle.overflowX !== 'visible' || ancestorStyle.overflowY !== 'visible';
    if (!hasOverflowClip || ancestorStyle.display === 'inline' || ancestorStyle.display === 'contents') continue;
    if (ancestor === document.body && ancestor.scrollTop === 0) continue;
    const ancestorBox = getCachedBox(ancestor);
    if (ancestorBox.width <= 1 || ancestorBox.height <= 1) return true;
    // Hidden fields that detect bots or suppress autofill are positioned outside the scrollable range.
    const isBeyondScrollRange =
      (bottom < ancestorBox.top && ancestorBox.top - bottom > ancestor.scrollHeight) ||
      (right < ancestorBox.left && ancestorBox.left - right > ancestor.scrollWidth);
    if (isBeyondScrollRange && !SCRIPTED_SCROLLER_CLASS_PATTERN.test(`${ancestor.className}`)) return true;
    const isScrollableOverflow = (overflow: string): boolean =>
      /auto|scroll/.test(overflow) || SCRIPTED_SCROLLER_CLASS_PATTERN.test(`${ancestor.className}`);
    if (right <= ancestorBox.left || left >= ancestorBox.right) {
      if (isScrollableOverflow(ancestorStyle.overflowX)) ({ left, right } = ancestorBox);
      else if (ancestorStyle.overflowX !== 'visible') return true;
    }
    if (bottom <= ancestorBox.top || top >= ancestorBox.bottom) {
      if (isScrollableOverflow(ancestorStyle.overflowY)) ({ top, bottom } = ancestorBox);
      else if (ancestorStyle.overflowY !== 'visible') return true;
    }
  }
  if (position === 'fixed') return right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight;
  return (right + scrollX <= 0 && document.dir !== 'rtl') || bottom + scrollY <= 0;
}
