import { getAncestors, shadowRoots } from '../dom/tree.ts';

let hasStartedAnimation = false;

export function recordAnimationStart(): void {
  hasStartedAnimation = true;
}

/** Returns true if an animation has started since the previous call. */
export function takeAnimationStartFlag(): boolean {
  const previousValue = hasStartedAnimation;
  hasStartedAnimation = false;
  return previousValue;
}

/** Returns the time until `animation` ends. Infinity if it never does, or if scrolling drives it. */
export function getRemainingMs({ effect, currentTime, playbackRate, timeline }: Animation): number {
  const endTime = effect?.getComputedTiming().endTime;
  if (!(timeline instanceof DocumentTimeline) || typeof endTime !== 'number' || playbackRate === 0) return Infinity;
  return (playbackRate > 0 ? endTime - Number(currentTime) : Number(currentTime)) / Math.abs(playbackRate);
}

export function advanceAnimations(animations: Animation[], durationMs: number): void {
  for (const animation of animations.filter(isAnimationRunning)) {
    const remainingMs = getRemainingMs(animation);
    if (remainingMs <= durationMs) animation.finish();
    else if (remainingMs < Infinity)
      animation.currentTime = Number(animation.currentTime) + durationMs * animation.playbackRate;
  }
}

const isAnimationRunning = ({ playState }: Animation): boolean => playState === 'running';

export function getAncestorAnimations(element: Element): Animation[] {
  return getAncestors(element).flatMap((ancestor) => ancestor.getAnimations().filter(isAnimationRunning));
}

export function getRunningAnimations(): Animation[] {
  return [document, ...shadowRoots].flatMap((root) => root.getAnimations().filter(isAnimationRunning));
}
