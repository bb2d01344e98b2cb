import type { TargetQuery } from '../../model/target-query.ts';
import { getReportBox } from '../dom/describe.ts';
import { findClosest, getFocusedElement } from '../dom/tree.ts';
import { isDocumentUnloading } from '../event-buffer.ts';
import { getActionTarget, getKeyActionTarget } from '../input/action-target.ts';
import { focusKeyReceiver } from '../input/focus.ts';
import { sendAcknowledgedInput } from '../input/guard.ts';
import { createNotActionableResult, isHitOnElement } from '../input/hit-test.ts';
import { checkActionability, performGesture } from '../input/pointer.ts';
import { describeQuery } from '../locate/diagnostics.ts';
import { createTargetTask, getNthItem, locateElement } from '../locate/locate.ts';
import { findMatches } from '../locate/matches.ts';
import { breakTie } from '../locate/tie-breakers.ts';
import { flushRendering } from '../pending-work/idle.ts';
import type { Gesture } from '../protocol.ts';
import { ACTION_SELECTOR, DECLARED_ACTION_SELECTOR } from '../read/actions.ts';
import { FRAME_SELECTOR } from '../read/containers.ts';
import { getFocusTarget, getHitTarget, isField } from '../read/fields.ts';
import { getStates, isDisabled } from '../read/states.ts';
import { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';

const resolveHitTarget = (target: Element): Element => (isField(target) ? getHitTarget(target) : target);

let waitForLastTarget = (_task: Task): Promise<void> => Promise.resolve();

export const performGestureTask = createTargetTask(
  async (task, args: { query: TargetQuery; gesture: Gesture; shouldWaitForProgress?: boolean; isDirect?: boolean }) => {
    const { query, gesture, isDirect } = args;
    const targetDescription = describeQuery(query);
    const findReplacementElement = (): Element | undefined => {
      const { elements } = findMatches(query);
      return query.nth === undefined && elements.length > 1
        ? breakTie(elements, query)
        : getNthItem(elements, query.nth ?? 1);
    };
    const clickedElement = await performGesture(task, {
      targetDescription,
      gesture,
      getHitTarget: resolveHitTarget,
      isDirect,
      findTarget: () => locateElement(task, query),
      isHitOnReplacement(hitElement) {
        const target = findReplacementElement();
        return target !== undefined && !isDisabled(target) && isHitOnElement(hitElement, target);
      },
      getActionTarget: gesture === 'hover' || gesture === 'drop' ? undefined : getActionTarget,
    });
    waitForLastTarget = (waitingTask) =>
      waitForActionProgress(waitingTask, targetDescription, () =>
        clickedElement.isConnected
          ? clickedElement
          : findClosest(clickedElement, DECLARED_ACTION_SELECTOR) && findReplacementElement(),
      );
    await (args.shouldWaitForProgress ? waitForLastTarget(task) : flushRendering());
  },
);

/** Waits for the loading state of the last gesture's target to end, for a caller that did not set `shouldWaitForProgress`. */
export function waitForLastActionProgress(task: Task): Promise<void> {
  return waitForLastTarget(task);
}

export const pressKeyTask = createTargetTask(
  async (
    task,
    { query, key, followsFill }: { query?: TargetQuery; key: string; followsFill?: boolean },
  ): Promise<void> => {
    if (query) await focusTarget(task, { ...query, prefersField: true });
    else if (followsFill && getFocusedElement() === document.body && lastFilled.field?.isConnected)
      lastFilled.field.focus();
    const focusedElement = getFocusedElement() ?? document.documentElement;
    if (
      focusedElement.matches(FRAME_SELECTOR) &&
      (await task.runInFrame(focusedElement, pressKeyTask, { key, followsFill })) !== undefined
    )
      return;
    await sendKey(task, key, focusedElement);
  },
);

/** The field that the previous action filled and blurred. A key press that follows immediately is sent to it. */
export const lastFilled: { field?: HTMLElement } = {};

export async function sendKey(task: Task, key: string, focusedElement: Element): Promise<void> {
  task.beginAction();
  await sendAcknowledgedInput(() =>
    task.sendDriverRequest({ type: 'press', key, actionTarget: getKeyActionTarget(key, focusedElement) }),
  );
  await flushRendering();
}

/** Waits until the action that `getCurrentTarget` returns is no longer in the `loading` state. */
export async function waitForActionProgress(
  task: Task,
  targetDescription: string,
  getCurrentTarget: () => Element | undefined,
): Promise<void> {
  await flushRendering();
  await task.retryUntil(() => {
    const target = isDocumentUnloading() ? undefined : getCurrentTarget();
    const action = target && (findClosest(target, ACTION_SELECTOR) ?? target);
    if (!action || !getStates(action).includes('loading')) return true;
    return new RetryResult(() => ({
      kind: 'action-failed',
      message: `The ${targetDescription} is still loading`,
      box: getReportBox(action),
    }));
  });
}

function focusTarget(task: Task, query: TargetQuery): Promise<unknown> {
  const targetDescription = describeQuery(query);
  return task.retryUntil(async () => {
    const target = await locateElement(task, query);
    // The editable body of a frame is its active element even while another frame has the focus.
    if (target instanceof RetryResult || (target === getFocusedElement() && document.hasFocus())) return target;
    if (isDisabled(target)) return createNotActionableResult(targetDescription, 'is disabled', target);
    const hitTestResult = await checkActionability(task, targetDescription, resolveHitTarget(target));
    if (hitTestResult instanceof RetryResult) return hitTestResult;
    task.beginAction();
    return (
      focusKeyReceiver(getFocusTarget(target)) ||
      createNotActionableResult(targetDescription, 'is not focusable', target)
    );
  });
}
