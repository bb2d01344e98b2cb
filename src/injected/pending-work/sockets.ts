// Attributes a socket's messages to steps. A call whose protocol promises a reply is pending work, like a request. Any
// other message is background work, unless it follows one that the latest action sent.
import { formatRequestLine } from '../../shared/request-classification.ts';
import { listCallIds, listReplyIds } from '../../shared/socket-protocols.ts';
import { interceptConstructor, interceptMethod } from '../intercept.ts';
import { getTimestampMs } from '../natives.ts';
import {
  type AsyncContext,
  BACKGROUND_CONTEXT,
  contextByEventTarget,
  getCurrentContext,
  getLatestActionId,
  isBackgroundContext,
} from './async-context.ts';
import { trackUntilEvent } from './operations.ts';
import { getWaitSettings, registerPendingWork } from './registry.ts';

/** Engine.IO, the transport of Socket.IO, sends with POST requests and receives with a long poll. */
export const POLLING_SOCKET_URL_PATTERN = /[?&]transport=polling\b/;

/** An EventSource has no event of its own for `close`. */
const CLOSE_EVENT_TYPE = 'cortex-close';

/** Keyed by call id alone, because a reply can arrive over another transport than its call. */
const pendingCalls = new Map<string, { context: AsyncContext; completeWork(): void }>();
let lastActionSend: { context: AsyncContext; atMs: number } | undefined;

export function recordSocketSend(payload: unknown): void {
  const context = getCurrentContext();
  if (isBackgroundContext(context)) return;
  if (context.actionId !== undefined) lastActionSend = { context, atMs: getTimestampMs() };
  for (const callId of typeof payload === 'string' ? listCallIds(payload) : []) {
    pendingCalls.get(callId)?.completeWork();
    const completeWork = registerPendingWork({ kind: 'operation', context, label: 'the reply to a socket message' });
    pendingCalls.set(callId, { context, completeWork });
  }
}

/** Completes the calls that `payload` answers. Returns the context of its handlers, or undefined for background work. */
export function recordSocketMessage(payload: unknown): AsyncContext | undefined {
  let replyContext: AsyncContext | undefined;
  for (const replyId of typeof payload === 'string' && pendingCalls.size > 0 ? listReplyIds(payload) : []) {
    const call = pendingCalls.get(replyId);
    pendingCalls.delete(replyId);
    call?.completeWork();
    replyContext ??= call?.context;
  }
  const followsSend =
    lastActionSend?.context.actionId === getLatestActionId() &&
    getTimestampMs() - (lastActionSend?.atMs ?? -Infinity) < getWaitSettings().timeoutMs;
  return replyContext ?? (followsSend ? lastActionSend?.context : undefined);
}

export function trackSockets(): void {
  interceptConstructor<EventSource>('EventSource', trackConnection);
  interceptMethod(EventSource.prototype, 'close', (callOriginal, _args, source) => {
    source.dispatchEvent(new Event(CLOSE_EVENT_TYPE));
    callOriginal();
  });
  interceptConstructor<WebSocket>('WebSocket', (socket) => {
    trackConnection(socket);
    socket.addEventListener('message', ({ data }) => {
      const context = recordSocketMessage(data) ?? BACKGROUND_CONTEXT;
      contextByEventTarget.set(socket, context);
    });
  });
  interceptMethod(WebSocket.prototype, 'send', (callOriginal, args) => {
    recordSocketSend(args[0]);
    callOriginal(...args);
  });
}

/** A connection is pending work until it is open. Its later events are background work. */
function trackConnection(connection: EventSource | WebSocket): void {
  const request = { method: 'GET', url: connection.url };
  trackUntilEvent(connection, ['open', 'error', CLOSE_EVENT_TYPE], {
    kind: 'request',
    request,
    label: formatRequestLine(request),
  });
}
