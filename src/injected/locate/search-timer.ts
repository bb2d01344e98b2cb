import { getTimestampMs } from '../natives.ts';
import { getWaitSettings } from '../pending-work/registry.ts';
import type { Task } from '../task.ts';

/** The time limit of a search for an `if` condition, which has no timeout. Below the driver's grace periods. */
const CONDITION_TIMEOUT_MS = window === top ? 4000 : 700;
const SYNC_INTERVAL_MS = 200;

/** `first`: no search of the step has completed yet. Only such a search extends the step's deadline. */
export type SearchKind = 'first' | 'repeated' | 'condition';

/** Limits the search of one list. The step's deadline cannot, because each wait for an endless list extends it. */
export class SearchTimer {
  private deadlineMs: number;
  private unreportedMs = 0;

  constructor(
    private readonly task: Task,
    private readonly kind: SearchKind,
  ) {
    this.deadlineMs = getTimestampMs() + (kind === 'condition' ? CONDITION_TIMEOUT_MS : getWaitSettings().timeoutMs);
  }

  hasTimedOut(): boolean {
    return getTimestampMs() > this.deadlineMs || (this.task.isExpired && this.kind !== 'condition');
  }

  /** Excludes `durationMs` from the step timeout, within the driver's limit on waits for pending work. */
  async excludeDuration(durationMs: number): Promise<void> {
    if (this.kind !== 'first') return;
    this.deadlineMs += durationMs;
    this.unreportedMs += durationMs;
    if (this.unreportedMs < SYNC_INTERVAL_MS && !this.task.isExpired) return;
    const [waitedMs, sentAtMs] = [this.unreportedMs, getTimestampMs()];
    this.unreportedMs = 0;
    await this.task.sendDriverRequest({
      type: 'sync',
      level: 'idle',
      waitedMs,
      totalWaitedMs: waitedMs,
      overdueRequests: [],
    });
    this.deadlineMs += getTimestampMs() - sentAtMs;
  }
}
