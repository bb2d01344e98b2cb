import type { TargetQuery } from '../../model/target-query.ts';
import { StepFailure } from '../../shared/failure.ts';
import { getActionTarget } from '../input/action-target.ts';
import { requestDirectClick } from '../input/direct-click.ts';
import { describeQuery } from '../locate/diagnostics.ts';
import { searchFrames } from '../locate/search.ts';
import { flushRendering, getBusyReason } from '../pending-work/idle.ts';
import { readScreen } from '../read/screen.ts';
import { RETRY } from '../retry.ts';
import type { Task } from '../task.ts';

/**
 * Invokes the action `name` through the execution mode once the page is idle. Resolves to false if the action is
 * visible.
 */
export function invokeHiddenAction(task: Task, name: string): Promise<boolean> {
  const query: TargetQuery = { kind: 'action', target: name };
  return task.retryUntil(async () => {
    const { candidates, matches } = await searchFrames(task, query);
    if (candidates.length > 0) return false;
    if (!task.isExpired && (await getBusyReason())) return RETRY;
    // A hidden element still provides the annotations of the action.
    const hiddenElement = matches.findUnreachableMatch()?.element;
    const defaultTarget = { action: { declaredId: name, name }, names: [name], formNames: [], confirm: false };
    const actionTarget = hiddenElement ? getActionTarget(hiddenElement) : { ...defaultTarget, screen: readScreen() };
    const failureReason = await requestDirectClick(task, { type: 'direct-click', actionTarget });
    if (failureReason)
      throw new StepFailure({ kind: 'locate-failed', message: `The ${describeQuery(query)} ${failureReason}` });
    await flushRendering();
    return true;
  });
}
