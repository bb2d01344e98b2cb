import { describeElement, getReportBox } from '../dom/describe.ts';
import { findFirstText } from '../dom/text.ts';
import { createTextRange } from '../dom/text-nodes.ts';
import { compareDocumentOrder, containsElement, findClosest, getElementAtPoint } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle, invalidateLayoutCache } from '../dom/visibility.ts';
import type { Point } from '../protocol.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { getNativeLabels } from '../read/labels.ts';
import { RetryResult } from '../retry.ts';

/** Points to hit-test, as fractions of a box's width and height. The center comes first. */
const SAMPLE_POINT_FRACTIONS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.5],
  [0.92, 0.5],
] as const;

export function createNotActionableResult(targetDescription: string, reason: string, element: Element): RetryResult {
  return new RetryResult(() => ({
    kind: 'not-actionable',
    message: `The ${targetDescription} ${reason}`,
    box: getReportBox(element),
  }));
}

/** Returns true if a click on `hitElement` activates `element`. */
export function isHitOnElement(hitElement: Element, element: Element): boolean {
  if (
    containsElement(element, hitElement) ||
    isHostOfSlottedText(hitElement, element) ||
    getNativeLabels(element).some((label) => containsElement(label, hitElement))
  )
    return true;
  const closestLabel = findClosest(hitElement, 'label') as HTMLLabelElement | undefined;
  if (closestLabel?.control && containsElement(element, closestLabel.control)) return true;
  // A web component may handle the clicks for the control in its shadow root.
  if (element.parentNode === hitElement.shadowRoot && getComputedStyle(element).pointerEvents === 'none') return true;
  // Text with `pointer-events: none` passes the click to the button or SVG shape beneath it.
  if (element.matches(ACTION_SELECTOR) || getComputedStyle(element).pointerEvents !== 'none') return false;
  return hitElement === findClosest(element, ACTION_SELECTOR) || isShapeUnderLabel(hitElement, element);
}

/** A hit test on a slotted text node returns its shadow host, although `element` displays that text. */
function isHostOfSlottedText(host: Element, element: Element): boolean {
  return [...(host.shadowRoot ? host.childNodes : [])].some(
    (node) =>
      node instanceof Text && node.data.trim() && node.assignedSlot && containsElement(element, node.assignedSlot),
  );
}

/** An SVG shape cannot contain its label. Both are in one group, where the earlier element is painted underneath. */
function isShapeUnderLabel(shape: Element, label: Element): boolean {
  const group = shape.parentElement;
  return group instanceof SVGGElement && group.contains(label) && compareDocumentOrder(shape, label) < 0;
}

/** Returns a point where `element` receives a click, scrolling if necessary, or else the element that obscures it. */
export function findClickPoint(element: Element): Point | { obscuringElement: Element | null } {
  let result = hitTestSamplePoints(element);
  for (const blockAlignment of ['center', 'end', 'start', 'center'] as const) {
    if ('x' in result || !canScrollingExposeElement(element, result.obscuringElement)) break;
    element.scrollIntoView({ block: blockAlignment, inline: 'nearest', behavior: 'instant' });
    invalidateLayoutCache();
    result = hitTestSamplePoints(element);
  }
  return result;
}

export function describeObstruction(element: Element, obscuringElement: Element | null): string {
  if (!obscuringElement) return 'is outside the viewport and cannot be scrolled into view';
  return containsElement(obscuringElement, element)
    ? 'does not receive pointer events'
    : `is covered by ${describeElement(obscuringElement)}`;
}

function canScrollingExposeElement(element: Element, obscuringElement: Element | null): boolean {
  return (
    !obscuringElement ||
    containsElement(obscuringElement, element) ||
    !(getCachedStyle(obscuringElement).position === 'absolute' && obscuringElement.parentElement?.contains(element))
  );
}

function hitTestSamplePoints(element: Element): Point | { obscuringElement: Element | null } {
  let obscuringElement: Element | null = null;
  let fallbackPoint: Point | undefined;
  for (const point of generateSamplePoints(element)) {
    const hitElement = getElementAtPoint(point.x, point.y);
    if (hitElement && isHitOnElement(hitElement, element)) {
      // A button or link inside the target would intercept the click.
      const nestedControl = findClosest(hitElement, `${ACTION_SELECTOR},input`);
      if (!nestedControl || nestedControl === element || !containsElement(element, nestedControl)) return point;
      fallbackPoint ??= point;
    }
    obscuringElement ??= hitElement;
  }
  return fallbackPoint ?? { obscuringElement };
}

function* generateSamplePoints(element: Element): Generator<Point> {
  const clientRects = [...element.getClientRects()].filter((box) => box.width > 1 && box.height > 1);
  const boxes = clientRects.length > 0 ? clientRects : [...element.querySelectorAll('*')].slice(0, 8).map(getCachedBox);
  yield* generatePointsInBoxes(boxes);
  // Nested items can fill all of an expanded tree item but its caption.
  const caption = findFirstText(element);
  if (caption) yield* generatePointsInBoxes([...createTextRange(caption).getClientRects()]);
}

function* generatePointsInBoxes(boxes: DOMRect[]): Generator<Point> {
  for (const box of boxes) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const [xFraction, yFraction] of SAMPLE_POINT_FRACTIONS)
      yield { x: left + width * xFraction, y: top + height * yFraction };
  }
}
