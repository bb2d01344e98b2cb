import { containsElement, findClosest, getElementAtPoint } from '../dom/tree.ts';
import { getCachedBox, getVisibility, invalidateLayoutCache } from '../dom/visibility.ts';
import { getElementRef } from '../element-refs.ts';
import { blockClickIfRecycled, clearLocatedTarget, getRecycleCheck } from '../locate/recycled-rows.ts';
import { waitForDelay, waitForNextFrame } from '../natives.ts';
import { skipAnimations } from '../pending-work/fast-forward.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { type ActionTarget, type Gesture, PERFORMED_BY_USER, type Point } from '../protocol.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { isDisabled } from '../read/states.ts';
import { type Attempt, RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { performDirectClick } from './direct-click.ts';
import { activateDrag, extendDrag, moveToDropPoint } from './drag.ts';
import { sendDoubleClick } from './firefox-gestures.ts';
import { checkPointerRouting, sendAcknowledgedInput, sendGuardedClick } from './guard.ts';
import { createNotActionableResult, describeObstruction, findClickPoint, isHitOnElement } from './hit-test.ts';
import { isElementMoving } from './motion.ts';

export interface GestureOptions {
  /** Used in messages, such as `action "Save"`. */
  targetDescription: string;
  gesture: Gesture;
  /** Called before each attempt, so that a re-rendered target is located again. */
  findTarget: Attempt<Element>;
  /** Returns the element to hit-test when `target` itself is not visible. */
  getHitTarget?(target: Element): Element;
  /** Returns true if a click on `hitElement` activates an element that has replaced the detached target. */
  isHitOnReplacement?(hitElement: Element): boolean;
  getActionTarget?(target: Element): ActionTarget | undefined;
  /** Called once the target is actionable. Throws to prevent the input. */
  verifyState?(): void;
  /** The step's execution mode performs the click, so the hit test is skipped. */
  isDirect?: boolean;
  /** A predetermined click point, which skips the hit test. */
  clickPoint?: Point;
}

/** Checks that `element` is actionable. Resolves to its click point, or to a `RetryResult` with the reason. */
export async function checkActionability(
  task: Task,
  targetDescription: string,
  element: Element,
): Promise<Point | RetryResult> {
  if (findClosest(element, '[inert]')) return createNotActionableResult(targetDescription, 'is inert', element);
  // An element that was fading out is hidden once its animation has been finished.
  let wasAnimated = false;
  while (skipAnimations(element)) {
    wasAnimated = true;
    await waitForDelay(0);
    await flushRendering();
  }
  if (wasAnimated && getVisibility(element) !== 'visible')
    return createNotActionableResult(targetDescription, 'is hidden', element);
  if (await isElementMoving(element, wasAnimated))
    return createNotActionableResult(targetDescription, 'keeps moving', element);
  const initialTop = getCachedBox(element).top;
  let hitTestResult = findClickPoint(element);
  const recycleCheck = getRecycleCheck(element);
  if (getCachedBox(element).top !== initialTop && recycleCheck?.isScrollObserved()) {
    // The app receives the scroll event with the next frame.
    await waitForNextFrame();
    await flushRendering();
    if (!element.isConnected || recycleCheck.isRecycled())
      return createNotActionableResult(targetDescription, 'is replaced when it is scrolled into view', element);
    hitTestResult = findClickPoint(element);
  }
  if (
    'obscuringElement' in hitTestResult &&
    hitTestResult.obscuringElement &&
    (await dismissObscuringElement(task, hitTestResult.obscuringElement))
  )
    hitTestResult = findClickPoint(element);
  return 'x' in hitTestResult
    ? hitTestResult
    : createNotActionableResult(
        targetDescription,
        describeObstruction(element, hitTestResult.obscuringElement),
        element,
      );
}

/** Waits until the target is actionable, then dispatches `options.gesture` exactly once. Resolves to the target. */
export function performGesture(task: Task, options: GestureOptions): Promise<Element> {
  const { targetDescription, gesture } = options;
  const isButtonDown = gesture !== 'hover' && gesture !== 'drop';
  const movePointer = (point: Point): Promise<unknown> => requestPointerMove(task, point);
  return task.retryUntil(async () => {
    const target = await options.findTarget();
    if (target instanceof RetryResult) {
      if (gesture === 'drop') await extendDrag(movePointer);
      return target;
    }
    if (isButtonDown && isDisabled(target)) return createNotActionableResult(targetDescription, 'is disabled', target);
    const hitTarget = options.getHitTarget?.(target) ?? target;
    if (options.isDirect) return performDirectClick(task, targetDescription, target, hitTarget);
    const hitTestResult = options.clickPoint ?? (await checkActionability(task, targetDescription, hitTarget));
    if (hitTestResult instanceof RetryResult) return hitTestResult;
    const requestGesture = (requestedGesture: Gesture, actionTarget?: ActionTarget): Promise<string | null> =>
      task.sendDriverRequest({
        type: 'pointer',
        gesture: requestedGesture,
        point: hitTestResult,
        ref: getElementRef(hitTarget),
        actionTarget,
      });
    const scrollTargetAndRetry = async (reason: string): Promise<RetryResult> => {
      hitTarget.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
      await waitForNextFrame();
      return createNotActionableResult(targetDescription, reason, target);
    };
    if (!hitTarget.matches('input,select') && !(await isVisibleOnHover(hitTarget, () => requestGesture('hover')))) {
      return createNotActionableResult(targetDescription, 'is transparent', target);
    }
    // The browser routes input to frames based on the last paint. Routing is tested with a hover, which is safe to
    // repeat.
    const routingError = isButtonDown && window !== top && (await checkPointerRouting(() => requestGesture('hover')));
    if (routingError) return scrollTargetAndRetry(routingError);
    options.verifyState?.();
    task.beginAction();
    if (gesture === 'drop') await moveToDropPoint(hitTestResult, movePointer);
    const sendGesture = (): Promise<string | null> =>
      requestGesture(gesture, options.getActionTarget?.(getClickReceiver(hitTestResult, target)));
    const recycleCheck = getRecycleCheck(target);
    const isAcceptedHit = (hitElement: Element): boolean =>
      hitTarget.isConnected
        ? (isHitOnElement(hitElement, hitTarget) || isHitOnElement(hitElement, target)) && !recycleCheck?.isRecycled()
        : (options.isHitOnReplacement?.(hitElement) ?? false);
    // The driver returns a failure reason only if no event reached the app, which is the only case in which a retry is
    // safe.
    const reason = await (isButtonDown
      ? blockClickIfRecycled(recycleCheck, targetDescription, () =>
          sendGuardedClick(isAcceptedHit, gesture === 'double' ? () => sendDoubleClick(sendGesture) : sendGesture),
        )
      : sendAcknowledgedInput(sendGesture));
    if (!reason) clearLocatedTarget();
    if (gesture === 'drag-start' && !reason) await activateDrag(target, hitTestResult, movePointer);
    return reason && reason !== PERFORMED_BY_USER ? scrollTargetAndRetry(reason) : target;
  });
}

/** Returns the action inside `target` at the click point, which a click on a container triggers, or else `target`. */
function getClickReceiver({ x, y }: Point, target: Element): Element {
  const action = findClosest(getElementAtPoint(x, y), ACTION_SELECTOR);
  return action && containsElement(target, action) ? action : target;
}

async function isVisibleOnHover(hitTarget: Element, hoverTarget: () => Promise<unknown>): Promise<boolean> {
  if (getVisibility(hitTarget) !== 'transparent') return true;
  await hoverTarget();
  invalidateLayoutCache();
  return getVisibility(hitTarget) === 'visible';
}

/** Moves the pointer off a tooltip left by the previous click, or finishes the animation of a closing panel. */
async function dismissObscuringElement(task: Task, obscuringElement: Element): Promise<boolean> {
  if (!findClosest(obscuringElement, '[role=tooltip],[class*=tooltip i]')) return skipAnimations(obscuringElement);
  await requestPointerMove(task, { x: 0, y: 0 });
  return true;
}

function requestPointerMove(task: Task, point: Point): Promise<unknown> {
  return task.sendDriverRequest({ type: 'pointer', gesture: 'hover', point });
}
