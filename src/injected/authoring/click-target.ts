import { getVisibleLines, getVisibleText } from '../dom/text.ts';
import { filterInnermostElements, findClosest, getAncestors, getParent, queryAll } from '../dom/tree.ts';
import { getCachedStyle, isVisible } from '../dom/visibility.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { getIdAttributeSelector } from '../read/annotations.ts';
import { getContainerKind } from '../read/containers.ts';
import { isField } from '../read/fields.ts';

const MAX_LABEL_LINE_COUNT = 2;

export function hasPointerCursor(element: Element | null): boolean {
  return element !== null && getComputedStyle(element).cursor === 'pointer';
}

/** Returns `element` if it has a name, else the descendant that displays its first line of text. */
export function getNameableElement(element: Element): Element {
  if (element.matches(`${ACTION_SELECTOR},${getIdAttributeSelector()}`) || isField(element)) return element;
  const [line] = getVisibleLines(element, 'button');
  const textElements = line
    ? queryAll('*', element).filter((candidate) => getVisibleText(candidate) === line && isVisible(candidate))
    : [];
  return filterInnermostElements(textElements)[0] ?? element;
}

/** Returns the logical target of a click on `hitElement`: the enclosing control, icon or text element. */
export function getClickTarget(hitElement: Element): Element {
  const action = findClosest(hitElement, `:is(${ACTION_SELECTOR}):not(tr)`);
  if (action) return action;
  const clickableAncestor = getAncestors(hitElement).find(
    (candidate) => hasPointerCursor(candidate) && !hasPointerCursor(getParent(candidate)),
  );
  const isSingleLine =
    clickableAncestor && getVisibleLines(clickableAncestor).length <= 1 && !getContainerKind(clickableAncestor);
  return getNameableElement(isSingleLine ? clickableAncestor : getSvgClickTarget(hitElement));
}

/**
 * In a diagram, returns the group of the shape and its label. For an icon, which has no text, returns the whole SVG.
 */
function getSvgClickTarget(hitElement: Element): Element {
  const svgRoot = findClosest(hitElement, 'svg');
  if (!svgRoot || getVisibleText(svgRoot) === '') return svgRoot ?? hitElement;
  const group = getAncestors(hitElement).find((candidate) => getVisibleText(candidate) !== '');
  return group && group !== svgRoot && getVisibleLines(group).length <= MAX_LABEL_LINE_COUNT ? group : hitElement;
}

/** Returns the nearest ancestor of `element` with a fixed or absolute position. */
export function findFloatingLayer(element: Element): Element | undefined {
  return getAncestors(element).find((candidate) => /fixed|absolute/.test(getCachedStyle(candidate).position));
}
