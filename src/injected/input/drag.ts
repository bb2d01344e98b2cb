// The pointer movements between the press and the release of a drag. Drag libraries start a drag only after a hold or a
// minimum distance, and update their drop target only when they render.
import { waitForDelay, waitForNextFrame } from '../natives.ts';
import { getLatestActionId } from '../pending-work/async-context.ts';
import { getClockTimeMs } from '../pending-work/clock.ts';
import { advanceClock, canFastForward, hasPendingBrowserWork } from '../pending-work/fast-forward.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import type { Point } from '../protocol.ts';
import { emulateNativeDrag } from './firefox-gestures.ts';

type PointerMover = (point: Point) => Promise<unknown>;

/** For a sensor that compares timestamps instead of starting a timer. */
const MIN_HOLD_MS = 300;
/** Small, because a sortable list must not shift its rows before the drop target has been measured. */
const START_OFFSETS_PX = [4, 8];
/** Exceeds a sensor's minimum distance, and returns. */
const EXTENSION_OFFSETS_PX = [60, 61, 8];
/** The first movement may only start the drag, and the second may only move the item into another container. */
const DROP_OFFSETS_PX = [0, 1, 0];

/** The point of the press, until the drag has been extended or dropped. */
let pressPoint: Point | undefined;

/** Starts the drag of `source`, on which the mouse button is down at `point`. */
export async function activateDrag(source: Element, point: Point, movePointer: PointerMover): Promise<void> {
  pressPoint = point;
  emulateNativeDrag();
  if (!source.closest('[draggable=true]')) await holdPointer();
  await moveByOffsets(point, START_OFFSETS_PX, movePointer);
}

/** Moves farther once for each drag, because an app may show its drop targets only during a drag. */
export async function extendDrag(movePointer: PointerMover): Promise<void> {
  const point = pressPoint;
  pressPoint = undefined;
  if (point) await moveByOffsets(point, EXTENSION_OFFSETS_PX, movePointer);
}

export async function moveToDropPoint(point: Point, movePointer: PointerMover): Promise<void> {
  pressPoint = undefined;
  await moveByOffsets(point, DROP_OFFSETS_PX, movePointer);
}

/** Waits for the timers of up to 1 s that the press started, and for at least `MIN_HOLD_MS`. */
async function holdPointer(): Promise<void> {
  await flushRendering();
  const delaysMs = getPendingWork()
    .filter(({ context }) => context.actionId === getLatestActionId())
    .map(({ delayMs = 0 }) => delayMs);
  const endMs = getClockTimeMs() + Math.max(MIN_HOLD_MS, ...delaysMs);
  while (getClockTimeMs() < endMs) {
    const canSkip = canFastForward() && !hasPendingBrowserWork();
    if (canSkip) advanceClock(endMs - getClockTimeMs());
    await waitForDelay(canSkip ? 0 : endMs - getClockTimeMs());
  }
  await waitForRendering();
}

/** Moves diagonally from `origin`, toward the center of the viewport. */
async function moveByOffsets(origin: Point, offsetsPx: number[], movePointer: PointerMover): Promise<void> {
  const [xSign, ySign] = [origin.x < innerWidth / 2 ? 1 : -1, origin.y < innerHeight / 2 ? 1 : -1];
  for (const offsetPx of offsetsPx) {
    await movePointer({ x: origin.x + xSign * offsetPx, y: origin.y + ySign * offsetPx });
    await waitForRendering();
  }
}

async function waitForRendering(): Promise<void> {
  await waitForNextFrame();
  await flushRendering();
}
