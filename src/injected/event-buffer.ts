import type { PageEvent } from '../model/page-events.ts';
import { notifyChange } from './change-notifier.ts';
import { takeStoredBatch, writeStoredBatch } from './event-storage.ts';
import { getTimestampMs, setNativeTimeout, stringifyJson } from './natives.ts';
import { getOrigin } from './pending-work/async-context.ts';
import { getTabOffsetMs, inheritDateOffset } from './pending-work/clock.ts';
import {
  type BufferedEvent,
  type ControlMessage,
  EVENT_BINDING,
  type EventBatch,
  type EventOrigin,
} from './protocol.ts';

/** A flush is delayed so that the events can be included in the next reply, which saves two messages. */
const FLUSH_DELAY_MS = { activeTab: 400, inactiveTab: 20 };
/** Duration after a driver call during which a tab counts as active. */
const ACTIVE_TAB_WINDOW_MS = 1000;
const MAX_UNSENT_EVENT_COUNT = 2000;

const documentId = Math.random().toString(36).slice(2);
let unacknowledgedEvents: BufferedEvent[] = [];
let lastSeq = 0;
let sentSeq = 0;
let droppedEventCount = 0;
let isFlushScheduled = false;
let lastDriverCallMs = -Infinity;
let isNavigationPending = false;
let shouldRecordCauses = false;
let restoredBatch: EventBatch | undefined;
const unloadingListeners = new Set<() => void>();

export function recordEvent(event: PageEvent | ControlMessage, origin?: EventOrigin): void {
  if (event.type === 'emitted' && lastSeq - sentSeq > MAX_UNSENT_EVENT_COUNT) {
    droppedEventCount++;
    return;
  }
  const cause = shouldRecordCauses ? getOrigin() : undefined;
  unacknowledgedEvents.push({ ...event, origin, cause, seq: ++lastSeq, timestampMs: getTimestampMs() });
  notifyChange();
  // Flush before the app's handlers run, because they may close or replace the document.
  // A request is announced before it is sent, so that the driver has its origin when the browser reports it.
  if (event.type === 'input' || event.type === 'request-start' || (event.type === 'filled' && canUnloadWithoutEvent()))
    flushEvents();
  else if (isNavigationPending || ['persistent-state', 'clipboard-write'].includes(event.type) || isFailureEvent(event))
    queueMicrotask(flushEvents);
  else if (!isFlushScheduled) {
    isFlushScheduled = true;
    setNativeTimeout(
      flushEvents,
      window === top && getTimestampMs() - lastDriverCallMs < ACTIVE_TAB_WINDOW_MS
        ? FLUSH_DELAY_MS.activeTab
        : FLUSH_DELAY_MS.inactiveTab,
    );
  }
}

export function enableCauseRecording(): void {
  shouldRecordCauses = true;
}

export function recordDriverCall(): void {
  lastDriverCallMs = getTimestampMs();
}

function isFailureEvent(event: PageEvent | ControlMessage): boolean {
  if (event.type === 'request-end')
    return (event.result.status ?? 500) >= 400 || event.result.errorProtocol !== undefined;
  return (event.type === 'outcome' || event.type === 'message') && !event.ok;
}

export function getLatestSequenceNumber(): number {
  return lastSeq;
}

export function hasUnsentEvents(): boolean {
  return lastSeq > sentSeq;
}

export function takeEventBatch(): EventBatch {
  if (droppedEventCount > 0) recordEvent({ type: 'dropped', count: droppedEventCount });
  droppedEventCount = 0;
  sentSeq = lastSeq;
  return { documentId, sentAtMs: getTimestampMs(), entries: unacknowledgedEvents, restoredBatch };
}

export function acknowledgeEvents(acknowledgedDocumentId: string, sequenceNumber: number): void {
  if (acknowledgedDocumentId !== documentId) return;
  unacknowledgedEvents = unacknowledgedEvents.filter((entry) => entry.seq > sequenceNumber);
  restoredBatch = undefined;
}

/** Returns true in a frame or popup, which can be removed or closed without a navigation event. */
export function canUnloadWithoutEvent(): boolean {
  return window !== top || window.opener !== null;
}

export function isDocumentUnloading(): boolean {
  return isNavigationPending;
}

/** While `isPending` is true, events are flushed immediately, because the document can be destroyed at any time. */
export function setUnloadingState(isPending: boolean): void {
  isNavigationPending = isPending;
  if (!isPending) return;
  for (const listener of unloadingListeners) listener();
  recordEvent({ type: 'unloading' });
  flushEvents();
}

/**
 * Calls `listener` when a navigation starts, early enough to deliver its events. Returns a function that removes it.
 */
export function addUnloadingListener(listener: () => void): () => void {
  unloadingListeners.add(listener);
  return () => unloadingListeners.delete(listener);
}

export function restorePendingEvents(): void {
  restoredBatch = takeStoredBatch();
  inheritDateOffset(restoredBatch?.dateOffsetMs ?? 0);
}

export function persistPendingEvents(): void {
  const dateOffsetMs = getTabOffsetMs();
  if (dateOffsetMs > 0 || unacknowledgedEvents.some(({ type }) => type !== 'unloading'))
    writeStoredBatch({ ...takeEventBatch(), dateOffsetMs });
}

export function flushEvents(): void {
  isFlushScheduled = false;
  const sendBatch = Reflect.get(window, EVENT_BINDING) as ((batch: string) => Promise<number>) | undefined;
  if (!sendBatch || !hasUnsentEvents()) return;
  sendBatch(stringifyJson(takeEventBatch())).then(
    (sequenceNumber) => acknowledgeEvents(documentId, sequenceNumber),
    () => {},
  );
}
