// Detects the use of APIs whose state or writes outlive the document. A page that used one is not reused.

import { isDocumentUnloading, persistPendingEvents, recordEvent } from '../event-buffer.ts';
import { interceptConstructor, interceptMethod } from '../intercept.ts';

const PERSISTENT_METHODS_BY_INTERFACE: Record<string, string[]> = {
  IDBFactory: ['open'],
  CacheStorage: ['open'],
  StorageManager: ['getDirectory', 'persist'],
  StorageBucketManager: ['open'],
  CookieStore: ['set'],
  ServiceWorkerContainer: ['register'],
  CredentialsContainer: ['create', 'store'],
  Navigator: ['sendBeacon'],
  Geolocation: ['getCurrentPosition', 'watchPosition'],
  MediaDevices: ['getUserMedia'],
};

const UNLOAD_EVENTS = ['pagehide', 'unload', 'visibilitychange'];

let hasPersistentState = false;
let isUnloadPrepared = false;
let hasUnloadListener = false;

export function recordPersistentState(): void {
  if (hasPersistentState) return;
  hasPersistentState = true;
  recordEvent({ type: 'persistent-state' });
  if (isUnloadPrepared || isDocumentUnloading()) persistPendingEvents();
}

export function prepareUnload(): void {
  isUnloadPrepared = true;
  if (hasPersistentState) persistPendingEvents();
}

export function trackPersistentState(): void {
  const owners = Object.entries(PERSISTENT_METHODS_BY_INTERFACE).map(([name, methods]) => [
    Reflect.get(window, name)?.prototype,
    methods,
  ]);
  for (const [owner, methods] of [...owners, [window, ['fetchLater']], [window.Notification, ['requestPermission']]]) {
    for (const method of methods.filter((name: string) => owner?.[name])) {
      interceptMethod(owner as Record<string, () => unknown>, method, (callOriginal, args) => {
        recordPersistentState();
        return callOriginal(...args);
      });
    }
  }
  interceptConstructor('SharedWorker', recordPersistentState);
}

/** A request from an unload handler, even for an image, is invisible to the driver and outlives the document. */
function recordUnloadListener(): void {
  if (hasUnloadListener) return;
  hasUnloadListener = true;
  // The driver detects the unload of a top document when the next one loads. A removed frame has no next document.
  if (window === top) recordEvent({ type: 'unload-listener' });
  else recordPersistentState();
}

/** Must be called after the injected script has added its listeners, so that they are not counted. */
export function trackUnloadListeners(): void {
  interceptMethod(EventTarget.prototype, 'addEventListener', (callOriginal, args) => {
    if (UNLOAD_EVENTS.includes(args[0])) recordUnloadListener();
    callOriginal(...args);
  });
}

export function detectUnloadHandlers(): void {
  if (window.onpagehide || window.onunload || document.onvisibilitychange) recordUnloadListener();
}
