// Disables the APIs that can send data without passing through request interception.
import { interceptMethod } from '../intercept.ts';

const UNINTERCEPTED_APIS = [
  'SharedWorker',
  'WebTransport',
  'WebSocketStream',
  'RTCPeerConnection',
  'webkitRTCPeerConnection',
  'fetchLater',
];

export function blockNetworkWrites(): void {
  for (const name of UNINTERCEPTED_APIS) Reflect.deleteProperty(window, name);
  interceptMethod(WebSocket.prototype, 'send', () => {});
  // A worker can open its own sockets, so the `Worker` constructor loads an empty script instead.
  window.Worker = new Proxy(Worker, {
    construct: (NativeWorker) => new NativeWorker(URL.createObjectURL(new Blob([], { type: 'text/javascript' }))),
  });
  // Beacons and keepalive requests can be sent after the page unloads, when interception has ended.
  interceptMethod(Navigator.prototype, 'sendBeacon', () => true);
  interceptMethod(window, 'fetch', (callOriginal, [input, init]) => {
    const isKeepalive = init?.keepalive ?? (input instanceof Request && input.keepalive);
    return isKeepalive ? Promise.reject(new TypeError('Failed to fetch')) : callOriginal(input, init);
  });
  for (const method of ['submit', 'requestSubmit'] as const)
    interceptMethod(HTMLFormElement.prototype, method, () => {});
  const cancelEvent = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener('submit', cancelEvent, true);
}
