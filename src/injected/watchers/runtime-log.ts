// Records the events of the app's CortexUI runtime, which either dispatches them as `cortexui:event` or only appends
// them to a log.
import { recordEvent } from '../event-buffer.ts';
import { setNativeTimeout, stringifyJson } from '../natives.ts';
import { getOrigin } from '../pending-work/async-context.ts';
import type { EventOrigin } from '../protocol.ts';
import { bannerIds } from './banners.ts';
import { createListDiffer } from './watcher.ts';

type EventFields = Record<string, unknown>;

const RUNTIMES = [
  { global: '__CORTEX_UI__', isPublishedRuntime: false },
  { global: 'CORTEX_UI', isPublishedRuntime: true },
  { global: '__DOMGLYPH__', isPublishedRuntime: true },
];
const LOG_POLL_INTERVAL_MS = 50;
const IGNORED_EVENT_TYPES = ['mutation_observed'];

const diffLogEntries = createListDiffer<{ fields: EventFields; isPublishedRuntime: boolean }>(({ fields }) =>
  stringifyJson(fields),
);
/**
 * The type and ID of each event received as `cortexui:event`. Reading these from the log too would record them twice.
 */
const dispatchedEventKeys = new Set<string>();
let isPollScheduled = false;

const findFirstString = (...values: unknown[]): string | undefined =>
  values.find((value) => typeof value === 'string') as string | undefined;

function normalizeEvent(fields: EventFields): { type: string; id?: string; result?: string; message?: string } {
  const mergedFields: EventFields = {
    ...fields,
    ...(fields.payload as EventFields),
    ...(typeof fields.detail === 'object' && fields.detail),
  };
  return {
    type: String(fields.type),
    id: findFirstString(
      fields.type === 'form_submitted' && mergedFields.formId,
      mergedFields.actionId,
      mergedFields.targetId,
      mergedFields.formId,
      mergedFields.fieldId,
    ),
    result: findFirstString(mergedFields.result),
    message: findFirstString(
      mergedFields.message,
      mergedFields.error,
      (mergedFields.error as EventFields | undefined)?.message,
      fields.detail,
    ),
  };
}

function recordRuntimeEvent(
  { type, id, result, message }: ReturnType<typeof normalizeEvent>,
  origin?: EventOrigin,
): void {
  if (IGNORED_EVENT_TYPES.includes(type)) return;
  const names = id ? [id] : [];
  recordEvent({ type: 'emitted', emitted: type, id, result, message }, origin);
  if (type === 'form_submitted') recordEvent({ type: 'submit', names });
  if (type !== 'action_completed' && type !== 'action_failed') return;
  recordEvent(
    { type: 'outcome', ok: type === 'action_completed' && result !== 'error', names, message, via: 'event' },
    origin,
  );
}

export function addRuntimeListener(): void {
  window.addEventListener('cortexui:event', handleRuntimeEvent, true);
}

function handleRuntimeEvent(event: Event): void {
  const fields = normalizeEvent((event as CustomEvent<EventFields>).detail ?? {});
  dispatchedEventKeys.add(`${fields.type} ${fields.id}`);
  recordRuntimeEvent(fields, getOrigin());
}

function hasRuntime(): boolean {
  return RUNTIMES.some(({ global }) => global in window);
}

/** Reads the log now and then every `LOG_POLL_INTERVAL_MS`, because appending to it emits no event. */
export function pollRuntimeLog(): void {
  if (!hasRuntime()) return;
  readRuntimeLog();
  if (isPollScheduled) return;
  isPollScheduled = true;
  setNativeTimeout(() => {
    isPollScheduled = false;
    pollRuntimeLog();
  }, LOG_POLL_INTERVAL_MS);
}

function readRuntimeLog(): void {
  const logs = new Map(
    RUNTIMES.map(({ global, isPublishedRuntime }) => [Reflect.get(window, global), isPublishedRuntime]),
  );
  try {
    const entries = [...logs].flatMap(([runtime, isPublishedRuntime]) => {
      const log: EventFields[] = [...(runtime?.getRecentEvents?.() ?? [])];
      return (isPublishedRuntime ? log.reverse() : log).map((fields) => ({ fields, isPublishedRuntime }));
    });
    for (const { fields, isPublishedRuntime } of diffLogEntries(entries).added) {
      const event = normalizeEvent(fields);
      const isBanner = isPublishedRuntime && bannerIds.has(event.id ?? '');
      if (!isBanner && !dispatchedEventKeys.has(`${event.type} ${event.id}`)) recordRuntimeEvent(event);
    }
  } catch {
    // `getRecentEvents` may throw before the runtime is initialized. The next poll retries.
  }
}
