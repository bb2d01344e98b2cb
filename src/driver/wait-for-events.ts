import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import type { PageDriver } from './page-driver.ts';

/**
 * Calls `findResult` after each event, and resolves to its first defined result, or to undefined when `deadline`
 * expires.
 */
export async function waitForEvents<Value>(
  driver: PageDriver,
  deadline: Deadline,
  findResult: () => Value | undefined | Promise<Value | undefined>,
): Promise<Value | undefined> {
  using _registration = driver.registerDeadline(deadline);
  for (let isLastAttempt = false; ;) {
    let hasNewEvents = false;
    const pollDeadline = new Deadline(deadline.isExpired ? 0 : deadline.durationMs);
    const interruptPoll = (): void => {
      hasNewEvents = true;
      pollDeadline.restartTimer(0);
    };
    const cleanupCallbacks = [
      driver[INTERNALS].eventLog.addEventListener(interruptPoll),
      deadline.addExpiryListener(interruptPoll),
    ];
    try {
      const result = await findResult();
      if (result !== undefined || isLastAttempt) return result;
      isLastAttempt = deadline.isExpired;
      if (hasNewEvents && !isLastAttempt) continue;
      const isLoading = driver.pendingNavigation !== undefined;
      await driver.runQuery('waitForEvents', undefined, pollDeadline);
      if (isLoading && !isLastAttempt) deadline.restartTimer();
    } finally {
      for (const removeListener of cleanupCallbacks) removeListener();
    }
  }
}
