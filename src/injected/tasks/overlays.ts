import type { TargetQuery } from '../../model/target-query.ts';
import { isUnmetCondition } from '../../shared/failure.ts';
import { getLiteralText } from '../../shared/text-match.ts';
import { getChangeVersion } from '../change-notifier.ts';
import { getFocusedElement } from '../dom/tree.ts';
import { enableCauseRecording, isDocumentUnloading } from '../event-buffer.ts';
import { mayRenderText } from '../locate/text-prefilter.ts';
import { getTimestampMs, stringifyJson } from '../natives.ts';
import {
  getCurrentContext,
  getLatestActionId,
  saveLatestAction,
  setLatestActionId,
} from '../pending-work/async-context.ts';
import { isDocumentLoaded } from '../pending-work/idle.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import type { OverlayConditions, OverlayQuery } from '../protocol.ts';
import { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { setImmediateDiffCondition } from '../watchers/entities.ts';
import { flushAllWatchers } from '../watchers/index.ts';
import { type ContentQuery, expectContent } from './expect-content.ts';
import { expectTargetTask } from './expect-target.ts';
import { saveFillState } from './fill.ts';
import { expectScreen } from './read-page.ts';
import { runInVisibleFrames } from './wait.ts';

/** A task that has failed its attempts for this long may be blocked by an overlay. */
const MIN_STALL_MS = 300;
/** A result is valid for this long on an unchanged document, because its layout and frames change without an event. */
const MIN_RESULT_LIFETIME_MS = 30;

const QUERY_TASKS = {
  expectScreen,
  expectContent,
  // An ambiguous target is present. The overlay's steps then report the ambiguity.
  expectTarget: (task: Task, args: { query: TargetQuery }) =>
    expectTargetTask(task, { ...args, query: { ...args.query, nth: args.query.nth ?? 1 } }),
};

const restoreCallbacksByActionId = new Map<number, (() => void)[]>();
/** The first and the last action id of each overlay whose steps have run in this document. */
const overlayActionIdRanges: [number, number][] = [];
/** The latest search that found no overlay, which consecutive tasks share. */
let lastMiss: { key: string; isExhaustive: boolean; expiryMs: number } | undefined;

/** Resolves to true if `query` passes now. */
export async function isOverlayPresent(task: Task, query: NonNullable<OverlayQuery>): Promise<boolean> {
  try {
    await QUERY_TASKS[query.task](task.createProbeTask(), query.args as never);
    return true;
  } catch (error) {
    if (error instanceof RetryResult || isUnmetCondition(error)) return false;
    throw error;
  }
}

/** Resolves to false if no frame renders all the words of `text`. */
export async function mayRenderTextInFrames(task: Task, text: string): Promise<boolean> {
  return mayRenderText(text) || (await runInVisibleFrames(task, mayRenderTextInFrames, text)).includes(true);
}

/** Returns the text without which `query` cannot pass, if there is one. */
function getRequiredText({ task, args }: NonNullable<OverlayQuery>): string | undefined {
  const { query, count } = args as { query?: Partial<TargetQuery & ContentQuery>; count?: number };
  if (task === 'expectContent') return count === undefined && query?.text ? getLiteralText(query.text) : undefined;
  const target = task === 'expectTarget' && query?.target;
  return typeof target === 'string' && !target.endsWith(' icon') ? target : undefined;
}

/**
 * Resolves to false if the page can tell that no overlay is present, which saves a round trip to the driver. Unless
 * `isExhaustive`, it does not search for an overlay whose words are not rendered.
 */
export async function mayHaveOverlay(
  task: Task,
  { queries }: OverlayConditions,
  isExhaustive = false,
): Promise<boolean> {
  const startMs = getTimestampMs();
  const key = `${getChangeVersion()} ${stringifyJson(queries)}`;
  if (lastMiss?.key === key && startMs < lastMiss.expiryMs && (lastMiss.isExhaustive || !isExhaustive)) return false;
  for (const query of queries) {
    if (!query) return true;
    const requiredText = isExhaustive ? undefined : getRequiredText(query);
    if (requiredText && !(await mayRenderTextInFrames(task.createProbeTask(), requiredText))) continue;
    if (await isOverlayPresent(task, query)) return true;
  }
  // On a large page, the search takes at most half of the time.
  const endMs = getTimestampMs();
  lastMiss = { key, isExhaustive, expiryMs: endMs + Math.max(MIN_RESULT_LIFETIME_MS, endMs - startMs) };
  return false;
}

/** Creates the function that suspends a task while the driver runs the steps of an overlay. */
export function createOverlayHandler(
  conditions: OverlayConditions,
): (task: Task, stalledMs: number, isFinal: boolean) => Promise<boolean> {
  // Only the top document can evaluate the queries.
  const isFrame = window !== top;
  let lastCheckMs = -Infinity;
  return async (task, stalledMs, isFinal) => {
    const isDeferred = conditions.isDeferred || isFrame || task.isMidInput;
    if (isDeferred && Math.min(stalledMs, getTimestampMs() - lastCheckMs) < MIN_STALL_MS) return false;
    if (!isDocumentLoaded() || isDocumentUnloading() || location.href === 'about:blank') return false;
    lastCheckMs = getTimestampMs();
    return (
      (isFrame || (await mayHaveOverlay(task, conditions, isFinal || task.isExpired || stalledMs >= MIN_STALL_MS))) &&
      (await task.sendDriverRequest<boolean | null>({ type: 'overlay' })) === true
    );
  };
}

/** True while the DOM may change because of an overlay's steps, and also because of the scenario's. */
function hasOverlayWork(): boolean {
  const contexts = [getCurrentContext(), ...getPendingWork('unload').map(({ context }) => context)];
  return (
    restoreCallbacksByActionId.size > 0 ||
    contexts.some(({ actionId = -1 }) =>
      overlayActionIdRanges.some(([firstId, lastId]) => actionId >= firstId && actionId <= lastId),
    )
  );
}

/** Saves the state of the running step, and attributes the further work of this document to the overlay `actionId`. */
export async function suspendStep(_task: Task, actionId: number): Promise<void> {
  flushAllWatchers();
  enableCauseRecording();
  setImmediateDiffCondition(hasOverlayWork);
  const focusedElement = getFocusedElement() as HTMLElement | undefined;
  const restoreFocus = (): void => {
    if (document.activeElement === document.body && document.hasFocus()) focusedElement?.focus({ preventScroll: true });
  };
  restoreCallbacksByActionId.set(actionId, [restoreFocus, flushAllWatchers, saveFillState(), saveLatestAction()]);
  setLatestActionId(actionId);
}

/** A document that the overlay's steps loaded has no state to restore. */
export async function resumeStep(_task: Task, actionId: number): Promise<void> {
  enableCauseRecording();
  overlayActionIdRanges.push([actionId, getLatestActionId() ?? actionId]);
  for (const restoreState of restoreCallbacksByActionId.get(actionId) ?? [flushAllWatchers]) restoreState();
  restoreCallbacksByActionId.delete(actionId);
}
