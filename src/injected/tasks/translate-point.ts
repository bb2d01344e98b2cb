import { getElementAtPoint } from '../dom/tree.ts';
import { getElementByRef } from '../element-refs.ts';
import { describeObstruction } from '../input/hit-test.ts';
import { waitForNextFrame } from '../natives.ts';
import { skipAnimations } from '../pending-work/fast-forward.ts';
import { DETACHED_FRAME_REASON, type Point } from '../protocol.ts';
import type { Task } from '../task.ts';

/**
 * Converts `point` from a child frame's coordinates to this document's, or returns the reason why it is unreachable.
 */
export async function translateFramePoint(
  _task: Task,
  { ref, point }: { ref: number; point: Point },
): Promise<Point | string> {
  const frame = getElementByRef(ref) as HTMLElement | undefined;
  if (!frame) return DETACHED_FRAME_REASON;
  const translatedPoint = translatePoint(frame, point);
  const wasAnimated = skipAnimations(frame);
  if (typeof translatedPoint !== 'string' && !wasAnimated) return translatedPoint;
  frame.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  // The browser routes input to frames based on the last paint.
  await waitForNextFrame();
  return translatePoint(frame, point);
}

function translatePoint(frame: HTMLElement, point: Point): Point | string {
  const frameBox = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x =
    frameBox.x + (frame.clientLeft + Number.parseFloat(paddingLeft) + point.x) * (frameBox.width / frame.offsetWidth);
  const y =
    frameBox.y + (frame.clientTop + Number.parseFloat(paddingTop) + point.y) * (frameBox.height / frame.offsetHeight);
  const hitElement = getElementAtPoint(x, y);
  return hitElement === frame ? { x, y } : describeObstruction(frame, hitElement);
}
