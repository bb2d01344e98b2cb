// A response is pending work while the page reads its body, whole or as a stream. An unread body cannot affect the page.
import { interceptMethod } from '../intercept.ts';
import { getCurrentContext, getLatestActionId } from './async-context.ts';
import { type PendingWork, trackPromise } from './registry.ts';

/** Maps a response, and each stream, reader and clone that is derived from it, to the work of its request. */
const workBySource = new WeakMap<object, PendingWork>();

const MAX_RETAINED_RESPONSE_COUNT = 20;
/** Captured before they are intercepted, because `drainResponses` is not the app's work. */
const { clone: cloneNatively, arrayBuffer: readNatively } = Response.prototype;
let retainedResponses: { response: Response; actionId?: number }[] = [];

/** Keeps the responses of the latest action, for `drainResponses`. */
export function retainResponse(response: Response, { context: { actionId } }: PendingWork): void {
  if (actionId !== getLatestActionId()) return;
  retainedResponses = retainedResponses.filter((entry) => entry.actionId === actionId);
  if (retainedResponses.push({ response, actionId }) > MAX_RETAINED_RESPONSE_COUNT) retainedResponses.shift();
}

/** Reads a copy of each unread response from `url`, because the browser receives a body only as the page reads it. */
export function drainResponses(url: string): void {
  for (const { response } of retainedResponses)
    if (response.url === url && !response.bodyUsed && !response.body?.locked)
      readNatively.call(cloneNatively.call(response)).catch(() => {});
}

export function registerResponse(response: Response, work: PendingWork): void {
  const isEventStream = response.headers.get('content-type')?.includes('text/event-stream');
  workBySource.set(response, { ...work, isEventStream });
  if (response.body) workBySource.set(response.body, { ...work, isEventStream });
}

export function trackResponseBodies(): void {
  for (const method of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'] as const) {
    if (!(method in Response.prototype)) continue;
    interceptMethod(Response.prototype, method, (callOriginal, _args, response) => {
      const work = workBySource.get(response) ?? workBySource.get(response.body ?? response);
      return trackPromise(
        callOriginal(),
        work ?? { kind: 'operation', context: getCurrentContext(), label: 'the body of a response' },
      ) as never;
    });
  }
  interceptMethod(Response.prototype, 'clone', (callOriginal, _args, response) => {
    const clone = callOriginal();
    const work = workBySource.get(response);
    // Cloning replaces the body stream of `response` too.
    if (work) for (const copy of [response, clone]) registerResponse(copy, work);
    return clone;
  });
  const streamPrototype = ReadableStream.prototype as unknown as Record<PropertyKey, () => object>;
  for (const method of ['getReader', 'pipeThrough', 'tee', 'values', Symbol.asyncIterator]) {
    if (!(method in streamPrototype)) continue;
    interceptMethod(streamPrototype, method, (callOriginal, args, stream) => {
      const result = callOriginal(...args);
      const work = workBySource.get(stream);
      if (work) for (const source of [result].flat()) workBySource.set(source, work);
      if (work && 'next' in result) trackReads(result, 'next');
      return result;
    });
  }
  trackReads(ReadableStream.prototype, 'pipeTo');
  trackReads(ReadableStreamDefaultReader.prototype, 'read');
}

function trackReads(owner: object, method: string): void {
  interceptMethod(owner as Record<string, () => Promise<unknown>>, method, (callOriginal, args, source) => {
    const work = workBySource.get(source);
    return work ? trackPromise(callOriginal(...args), work) : callOriginal(...args);
  });
}
