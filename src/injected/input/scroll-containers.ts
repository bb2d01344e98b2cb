// Chooses the scroll container that a user would scroll for a target or for the page.
import { filterOutermostElements, getParent, queryAll } from '../dom/tree.ts';
import { getCachedStyle, isVisible } from '../dom/visibility.ts';
import { ScrollAxis } from '../locate/scroll-axis.ts';
import { hasOwnScrollListener } from '../locate/scroll-listeners.ts';
import { findOpenModal, isBehindModal } from '../read/dialogs.ts';

/** A container that covers less of the viewport is a widget inside the page. */
const MIN_PAGE_AREA_RATIO = 0.3;
/** A horizontal container that covers less of its target's height is a widget inside it, such as a code block. */
const MIN_HEIGHT_RATIO = 0.3;
/** A window with a shorter scroll range, relative to its size, may overflow only by margins or a header. */
const MAX_INCIDENTAL_RANGE_RATIO = 0.25;

const getArea = ({ clientWidth, clientHeight }: Element): number => clientWidth * clientHeight;
const getScrollRange = (axis: ScrollAxis): number => axis.scrollSize - axis.viewportSize;

/** The window takes the `overflow` of the root element or, if that is `visible`, of the body. */
function getWindowOverflowSource(): Element {
  const { documentElement, body } = document;
  return getComputedStyle(documentElement).overflow === 'visible' && body ? body : documentElement;
}

function canUserScroll(axis: ScrollAxis): boolean {
  if (axis.viewportSize === 0 || getScrollRange(axis) <= 1) return false;
  const { overflowX, overflowY } = getCachedStyle(axis.isWindow ? getWindowOverflowSource() : axis.element);
  const overflow = axis.isVertical ? overflowY : overflowX;
  if (axis.isWindow) return !/hidden|clip/.test(overflow);
  // Firefox does not expose the `overflow` of a textarea's inner box.
  if (axis.element.matches('textarea')) return true;
  // A container with a custom scrollbar has `overflow: hidden`, and a listener that moves the scrollbar.
  const isScrollable = /auto|scroll/.test(overflow) || (overflow === 'hidden' && hasOwnScrollListener(axis.element));
  return isScrollable && axis.element !== getWindowOverflowSource() && isVisible(axis.element);
}

/** Returns the outermost scrollable axes among the `elements` that `isAccepted` selects, largest first. */
function listScrollAxes(
  elements: Element[],
  isVertical: boolean,
  isAccepted: (element: Element) => boolean,
): ScrollAxis[] {
  const containers = elements.filter(
    (element) => canUserScroll(new ScrollAxis(element, isVertical)) && isAccepted(element),
  );
  return filterOutermostElements(containers)
    .sort((left, right) => getArea(right) - getArea(left))
    .map((element) => new ScrollAxis(element, isVertical));
}

/** Returns the scroll containers in `target` or, if it has none, the wrapper that scrolls only `target`. */
export function findContainerAxes(target: Element): ScrollAxis[] {
  const innerAxes = findInnerAxes(target);
  if (innerAxes.length > 0) return innerAxes;
  for (let wrapper = getParent(target); wrapper?.childElementCount === 1; wrapper = getParent(wrapper)) {
    const axis = [new ScrollAxis(wrapper, true), new ScrollAxis(wrapper, false)].find(canUserScroll);
    if (axis) return [axis];
  }
  return [];
}

/** Returns the axis of `target`, or else those of its descendants that are about as large as the largest one. */
function findInnerAxes(target: Element): ScrollAxis[] {
  const elements = [target, ...queryAll('*', target)];
  const verticalAxes = listScrollAxes(
    elements,
    true,
    (element) => element === target || !element.matches('textarea,select'),
  );
  const axes =
    verticalAxes.length > 0
      ? verticalAxes
      : listScrollAxes(elements, false, ({ clientHeight }) => clientHeight >= MIN_HEIGHT_RATIO * target.clientHeight);
  return axes.filter(({ element }) => getArea(element) > getArea(axes[0]?.element ?? element) / 2);
}

/** Returns the axes that scroll the page: the window's, and that of an inner container that replaces it. */
export function findPageAxes(): ScrollAxis[] {
  const windowElement = document.scrollingElement ?? document.documentElement;
  const modal = findOpenModal();
  const elements = queryAll(':not(html)').filter((element) => element !== windowElement);
  const isPageContainer = (element: Element): boolean =>
    getArea(element) >= MIN_PAGE_AREA_RATIO * innerWidth * innerHeight && !isBehindModal(element, modal);
  for (const isVertical of [true, false]) {
    const windowAxes = [new ScrollAxis(windowElement, isVertical)].filter(canUserScroll);
    if (windowAxes.some((axis) => getScrollRange(axis) > MAX_INCIDENTAL_RANGE_RATIO * axis.viewportSize))
      return windowAxes;
    const [innerAxis] = listScrollAxes(elements, isVertical, isPageContainer);
    const axes = innerAxis ? [innerAxis, ...windowAxes] : windowAxes;
    if (axes.length > 0) return axes;
  }
  return [];
}

/** True if the window has content beyond its viewport, but does not let a user scroll to it. */
export function isWindowLocked(): boolean {
  const axis = new ScrollAxis(document.scrollingElement ?? document.documentElement, true);
  return getScrollRange(axis) > MAX_INCIDENTAL_RANGE_RATIO * axis.viewportSize && !canUserScroll(axis);
}
