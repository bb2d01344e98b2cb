import { getAncestors } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { getTimestampMs, waitForNextFrame } from '../natives.ts';
import { getAncestorAnimations } from '../pending-work/animations.ts';

/** An element whose `style` attribute changed within this interval may be animated by a script. */
const RECENT_STYLE_CHANGE_MS = 60;

const styleChangeTimestamps = new WeakMap<Node, number>();

export function recordStyleChange(node: Node, timestampMs: number): void {
  styleChangeTimestamps.set(node, timestampMs);
}

/**
 * Compares positions across two frames, but only if an animation or a recent style change could move `element`. If
 * `wasAnimated`, style changes are ignored, because they only started the animation.
 */
export async function isElementMoving(element: Element, wasAnimated: boolean): Promise<boolean> {
  const hasRecentStyleChange =
    !wasAnimated &&
    getAncestors(element).some(
      (ancestor) => getTimestampMs() - (styleChangeTimestamps.get(ancestor) ?? -Infinity) < RECENT_STYLE_CHANGE_MS,
    );
  if (!hasRecentStyleChange && getAncestorAnimations(element).length === 0) return false;
  const boxBefore = element.getBoundingClientRect();
  // The first animation frame may be the one for which `boxBefore` was computed.
  await waitForNextFrame();
  await waitForNextFrame();
  invalidateLayoutCache();
  const boxAfter = element.getBoundingClientRect();
  const getCenterOffset = (axis: 'x' | 'y', dimension: 'width' | 'height'): number =>
    Math.abs(boxAfter[axis] + boxAfter[dimension] / 2 - boxBefore[axis] - boxBefore[dimension] / 2);
  return getCenterOffset('x', 'width') + getCenterOffset('y', 'height') > 0.5;
}
