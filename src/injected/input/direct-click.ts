import { StepFailure } from '../../shared/failure.ts';
import { getReportBox } from '../dom/describe.ts';
import { getElementRef } from '../element-refs.ts';
import { findMatches } from '../locate/matches.ts';
import { type InputRequest, PERFORMED_BY_USER } from '../protocol.ts';
import type { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { getActionTarget } from './action-target.ts';
import { sendAcknowledgedInput } from './guard.ts';
import { createNotActionableResult } from './hit-test.ts';

/** Requests a click from the step's execution mode. Resolves to the failure reason, or undefined on success. */
export async function requestDirectClick(
  task: Task,
  request: InputRequest & { type: 'direct-click' },
): Promise<string | undefined> {
  task.beginAction();
  const failureReason = await sendAcknowledgedInput(() => task.sendDriverRequest<string | null>(request));
  return failureReason && failureReason !== PERFORMED_BY_USER ? failureReason : undefined;
}

export async function performDirectClick(
  task: Task,
  targetDescription: string,
  target: Element,
  hitTarget: Element,
): Promise<Element | RetryResult> {
  const actionTarget = getActionTarget(target);
  const id = actionTarget.action.declaredId;
  const hasDuplicateMatches = id !== undefined && findMatches({ kind: 'action', target: id }).elements.length > 1;
  const failureReason = await requestDirectClick(task, {
    type: 'direct-click',
    ref: getElementRef(hitTarget),
    actionTarget,
    hasDuplicateMatches,
  });
  if (!failureReason) return target;
  if (!hitTarget.isConnected) return createNotActionableResult(targetDescription, failureReason, target);
  throw new StepFailure({
    kind: 'not-actionable',
    message: `The ${targetDescription} ${failureReason}`,
    box: getReportBox(target),
  });
}
