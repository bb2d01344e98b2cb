/** Two occurrences are an ordinary repeat, such as a refetch or a retry. */
export const MIN_LOOP_OCCURRENCE_COUNT = 3;

/**
 * Detects the chains of one step that never end. No repeat proves that, because a chain may be reading pages or waiting
 * for a job, so work is endless only once it has recurred for longer than the step timeout.
 */
export class RecurrenceTracker {
  private readonly occurrences = new Map<string, { firstMs: number; count: number }>();

  /** Records that work with `signature` starts at `nowMs`. Returns true if that work is an endless loop. */
  recordOccurrence(signature: string, nowMs: number, timeoutMs: number): boolean {
    const occurrence = this.occurrences.get(signature) ?? { firstMs: nowMs, count: 0 };
    this.occurrences.set(signature, occurrence);
    return ++occurrence.count >= MIN_LOOP_OCCURRENCE_COUNT && nowMs - occurrence.firstMs > timeoutMs;
  }
}
