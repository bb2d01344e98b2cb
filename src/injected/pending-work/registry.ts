import {
  getPollKey,
  isIgnoredRequest,
  isMutatingRequest,
  type RequestIdentity,
} from '../../shared/request-classification.ts';
import { notifyChange } from '../change-notifier.ts';
import { getTimestampMs } from '../natives.ts';
import type { WaitLevel, WaitSettings } from '../protocol.ts';
import { type AsyncContext, BACKGROUND_CONTEXT, enterContext, isBackgroundContext } from './async-context.ts';
import { getClockTimeMs } from './clock.ts';
import { isWorkAwaited, type WorkTraits } from './wait-rules.ts';

export interface PendingWork extends WorkTraits {
  context: AsyncContext;
  /** Used in messages, such as `POST /api/customers` or `a timer of 300 ms`. */
  label: string;
  startMs: number;
  request?: RequestIdentity;
}

const pendingWork = new Set<PendingWork>();
let settings: WaitSettings = { timeoutMs: Infinity, canFastForward: false, ignoredRequests: [], longPollKeys: [] };
let ignoredRequestPatterns: RegExp[] = [];

export function getWaitSettings(): WaitSettings {
  return settings;
}

export function setWaitSettings(newSettings: WaitSettings): void {
  settings = newSettings;
  ignoredRequestPatterns = settings.ignoredRequests.map(([source, flags]) => new RegExp(source, flags));
  for (const work of pendingWork) classifyLongPoll(work);
}

/** Registers pending work. Returns a function that marks it as complete. */
export function registerPendingWork(details: Omit<PendingWork, 'startMs'> & { startMs?: number }): () => void {
  const work = { startMs: getTimestampMs(), ...details };
  pendingWork.add(work);
  classifyLongPoll(work);
  return () => {
    // The end of a background request matters too, because it permits fast-forwarding again.
    if (pendingWork.delete(work) && (work.request || !isBackgroundContext(work.context))) notifyChange();
  };
}

/** Registers `promise` as pending work. The callbacks of the returned promise run in the work's context. */
export function trackPromise<Value>(
  promise: Promise<Value>,
  details: Parameters<typeof registerPendingWork>[0],
): Promise<Value> {
  const completeWork = registerPendingWork(details);
  return promise.finally(() => {
    completeWork();
    enterContext(details.context);
  });
}

/** Returns the context for new work with `signature`. A loop's work is background work, but what it starts need not be. */
export function createWorkContext(parentContext: AsyncContext, signature: string): AsyncContext {
  const { recurrences } = parentContext;
  if (recurrences === BACKGROUND_CONTEXT.recurrences) return { ...parentContext };
  const isEndless = recurrences.recordOccurrence(signature, getClockTimeMs(), settings.timeoutMs);
  return { ...parentContext, isBackground: isEndless || undefined };
}

export function isActionMutation({ request, context }: PendingWork): boolean {
  return request !== undefined && isMutatingRequest(request) && context.actionId !== undefined;
}

/** Returns the pending work that a wait at `level` includes. */
export function getPendingWork(level: WaitLevel = 'idle'): PendingWork[] {
  return [...pendingWork].filter(
    (work) =>
      !isBackgroundContext(work.context) &&
      !isAbandonedOperation(work) &&
      isWorkAwaited(work, level, settings.timeoutMs) &&
      !(work.request && isIgnoredRequest(work.request, ignoredRequestPatterns)),
  );
}

/** True if any request or operation is pending, including those that no wait includes. */
export function hasPendingResponse(): boolean {
  return pendingWork
    .values()
    .some((work) => work.kind === 'request' || (work.kind === 'operation' && !isAbandonedOperation(work)));
}

/** An operation that outlasts the step timeout, such as a call that the server never acknowledges, has no result. */
function isAbandonedOperation({ kind, startMs }: PendingWork): boolean {
  return kind === 'operation' && getTimestampMs() - startMs > settings.timeoutMs;
}

/** A long poll and everything that its response starts is background work. */
function classifyLongPoll(work: PendingWork): void {
  const { longPollKeys } = settings;
  if (
    work.request &&
    longPollKeys.length > 0 &&
    longPollKeys.includes(getPollKey(work.request, isActionMutation(work)))
  )
    Object.assign(work.context, BACKGROUND_CONTEXT);
}
