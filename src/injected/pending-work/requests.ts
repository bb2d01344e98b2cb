// Intercepts the APIs with which a page sends requests.
import { recordEvent } from '../event-buffer.ts';
import { interceptConstructor, interceptMethod } from '../intercept.ts';
import { contextByEventTarget, enterContext } from './async-context.ts';
import { recordPersistentState } from './persistent-state.ts';
import { registerResponse, retainResponse } from './response-bodies.ts';
import { POLLING_SOCKET_URL_PATTERN, recordSocketMessage, recordSocketSend } from './sockets.ts';
import { recordWorkerStart, TrackedRequest } from './tracked-request.ts';

/** An error envelope is at the start of a body, or in one of the first rows of a stream. */
const MAX_INSPECTED_BODY_LENGTH = 2_000_000;

export function trackRequests(): void {
  trackFetch();
  trackXhr();
  interceptMethod(Navigator.prototype, 'sendBeacon', (callOriginal, args) => {
    startRequest('POST', args[0], { body: args[1], isKeepalive: true, isOpaque: true })?.completeWork();
    return callOriginal(...args);
  });
  interceptConstructor('Worker', recordWorkerStart);
  interceptConstructor('SharedWorker', (_worker, [scriptUrl]) =>
    recordEvent({ type: 'shared-worker', url: new URL(String(scriptUrl), document.baseURI).href }),
  );
}

/** Returns undefined unless `rawUrl` is an HTTP URL. */
function startRequest(
  method: string,
  rawUrl: unknown,
  options: ConstructorParameters<typeof TrackedRequest>[2],
): TrackedRequest | undefined {
  const url = URL.parse(String(rawUrl), document.baseURI);
  if (POLLING_SOCKET_URL_PATTERN.test(url?.href ?? '') && options.body) recordSocketSend(options.body);
  return url?.protocol.startsWith('http')
    ? new TrackedRequest(String(method).toUpperCase(), url.href.replace(/#.*/s, ''), options)
    : undefined;
}

function trackFetch(): void {
  interceptMethod(window, 'fetch', (callOriginal, args) => {
    const [input, init] = args;
    const inputRequest = input instanceof Request ? input : undefined;
    const getOption = <Key extends keyof RequestInit & keyof Request>(
      key: Key,
    ): RequestInit[Key] | Request[Key] | undefined => init?.[key] ?? inputRequest?.[key];
    const url = inputRequest?.url ?? String(input);
    const headers = parseHeaders(getOption('headers'));
    const isCrossOrigin = URL.parse(url, document.baseURI)?.origin !== location.origin;
    const request = startRequest(getOption('method') ?? 'GET', url, {
      body: init?.body,
      serverActionId: headers?.get('next-action') ?? undefined,
      isKeepalive: getOption('keepalive'),
      isOpaque: isCrossOrigin && getOption('mode') === 'no-cors',
    });
    if (!request) return callOriginal(...args);
    if (getOption('keepalive')) recordPersistentState();
    if (inputRequest && !init?.body && !inputRequest.bodyUsed && headers?.get('content-type')?.includes('json'))
      inputRequest
        .clone()
        .text()
        .then(
          (body) => request.setBody(body),
          () => {},
        );
    return callOriginal(...args).then(
      (response) => {
        void request.recordResponse({
          // An opaque response hides its status.
          status: response.status || 200,
          contentType: response.headers.get('content-type') ?? '',
          redirectUrl: response.redirected ? response.url : undefined,
          readBody: () => readReceivedText(response.clone()),
        });
        registerResponse(response, request.work);
        retainResponse(response, request.work);
        enterContext(request.work.context);
        return response;
      },
      (error) => {
        const signal = getOption('signal');
        request.recordFailure(Boolean(signal?.aborted) && signal?.reason?.name !== 'TimeoutError');
        enterContext(request.work.context);
        throw error;
      },
    );
  });
}

/** Returns as much of the body as arrives. Clients such as Apollo and tRPC abort a request once they have its result. */
async function readReceivedText({ body }: Response): Promise<string> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = '';
  while (reader && text.length < MAX_INSPECTED_BODY_LENGTH) {
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk?.value) return text;
    text += decoder.decode(chunk.value, { stream: true });
  }
  void reader?.cancel().catch(() => {});
  return text;
}

/** Returns undefined for invalid `headers`, for which `fetch` rejects. */
function parseHeaders(headers: HeadersInit | undefined): Headers | undefined {
  try {
    return new Headers(headers);
  } catch {
    return undefined;
  }
}

function trackXhr(): void {
  const targets = new WeakMap<XMLHttpRequest, [method: string, url: unknown]>();
  const requests = new WeakMap<XMLHttpRequest, TrackedRequest>();
  // Added before the app's listeners, which may reuse the object for the next request.
  function handleStateChange(this: XMLHttpRequest): void {
    const request = requests.get(this);
    if (!request || this.readyState !== XMLHttpRequest.DONE || this.status === 0) return;
    requests.delete(this);
    recordXhrResponse(this, request);
  }
  function handleFailure(this: XMLHttpRequest, { type }: Event): void {
    requests.get(this)?.recordFailure(type === 'abort');
    requests.delete(this);
  }
  interceptMethod(XMLHttpRequest.prototype, 'open', (callOriginal, args, xhr) => {
    // `open` cancels the previous request without an event.
    handleStateChange.call(xhr);
    handleFailure.call(xhr, new Event('abort'));
    targets.set(xhr, [args[0], args[1]]);
    xhr.addEventListener('readystatechange', handleStateChange, true);
    for (const type of ['abort', 'error', 'timeout']) xhr.addEventListener(type, handleFailure, true);
    return callOriginal(...args);
  });
  interceptMethod(XMLHttpRequest.prototype, 'send', (callOriginal, args, xhr) => {
    const target = xhr.readyState === XMLHttpRequest.OPENED && !requests.has(xhr) ? targets.get(xhr) : undefined;
    const request = target && startRequest(...target, { body: args[0] });
    if (request) {
      requests.set(xhr, request);
      contextByEventTarget.set(xhr, request.work.context);
    }
    try {
      callOriginal(...args);
    } catch (error) {
      // A synchronous request reports a network error only by throwing.
      handleFailure.call(xhr, new Event('error'));
      throw error;
    }
  });
}

function recordXhrResponse(xhr: XMLHttpRequest, request: TrackedRequest): void {
  const { status, responseURL, response, responseType } = xhr;
  void request.recordResponse({
    status,
    contentType: xhr.getResponseHeader('content-type') ?? '',
    redirectUrl: responseURL && responseURL !== request.work.request.url ? responseURL : undefined,
    readBody: () => (responseType === 'json' ? JSON.stringify(response) : typeof response === 'string' ? response : ''),
  });
  const isSocketPoll = request.work.request.method === 'GET' && POLLING_SOCKET_URL_PATTERN.test(responseURL);
  const context = (isSocketPoll && recordSocketMessage(response)) || request.work.context;
  contextByEventTarget.set(xhr, context);
  enterContext(context);
}
