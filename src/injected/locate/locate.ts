import type { TargetQuery } from '../../model/target-query.ts';
import { getBusyReason, isDocumentLoaded } from '../pending-work/idle.ts';
import { PendingWorkWait } from '../pending-work/pending-work-wait.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import { hasClickAffordance } from '../read/actions.ts';
import { isField } from '../read/fields.ts';
import { RetryResult } from '../retry.ts';
import type { Task, TaskFunction } from '../task.ts';
import { explainAmbiguity, explainNoMatch } from './diagnostics.ts';
import { recordLocatedTarget } from './recycled-rows.ts';
import { addIncompleteSearchHint, revealMatch, revealTarget } from './reveal.ts';
import { getCandidateElement, type LocatorCandidate, searchFrames } from './search.ts';
import { breakTie } from './tie-breakers.ts';

/** Thrown when the target is in a child frame, so that `createTargetTask` reruns the task in that frame. */
export class FrameRedirect {
  readonly frame: Element;
  readonly query: TargetQuery;

  constructor(frame: Element, query: TargetQuery) {
    this.frame = frame;
    this.query = query;
  }
}

export function getNthItem<Item>(items: Item[], nth: number): Item | undefined {
  return items.at(nth > 0 ? nth - 1 : nth);
}

/** Makes one attempt to resolve `query` to a single element. */
export async function locateElement(task: Task, query: TargetQuery): Promise<Element | RetryResult> {
  let searchResult = await searchFrames(task, query);
  const minCount = Math.abs(query.nth ?? 1);
  if (searchResult.candidates.length < minCount && (await revealMatch(task, revealTarget, query, minCount))) {
    searchResult = await searchFrames(task, query);
    // A frame knows a row by a cell in another column only within one task, so it repeats the search.
    const [frameArea, ...otherFrames] = searchResult.matches.frames;
    if (searchResult.candidates.length === 0 && frameArea && otherFrames.length === 0)
      throw new FrameRedirect(frameArea.frame, { ...query, in: frameArea.scopes });
  }
  const { candidates } = searchResult;
  const isTied = query.nth === undefined && candidates.length > 1;
  const candidate = isTied ? breakCandidateTie(candidates, query) : getNthItem(candidates, query.nth ?? 1);
  if (isTied && !candidate) return new RetryResult(() => explainAmbiguity(query, candidates));
  const noMatchResult = new RetryResult(async () =>
    addIncompleteSearchHint(task, await explainNoMatch(task, query, searchResult)),
  );
  if (!candidate) return noMatchResult;
  if ('frame' in candidate) throw new FrameRedirect(candidate.frame, candidate.query);
  // A text match may be a heading with the same text as a button that has not rendered yet.
  // Likewise, a button may have the name of a field that has not rendered yet.
  const isUncertainMatch = query.includesUploadTriggers
    ? !isField(candidate.element)
    : query.kind === 'action' && searchResult.matches.isTextMatch && !hasClickAffordance(candidate.element);
  if (!task.isExpired && (isUncertainMatch ? await getBusyReason() : !isDocumentLoaded())) return noMatchResult;
  if (isUncertainMatch && query.includesUploadTriggers && (await waitForLongTimers(task, query)))
    return locateElement(task, query);
  recordLocatedTarget(candidate.element, query, searchResult.matches);
  return candidate.element;
}

const queriesWithTimerWait = new WeakSet<TargetQuery>();

/** Waits once per `query` for the timers of up to the step timeout. Resolves to false if it did not wait. */
async function waitForLongTimers(task: Task, query: TargetQuery): Promise<boolean> {
  if (queriesWithTimerWait.has(query) || !getPendingWork('unload').some(({ kind }) => kind === 'timer')) return false;
  queriesWithTimerWait.add(query);
  await new PendingWorkWait(task, 'unload').waitForCompletion();
  return true;
}

function breakCandidateTie(candidates: LocatorCandidate[], query: TargetQuery): LocatorCandidate | undefined {
  const element = candidates.every((candidate) => 'element' in candidate)
    ? breakTie(candidates.map(getCandidateElement), query)
    : undefined;
  return element && { element };
}

/** Wraps `runTask` so that it is rerun in the child frame that contains its target. */
export function createTargetTask<Args extends { query?: TargetQuery }, Result>(
  runTask: TaskFunction<Args, Result>,
): TaskFunction<Args, Result> {
  const runTargetTask: TaskFunction<Args, Result> = (task, args) =>
    task.retryUntil(async () => {
      try {
        return await runTask(task, args);
      } catch (error) {
        if (!(error instanceof FrameRedirect)) throw error;
        const result = await task.runInFrame(error.frame, runTargetTask, { ...args, query: error.query });
        return result === undefined ? FRAME_DETACHED_RESULT : result;
      }
    });
  return runTargetTask;
}

const FRAME_DETACHED_RESULT = new RetryResult(() => ({
  kind: 'locate-failed',
  message: 'The frame that contained the target was detached',
}));
