import { clearNativeTimeout, setNativeTimeout } from './natives.ts';

/** Layout, focus, field properties and child frames change without an event, so a search for a target also polls. */
const POLL_INTERVAL_MS = 40;

let changeVersion = 0;
const pendingResolvers = new Set<() => void>();

export function getChangeVersion(): number {
  return changeVersion;
}

/** Increments the change version and resolves every pending `waitForChange` call. */
export function notifyChange(): void {
  changeVersion++;
  for (const resolveWait of pendingResolvers) resolveWait();
}

/** Resolves at the first change after `knownVersion`, or after `timeoutMs`. */
export function waitForChange(knownVersion: number, timeoutMs = POLL_INTERVAL_MS): Promise<void> {
  if (changeVersion !== knownVersion) return Promise.resolve();
  return new Promise((resolve) => {
    const resolveWait = (): void => {
      pendingResolvers.delete(resolveWait);
      clearNativeTimeout(timerId);
      resolve();
    };
    const timerId = timeoutMs < Infinity ? setNativeTimeout(resolveWait, Math.ceil(timeoutMs)) : undefined;
    pendingResolvers.add(resolveWait);
  });
}
