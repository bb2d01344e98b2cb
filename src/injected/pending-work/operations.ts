// Tracks the asynchronous browser APIs, other than the network, on which an app's next step or stored data can depend.
import { interceptMethod } from '../intercept.ts';
import { contextByEventTarget, enterContext, getCurrentContext } from './async-context.ts';
import { type PendingWork, registerPendingWork, trackPromise } from './registry.ts';
import { MAX_DEBOUNCE_DELAY_MS } from './wait-rules.ts';

const PROMISE_METHODS_BY_INTERFACE: Record<string, string[]> = {
  Blob: ['text', 'arrayBuffer', 'bytes'],
  Cache: ['match', 'put', 'add', 'addAll', 'delete'],
  CacheStorage: ['open', 'match', 'delete'],
  Clipboard: ['write', 'writeText'],
  FileSystemFileHandle: ['getFile', 'createWritable'],
  FileSystemWritableFileStream: ['write'],
  Scheduler: ['yield'],
  SubtleCrypto: ['digest', 'encrypt', 'decrypt', 'sign', 'deriveBits', 'deriveKey', 'generateKey', 'importKey'],
};

export function trackOperations(): void {
  for (const [interfaceName, methods] of Object.entries(PROMISE_METHODS_BY_INTERFACE)) {
    const prototype: Record<string, () => Promise<unknown>> = Reflect.get(window, interfaceName)?.prototype ?? {};
    for (const method of methods.filter((name) => name in prototype)) {
      interceptMethod(prototype, method, (callOriginal, args) =>
        trackPromise(callOriginal(...args), {
          kind: 'operation',
          context: getCurrentContext(),
          label: `${interfaceName}.${method}`,
        }),
      );
    }
  }
  const schedulerPrototype:
    | { postTask(callback: unknown, options?: { delay?: number }): Promise<unknown> }
    | undefined = Reflect.get(window, 'Scheduler')?.prototype;
  if (schedulerPrototype) {
    interceptMethod(schedulerPrototype, 'postTask', (callOriginal, args) =>
      (args[1]?.delay ?? 0) > MAX_DEBOUNCE_DELAY_MS
        ? callOriginal(...args)
        : trackPromise(callOriginal(...args), {
            kind: 'operation',
            context: getCurrentContext(),
            label: 'a scheduled task',
          }),
    );
  }
  interceptMethod(IDBFactory.prototype, 'open', (callOriginal, args) =>
    trackUntilEvent(callOriginal(...args), ['success', 'error', 'blocked'], {
      kind: 'operation',
      label: 'an IndexedDB connection',
    }),
  );
  interceptMethod(IDBDatabase.prototype, 'transaction', (callOriginal, args) =>
    trackUntilEvent(callOriginal(...args), ['complete', 'abort'], {
      kind: 'operation',
      label: 'an IndexedDB transaction',
    }),
  );
  for (const method of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer'] as const) {
    interceptMethod(FileReader.prototype, method, (callOriginal, args, reader) => {
      callOriginal(...(args as [Blob]));
      trackUntilEvent(reader, ['loadend'], { kind: 'operation', label: 'a FileReader' });
    });
  }
}

/** Registers pending work that ends with the first of `eventTypes` on `target`. */
export function trackUntilEvent<Target extends EventTarget>(
  target: Target,
  eventTypes: string[],
  details: Pick<PendingWork, 'kind' | 'label' | 'request'>,
): Target {
  const context = { ...getCurrentContext() };
  contextByEventTarget.set(target, context);
  const completeWork = registerPendingWork({ ...details, context });
  const listenerController = new AbortController();
  const handleEnd = (): void => {
    listenerController.abort();
    completeWork();
    enterContext(context);
  };
  for (const type of eventTypes) target.addEventListener(type, handleEnd, { signal: listenerController.signal });
  return target;
}
