import { StepFailure } from '../../shared/failure.ts';
import { quoteText } from '../../shared/text.ts';
import { findClosest, getElementAtPoint } from '../dom/tree.ts';
import { getActionTarget } from '../input/action-target.ts';
import { performGesture } from '../input/pointer.ts';
import { flushRendering } from '../pending-work/idle.ts';
import type { ActionTarget, Gesture, Point } from '../protocol.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { FRAME_SELECTOR } from '../read/containers.ts';
import type { Task } from '../task.ts';

/** Clicks the element at a viewport point. The policy is checked against both that element and `args.name`. */
export async function clickAtPoint(
  task: Task,
  args: { clickPoint: Point; name: string; gesture: Gesture },
): Promise<void> {
  const { clickPoint, name, gesture } = args;
  const hitElement = getElementAtPoint(clickPoint.x, clickPoint.y);
  if (!hitElement)
    throw new StepFailure({
      kind: 'locate-failed',
      message: `No element found at viewport coordinates ${clickPoint.x}, ${clickPoint.y}`,
    });
  if (hitElement.matches(FRAME_SELECTOR)) {
    const { left, top } = hitElement.getBoundingClientRect();
    const framePoint = { x: clickPoint.x - left - hitElement.clientLeft, y: clickPoint.y - top - hitElement.clientTop };
    if ((await task.runInFrame(hitElement, clickAtPoint, { ...args, clickPoint: framePoint })) !== undefined) return;
    throw new StepFailure({
      kind: 'locate-failed',
      message: `The frame at ${clickPoint.x}, ${clickPoint.y} is not accessible`,
    });
  }
  const getNamedActionTarget = (target: Element): ActionTarget => {
    const actionTarget = getActionTarget(target);
    return {
      ...actionTarget,
      action: { ...actionTarget.action, name: actionTarget.action.name || name },
      names: [...actionTarget.names, name],
    };
  };
  await performGesture(task, {
    targetDescription: `action ${quoteText(name)}`,
    gesture,
    clickPoint,
    findTarget: () => findClosest(hitElement, ACTION_SELECTOR) ?? hitElement,
    getActionTarget: getNamedActionTarget,
  });
  await flushRendering();
}
