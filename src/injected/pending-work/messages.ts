// Tracks the app's messages. A reply cannot be predicted, so no wait includes it, but it prevents fast-forwarding.
import { notifyChange } from '../change-notifier.ts';
import { interceptMethod } from '../intercept.ts';
import { getTimestampMs } from '../natives.ts';
import { captureMessageContext, getCurrentContext, isBackgroundContext } from './async-context.ts';
import { getWaitSettings } from './registry.ts';

const SEND_METHOD_BY_INTERFACE = {
  WebSocket: 'send',
  RTCDataChannel: 'send',
  Worker: 'postMessage',
  ServiceWorker: 'postMessage',
  BroadcastChannel: 'postMessage',
};
const MAX_PENDING_MESSAGE_COUNT = 100;

/** The send times of the messages that have no reply yet. It has no entry for a channel without such a message. */
const sendTimesByChannel = new Map<EventTarget, number[]>();
let portMessageCount = 0;

/** Returns the number of `MessagePort.postMessage` calls, which increases while a scheduler has queued work. */
export function getPortMessageCount(): number {
  return portMessageCount;
}

/** Returns the time at which the last message without a reply stops counting as pending. */
export function getMessageExpiryMs(): number {
  const lastSendMs = Math.max(...sendTimesByChannel.values().flatMap((sendTimes) => sendTimes.slice(-1)));
  return lastSendMs + getWaitSettings().timeoutMs;
}

export function trackMessages(): void {
  interceptMethod(MessagePort.prototype, 'postMessage', (callOriginal, args) => {
    portMessageCount++;
    captureMessageContext();
    return callOriginal(...args);
  });
  for (const [interfaceName, method] of Object.entries(SEND_METHOD_BY_INTERFACE)) {
    const prototype: (EventTarget & Record<string, () => unknown>) | undefined = Reflect.get(
      window,
      interfaceName,
    )?.prototype;
    if (!prototype) continue;
    interceptMethod(prototype, method, (callOriginal, args, channel) => {
      if (!isBackgroundContext(getCurrentContext()))
        recordSentMessage(interfaceName === 'ServiceWorker' ? navigator.serviceWorker : channel);
      return callOriginal(...args);
    });
  }
}

function recordSentMessage(channel: EventTarget): void {
  const nowMs = getTimestampMs();
  const sendTimes = sendTimesByChannel.get(channel)?.filter((sendMs) => nowMs - sendMs < getWaitSettings().timeoutMs);
  sendTimesByChannel.set(channel, [...(sendTimes ?? []).slice(1 - MAX_PENDING_MESSAGE_COUNT), nowMs]);
  channel.addEventListener('message', handleReply);
}

function handleReply(this: EventTarget): void {
  const sendTimes = sendTimesByChannel.get(this);
  sendTimes?.shift();
  if (sendTimes?.length !== 0) return;
  sendTimesByChannel.delete(this);
  notifyChange();
}
