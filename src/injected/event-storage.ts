// The browser may drop messages from a document while its successor loads. An unloading document therefore writes its
// pending events to sessionStorage, and the next same-origin document removes them before the app can read them.
import { parseJson, stringifyJson } from './natives.ts';
import { EVENT_BINDING, type EventBatch } from './protocol.ts';

export function writeStoredBatch(batch: EventBatch): void {
  accessSessionStorage((storage) => storage.setItem(EVENT_BINDING, stringifyJson(batch)));
}

export function takeStoredBatch(): EventBatch | undefined {
  return accessSessionStorage((storage) => {
    const json = storage.getItem(EVENT_BINDING);
    if (json === null) return undefined;
    storage.removeItem(EVENT_BINDING);
    return parseJson(json) as EventBatch;
  });
}

function accessSessionStorage<Result>(runOperation: (storage: Storage) => Result): Result | undefined {
  try {
    return window === top ? runOperation(sessionStorage) : undefined;
  } catch {
    // sessionStorage throws in a sandboxed or blank page, and when its quota is exceeded.
    return undefined;
  }
}
