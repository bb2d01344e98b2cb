// Decides which pending work each kind of wait includes. Every wait in the page is derived from this module.
import type { WaitLevel } from '../protocol.ts';

/** Timers up to this delay are part of rendering. */
export const MAX_RENDERING_DELAY_MS = 50;
/** The longest timer that counts as a debounce, and the longest chain that counts as rendering. */
export const MAX_DEBOUNCE_DELAY_MS = 1000;
export const FRAME_DURATION_MS = 16;
/** A longer chain of animation frames is a scripted animation. */
const MAX_RENDERING_FRAME_COUNT = 3;

export interface WorkTraits {
  /** `operation` is a storage transaction or another promise of a browser API. */
  kind: 'timer' | 'animation-frame' | 'request' | 'operation';
  context: { actionId?: number; isPageLoad?: boolean; isTyping?: boolean; frameCount: number; renderingMs: number };
  delayMs?: number;
  isEventStream?: boolean;
}

/** True if a wait at `level` includes `work`, which must not be background work. */
export function isWorkAwaited(work: WorkTraits, level: WaitLevel, timeoutMs: number): boolean {
  const { kind, context, delayMs = 0 } = work;
  if (kind === 'request' || kind === 'operation') return level !== 'action' || !work.isEventStream;
  const isShortChain = context.renderingMs <= MAX_DEBOUNCE_DELAY_MS;
  if (kind === 'animation-frame') {
    const isActionAnimation = level === 'unload' && context.actionId !== undefined && isShortChain;
    return isActionAnimation || context.frameCount <= MAX_RENDERING_FRAME_COUNT;
  }
  if (level === 'action' && !context.isTyping) return delayMs <= MAX_RENDERING_DELAY_MS && isShortChain;
  const isStepWork = context.actionId !== undefined || context.isPageLoad;
  return delayMs <= MAX_DEBOUNCE_DELAY_MS || (level === 'unload' && Boolean(isStepWork) && delayMs <= timeoutMs);
}
