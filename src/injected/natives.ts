// Captured before any app script runs, so that these functions bypass both timer tracking and fake clocks.
export const setNativeTimeout = window.setTimeout.bind(window);
export const setNativeInterval = window.setInterval.bind(window);
export const clearNativeTimeout = window.clearTimeout.bind(window);
export const reportNativeError = window.reportError.bind(window);
export const getTimestampMs = performance.now.bind(performance);
const { timeOrigin } = performance;
export const getEpochTimeMs = (): number => timeOrigin + getTimestampMs();
export const { parse: parseJson } = JSON;
const { stringify: nativeStringify } = JSON;

/** Ignores the `Array.prototype.toJSON` of Prototype.js and MooTools, which returns a string. */
export function stringifyJson(value: unknown): string {
  return nativeStringify(value, 'toJSON' in Array.prototype ? restoreArrayValue : undefined);
}

function restoreArrayValue(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return Array.isArray(this[key]) ? this[key] : value;
}

/** The driver can evaluate code in a document with scripting disabled, but listeners and timers never run there. */
export const isScriptingDisabled = matchMedia('(scripting: none)').matches;
const requestFrame = window.requestAnimationFrame.bind(window);
const { port1, port2 } = new MessageChannel();
const postPortMessage = port2.postMessage.bind(port2);
const pendingResolvers: (() => void)[] = [];
port1.onmessage = () => pendingResolvers.shift()?.();

/**
 * Resolves after the already queued event loop tasks have run. A MessageChannel avoids the minimum delay of a timer.
 */
export function waitForNextTask(): Promise<void> {
  return new Promise((resolve) => {
    pendingResolvers.push(resolve);
    postPortMessage(null);
  });
}

/** Resolves at the next animation frame, or after 100 ms, because a hidden or throttled frame does not paint. */
export function waitForNextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestFrame(() => resolve());
    setNativeTimeout(resolve, 100);
  });
}

export function waitForDelay(delayMs: number): Promise<void> {
  return new Promise((resolve) => setNativeTimeout(resolve, delayMs));
}
