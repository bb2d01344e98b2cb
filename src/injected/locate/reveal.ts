// Scrolls the lists in scope until a match that is not rendered appears.

import type { TargetQuery } from '../../model/target-query.ts';
import { type Failure, StepFailure } from '../../shared/failure.ts';
import { getLiteralText } from '../../shared/text-match.ts';
import { getTimestampMs } from '../natives.ts';
import { getBusyReason, isDocumentLoaded } from '../pending-work/idle.ts';
import { PendingWorkWait } from '../pending-work/pending-work-wait.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import { findOpenModal, isBehindModal } from '../read/dialogs.ts';
import { SingleAttemptTask, type Task, type TaskFunction } from '../task.ts';
import {
  describeList,
  explainIncompleteSearch,
  findListsInScope,
  getSearchKind,
  INCOMPLETE_SEARCH_HINT,
  isRowScopeRendered,
  type SearchQuery,
  setScopes,
  type UnrenderedSearch,
} from './list-queries.ts';
import { searchList } from './list-search.ts';
import { findMatches } from './matches.ts';
import { isRowScope, resolveScopes } from './scopes.ts';
import { SearchTimer } from './search-timer.ts';

/** A busy indicator delays a presence search only this long, because it may be the sentinel of an infinite list. */
const MAX_BUSY_INDICATOR_WAIT_MS = 1500;
/** The pause before a presence search is repeated, by the result of the previous one. */
const REPEAT_DELAYS_MS = { found: 0, busy: 0, 'no-lists': 200, exhausted: 1000, incomplete: Infinity };

export interface RevealResult {
  status: keyof typeof REPEAT_DELAYS_MS;
  unsearchedList?: string;
}
type RevealTask<Query> = TaskFunction<UnrenderedSearch<Query> & { isBusyIndicatorIgnored: boolean }, RevealResult>;

/** Creates a task that scrolls the lists of a document and its frames until `findElements` has `maxCount` results. */
export function createRevealTask<Query extends SearchQuery>(
  findElements: (query: Query) => Element[],
): RevealTask<Query> {
  const revealInFrames: RevealTask<Query> = async (task, search) => {
    const { query, maxCount, kind } = search;
    const isCondition = kind === 'condition';
    // The match may be about to render.
    const isBusy =
      !isDocumentLoaded() || getPendingWork().length > 0 || (!search.isBusyIndicatorIgnored && (await getBusyReason()));
    if (isBusy && !isCondition) return { status: 'busy' };
    const modal = findOpenModal();
    const { missingScope, frames } = resolveScopes(query.in ?? []);
    // A named section may itself be a row that is not rendered.
    const isSectionMissing = typeof missingScope === 'string' && frames.length === 0 && !isCondition;
    // Scrolling a virtualised list would change the row that `nth` selects.
    const lists = findListsInScope(isSectionMissing ? [] : query.in).filter(
      ({ element, isAppendOnly, openPopup }) =>
        (query.nth === undefined || isAppendOnly) && !openPopup && !isBehindModal(element, modal),
    );
    let result: RevealResult = { status: 'no-lists' };
    for (const list of lists) {
      let match: Element | undefined;
      const status = await searchList(list, {
        visitPosition() {
          match = findElements(query)[maxCount - 1];
          return match !== undefined;
        },
        shouldSearchColumns: () => isRowScopeRendered(query),
        presence: { sortText: getSortText(query), getMatch: () => match },
        waitForIdle: async () => !(await new PendingWorkWait(task, 'idle').waitForCompletion()),
        timer: new SearchTimer(task, kind),
      });
      result = { status, unsearchedList: status === 'incomplete' ? describeList(list) : result.unsearchedList };
      if (status === 'found') return result;
    }
    for (const { frame, scopes } of resolveScopes(query.in ?? []).frames) {
      const frameResult = await task.runInFrame(frame, revealInFrames, { ...search, query: setScopes(query, scopes) });
      if (!frameResult || frameResult.status === 'no-lists') continue;
      result = { ...frameResult, unsearchedList: frameResult.unsearchedList ?? result.unsearchedList };
      if (result.status === 'found') break;
    }
    return result;
  };
  return revealInFrames;
}

export const revealTarget = createRevealTask((query: TargetQuery) => findMatches(query).elements);
export const revealScope = createRevealTask((query: SearchQuery) =>
  resolveScopes(query.in ?? []).localAreas.flatMap(({ root }) => root ?? []),
);

interface RevealState {
  /** Identifies the query, because one task may fill several fields. */
  key: string;
  startMs: number;
  repeatMs: number;
  isComplete?: boolean;
  unsearchedList?: string;
}

const revealStates = new WeakMap<Task, RevealState>();

/** Runs `revealTask` for an attempt that found no match, unless it has just done so. Resolves to true if it found one. */
export async function revealMatch<Query extends SearchQuery>(
  task: Task,
  revealTask: RevealTask<Query>,
  query: Query,
  maxCount = 1,
): Promise<boolean> {
  const { isCondition } = task;
  const key = JSON.stringify(query);
  const previousState = revealStates.get(task);
  const state: RevealState =
    previousState?.key === key ? previousState : { key, startMs: getTimestampMs(), repeatMs: 0 };
  revealStates.set(task, state);
  if (task instanceof SingleAttemptTask || (task.isExpired && !isCondition) || getTimestampMs() < state.repeatMs)
    return false;
  const isBusyIndicatorIgnored = getTimestampMs() - state.startMs > MAX_BUSY_INDICATOR_WAIT_MS;
  const kind = getSearchKind(task, state.isComplete);
  const { status, unsearchedList } = await revealTask(task, { query, maxCount, kind, isBusyIndicatorIgnored });
  if (status === 'found') return true;
  if (unsearchedList && isCondition)
    throw new StepFailure(explainIncompleteSearch(task, 'the condition is false', unsearchedList));
  // A repeated search that the timeout interrupts adds nothing to a complete one.
  const wasComplete = state.isComplete;
  revealStates.set(task, {
    ...state,
    repeatMs: getTimestampMs() + REPEAT_DELAYS_MS[status],
    isComplete: wasComplete || status === 'exhausted',
    unsearchedList: wasComplete ? undefined : unsearchedList,
  });
  return false;
}

/** Tells the author if `failure` may be due to a list that `revealMatch` could not search to its end. */
export function addIncompleteSearchHint(task: Task, failure: Failure): Failure {
  const list = revealStates.get(task)?.unsearchedList;
  return list
    ? { ...failure, hint: `The search did not reach the end of ${list} in time. ${INCOMPLETE_SEARCH_HINT}` }
    : failure;
}

function getSortText({ in: scopes = [], text, target }: SearchQuery): string | undefined {
  const match = scopes.find(isRowScope)?.text ?? text ?? (typeof target === 'string' ? target : undefined);
  return match === undefined ? undefined : getLiteralText(match);
}
