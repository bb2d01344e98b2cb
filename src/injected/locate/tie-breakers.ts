// Selects one of several matches of equal priority, where a user would see only one meaning.

import type { TargetQuery } from '../../model/target-query.ts';
import { isSameName } from '../../shared/text.ts';
import { findLayer, getElementAtCenter, isTopmostAtCenter } from '../dom/layers.ts';
import { findFirstText, getVisibleText } from '../dom/text.ts';
import { getTextBox } from '../dom/text-nodes.ts';
import { containsElement } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';
import { hasClickAffordance } from '../read/actions.ts';
import { findClosestEntity } from '../read/entities.ts';
import { isField } from '../read/fields.ts';

/** These attributes do not change what a link does. Others may, as `data-method` does. */
const PRESENTATIONAL_ATTRIBUTE_PATTERN = /^(href|class|id|style|title|tabindex|accesskey|rel|aria-.*)$/;
const MIN_DRAWN_TEXT_SIZE_PX = 2;

/** Returns the item of `elements` that `query` means, or undefined if it is ambiguous. */
export function breakTie(elements: Element[], { kind, target, prefersField }: TargetQuery): Element | undefined {
  if (typeof target !== 'string') return undefined;
  const uncoveredElement = findCoveringMatch(elements);
  if (uncoveredElement) return uncoveredElement;
  const fields = elements.filter(isField);
  if (fields.length > 0) return prefersField && fields.length === 1 ? fields[0] : undefined;
  const clickableElements = kind === 'action' ? preferElements(elements, hasClickAffordance) : elements;
  const captionedElements = preferElements(clickableElements, hasDrawnText);
  // An icon in another row acts on another record.
  const isSameRecord = new Set(clickableElements.map(findClosestEntity)).size === 1;
  const preferredElements =
    isSameRecord && captionedElements.every((element) => isSameName(getVisibleText(element), target))
      ? captionedElements
      : clickableElements;
  return preferredElements.length === 1 || areEquivalentLinks(preferredElements) ? preferredElements[0] : undefined;
}

/** Returns the match in a panel that is drawn over all other matches. */
function findCoveringMatch(elements: Element[]): Element | undefined {
  const [uncoveredElement, ...otherElements] = elements.filter(isTopmostAtCenter);
  if (!uncoveredElement || otherElements.length > 0) return undefined;
  const isCoveredByPanel = (element: Element): boolean => {
    const [panel, hitElement] = [findLayer(uncoveredElement, element), getElementAtCenter(element)];
    return Boolean(panel && hitElement && containsElement(panel, hitElement));
  };
  return elements.every((element) => element === uncoveredElement || isCoveredByPanel(element))
    ? uncoveredElement
    : undefined;
}

function preferElements(elements: Element[], isPreferred: (element: Element) => boolean): Element[] {
  const preferredElements = elements.filter(isPreferred);
  return preferredElements.length > 0 ? preferredElements : elements;
}

/** False for an icon, including one whose caption is pushed out of its box for screen readers. */
function hasDrawnText(element: Element): boolean {
  const text = findFirstText(element);
  if (!text || !/[\p{L}\p{N}]/u.test(getVisibleText(element))) return false;
  const [textBox, box] = [getTextBox(text), getCachedBox(element)];
  return (
    Math.min(textBox.right, box.right) - Math.max(textBox.left, box.left) > MIN_DRAWN_TEXT_SIZE_PX &&
    Math.min(textBox.bottom, box.bottom) - Math.max(textBox.top, box.top) > MIN_DRAWN_TEXT_SIZE_PX
  );
}

/** True for links to one other document. Those in sibling rows are excluded, because a script may tell them apart. */
function areEquivalentLinks(elements: Element[]): boolean {
  const getBehaviour = (link: HTMLAnchorElement): string =>
    JSON.stringify([
      link.href,
      ...[...link.attributes]
        .filter(({ name }) => !PRESENTATIONAL_ATTRIBUTE_PATTERN.test(name))
        .map(({ name, value }) => `${name}=${value}`)
        .sort(),
    ]);
  const isNavigation = (element: Element): element is HTMLAnchorElement =>
    element instanceof HTMLAnchorElement && /^(?!#?$|#[^/]|javascript:)/i.test(element.getAttribute('href') ?? '');
  const rowParents = elements.flatMap((element) => findClosestEntity(element)?.parentElement ?? []);
  return (
    elements.every(isNavigation) &&
    new Set(elements.map(getBehaviour)).size === 1 &&
    new Set(rowParents).size === rowParents.length
  );
}
