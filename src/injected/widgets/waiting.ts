import { getChangeVersion } from '../change-notifier.ts';
import { getTimestampMs, waitForNextFrame } from '../natives.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { getPendingWork, getWaitSettings } from '../pending-work/registry.ts';
import type { InputActions } from './widget.ts';

/**
 * Maximum number of frames to poll while the DOM changes. A script-driven animation is not pending work, but may change
 * the DOM indefinitely.
 */
const MAX_CHANGING_FRAME_COUNT = 20;

/** Polls `getValue` until it is truthy, or until the page has no pending work that could change its result. */
export async function pollUntilIdle<Value>(
  input: InputActions,
  getValue: () => Value | undefined | false,
  timeoutMs = getWaitSettings().timeoutMs,
): Promise<Value | undefined> {
  const deadlineMs = getTimestampMs() + timeoutMs;
  const isIdle = (): boolean => getPendingWork().length === 0;
  for (let frameCount = 0; frameCount < MAX_CHANGING_FRAME_COUNT; frameCount++) {
    const outcome = await input.pollWithTimeout(deadlineMs - getTimestampMs(), () => {
      const value = getValue();
      return value ? { value } : isIdle() && { value: undefined };
    });
    if (!outcome || outcome.value) return outcome?.value;
    const changeVersion = getChangeVersion();
    await waitForNextFrame();
    await waitForNextFrame();
    await flushRendering();
    if ((isIdle() && getChangeVersion() === changeVersion) || getTimestampMs() > deadlineMs) break;
  }
  return getValue() || undefined;
}

/**
 * Waits for animation frames and short timers, in which a widget commits, closes or restores focus. Longer timers are
 * ignored.
 */
export async function waitForWidgetUpdate(input: InputActions): Promise<void> {
  const hasImmediateWork = (): boolean =>
    getPendingWork().some(({ kind, delayMs = 0 }) => kind === 'animation-frame' || (kind === 'timer' && delayMs <= 20));
  await flushRendering();
  for (let iteration = 0; iteration < 3 && hasImmediateWork(); iteration++) {
    await input.pollWithTimeout(100, () => !hasImmediateWork());
    await flushRendering();
  }
}
