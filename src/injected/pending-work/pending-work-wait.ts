import { getChangeVersion, waitForChange } from '../change-notifier.ts';
import { isDocumentUnloading } from '../event-buffer.ts';
import { getTimestampMs, isScriptingDisabled, waitForDelay, waitForNextFrame } from '../natives.ts';
import type { SyncRequest, SyncResponse, WaitLevel } from '../protocol.ts';
import type { Task } from '../task.ts';
import { getRemainingMs, getRunningAnimations, recordAnimationStart, takeAnimationStartFlag } from './animations.ts';
import { hasUnreportedActivity } from './async-context.ts';
import { getClockTimeMs, isClockReplaced } from './clock.ts';
import { advanceClock, canFastForward, getNextEventDelayMs, hasPendingBrowserWork } from './fast-forward.ts';
import { flushRendering, getLoadTimeoutMs, isDocumentLoaded } from './idle.ts';
import { getMessageExpiryMs } from './messages.ts';
import { getPendingWork, getWaitSettings, isActionMutation, type PendingWork, setWaitSettings } from './registry.ts';
import { MAX_RENDERING_DELAY_MS } from './wait-rules.ts';

/**
 * One wait for the work of this document, and of the browser, that `level` includes. The driver extends the step's
 * deadline by the time that is reported in each `sync` request.
 */
export class PendingWorkWait {
  private readonly startMs = getTimestampMs();
  private readonly animationHorizonMs = getClockTimeMs() + getWaitSettings().timeoutMs;
  /** The requests and operations that outlasted the step timeout, and were reported to the driver. */
  private readonly overdueWork = new Set<PendingWork>();
  private lastSyncMs = this.startMs;
  private skippedSinceSyncMs = 0;
  private isSyncRequired: boolean;

  constructor(
    private readonly task: Task,
    private readonly level: WaitLevel,
    private readonly options: { isSyncRequired?: boolean; isRealTime?: boolean } = {},
  ) {
    this.isSyncRequired = options.isSyncRequired || isDocumentUnloading();
  }

  /** Resolves to undefined when the work has completed, or to a description of what was pending at the deadline. */
  async waitForCompletion(): Promise<string | undefined> {
    // Such a document has no work of its own, and runs no callback that could end a wait.
    if (isScriptingDisabled) return undefined;
    for (;;) {
      await flushRendering();
      const changeVersion = getChangeVersion();
      const pendingWork = this.listAwaitedWork();
      const newOverdueWork = pendingWork.filter((work) => this.getExpiryMs(work) <= getTimestampMs());
      const animationDelayMs = this.getAnimationDelayMs();
      const isComplete = pendingWork.length === 0 && animationDelayMs === Infinity && isDocumentLoaded();
      if (isComplete && this.level === 'unload' && takeAnimationStartFlag() && !isClockReplaced()) {
        // An animation's end event is dispatched in the frame after it has ended. A fake clock may never run that frame.
        await waitForNextFrame();
      } else if (isComplete && !this.needsSync()) return undefined;
      else if (isComplete || newOverdueWork.length > 0 || this.task.isExpired) {
        await this.syncWithDriver(newOverdueWork);
        if (this.task.isExpired) return this.describePendingRequest();
      } else if (this.canSkip(pendingWork)) await this.skipToNextEvent();
      else {
        this.isSyncRequired = true;
        await waitForChange(changeVersion, Math.min(animationDelayMs, this.getNextExpiryDelayMs(pendingWork)));
      }
    }
  }

  /** An input must not overtake a slow mutating request, so that wait continues until the deadline. */
  private listAwaitedWork(): PendingWork[] {
    return getPendingWork(this.level).filter(
      (work) => !this.overdueWork.has(work) || (this.level === 'action' && isActionMutation(work)),
    );
  }

  private needsSync(): boolean {
    return this.isSyncRequired || hasUnreportedActivity() || hasPendingBrowserWork();
  }

  private async syncWithDriver(overdueWork: PendingWork[] = []): Promise<void> {
    for (const work of overdueWork) this.overdueWork.add(work);
    const sentAtMs = getTimestampMs();
    const { settings, waitedMs } = await this.task.sendDriverRequest<SyncResponse>({
      type: 'sync',
      level: this.level,
      waitedMs: sentAtMs - this.lastSyncMs,
      totalWaitedMs: getTimestampMs() - this.startMs,
      overdueRequests: overdueWork.flatMap((work) =>
        work.request ? { request: work.request, isActionMutation: isActionMutation(work) } : [],
      ),
    } satisfies SyncRequest);
    setWaitSettings(settings);
    // The latency of this round trip is reported with the next one, so that it does not consume the step timeout.
    this.lastSyncMs = sentAtMs + waitedMs;
    this.skippedSinceSyncMs = 0;
    this.isSyncRequired = false;
  }

  private canSkip(pendingWork: PendingWork[]): boolean {
    return !this.options.isRealTime && pendingWork.every(({ kind }) => kind === 'timer') && canFastForward();
  }

  private async skipToNextEvent(): Promise<void> {
    const delayMs = getNextEventDelayMs();
    // A callback may have started an import, which must not lose a race against a timer.
    if (this.skippedSinceSyncMs + delayMs > MAX_RENDERING_DELAY_MS && this.needsSync()) return this.syncWithDriver();
    const animationCount = getRunningAnimations().length;
    this.skippedSinceSyncMs += advanceClock(Math.max(1, delayMs));
    await (getRunningAnimations().length < animationCount ? waitForNextFrame() : waitForDelay(0));
  }

  /** Before the page unloads, a mutating request gets a full step timeout, because it otherwise fails its action. */
  private getExpiryMs(work: PendingWork): number {
    if (work.kind === 'timer' || work.kind === 'animation-frame' || this.overdueWork.has(work)) return Infinity;
    const isFinalWait = this.level === 'unload' && isActionMutation(work);
    return Math.max(work.startMs, isFinalWait ? this.startMs : 0) + getWaitSettings().timeoutMs;
  }

  /** Returns the time until a state changes that no event announces. */
  private getNextExpiryDelayMs(pendingWork: PendingWork[]): number {
    const nowMs = getTimestampMs();
    const expiryTimesMs = [
      ...pendingWork.map((work) => this.getExpiryMs(work)),
      getMessageExpiryMs(),
      getLoadTimeoutMs(),
    ];
    return Math.min(...expiryTimesMs.filter((expiryMs) => expiryMs > nowMs)) - nowMs;
  }

  /** Returns the time until the next animation that this wait includes ends, or Infinity if there is none. */
  private getAnimationDelayMs(): number {
    if (this.level !== 'unload') return Infinity;
    const delayMs = Math.min(...getRunningAnimations().map(getRemainingMs));
    if (getClockTimeMs() + delayMs > this.animationHorizonMs) return Infinity;
    recordAnimationStart();
    return delayMs;
  }

  /** Timers that are pending at the deadline are ignored, because a test may have paused the page's clock. */
  private describePendingRequest(): string | undefined {
    return this.listAwaitedWork().find(({ kind }) => kind === 'request')?.label;
  }
}
