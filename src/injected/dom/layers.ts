// Which positioned elements are drawn over which.
import { memoizeQuery } from './query-cache.ts';
import { containsElement, getAncestors, getElementAtPoint } from './tree.ts';
import { getCachedBox, isPositioned } from './visibility.ts';

const SCROLLBAR_SIZE_PX = 20;

/** Returns the positioned elements that fill the viewport and are on top in one of two opposite corners. */
export function findViewportLayers(): Element[] {
  const isViewportLayer = (candidate: Element): boolean =>
    isPositioned(candidate) &&
    getCachedBox(candidate).width >= innerWidth - SCROLLBAR_SIZE_PX &&
    getCachedBox(candidate).height >= innerHeight - SCROLLBAR_SIZE_PX;
  return [getElementAtPoint(2, 2), getElementAtPoint(innerWidth - SCROLLBAR_SIZE_PX, innerHeight - SCROLLBAR_SIZE_PX)]
    .flatMap((cornerElement) => (cornerElement ? getAncestors(cornerElement) : []))
    .filter(isViewportLayer);
}

/** Returns the outermost positioned element around `element` that does not contain `otherElement`. */
export function findLayer(element: Element, otherElement: Element): Element | undefined {
  return getAncestors(element).findLast(
    (candidate) => isPositioned(candidate) && !containsElement(candidate, otherElement),
  );
}

export const getElementAtCenter = memoizeQuery((element: Element): Element | null => {
  const { x, y, width, height } = getCachedBox(element);
  return getElementAtPoint(x + width / 2, y + height / 2);
});

export function isTopmostAtCenter(element: Element): boolean {
  const hitElement = getElementAtCenter(element);
  return hitElement !== null && containsElement(element, hitElement);
}
