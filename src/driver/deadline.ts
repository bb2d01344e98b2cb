/** A step's timeout. It runs in Node.js, because a test may have paused the page's timers. */
export class Deadline {
  readonly durationMs: number;
  private expiryMs: number;
  private listeners = new Set<() => void>();
  private timer?: NodeJS.Timeout;
  private isCancelled = false;
  private totalExtensionMs = 0;
  private pausedAtMs?: number;

  constructor(durationMs: number) {
    this.durationMs = durationMs;
    this.expiryMs = performance.now() + durationMs;
  }

  get isExpired(): boolean {
    return this.nowMs >= this.expiryMs;
  }

  private get nowMs(): number {
    return this.pausedAtMs ?? performance.now();
  }

  /** Keeps the remaining time constant until the result is disposed. */
  pauseTimer(): Disposable | undefined {
    if (this.pausedAtMs !== undefined) return undefined;
    this.pausedAtMs = performance.now();
    this.scheduleTimer();
    return {
      [Symbol.dispose]: () => {
        this.expiryMs += performance.now() - this.nowMs;
        this.pausedAtMs = undefined;
        this.scheduleTimer();
      },
    };
  }

  /**
   * Sets the expiry to `durationMs` from now. Called when the step progresses, or after a wait that is excluded from
   * the step timeout.
   */
  restartTimer(durationMs = this.durationMs): void {
    if (this.isCancelled) return;
    this.expiryMs = this.nowMs + durationMs;
    this.scheduleTimer();
  }

  /** Excludes a wait of `waitedMs` from the timeout, until such waits total `maxTotalMs`. */
  extendTimer(waitedMs: number, maxTotalMs: number): void {
    const extensionMs = Math.min(waitedMs, maxTotalMs - this.totalExtensionMs);
    this.totalExtensionMs += extensionMs;
    this.restartTimer(this.expiryMs + extensionMs - this.nowMs);
  }

  /** Expires the deadline permanently. */
  cancelTimer(): void {
    this.restartTimer(0);
    this.isCancelled = true;
  }

  /** Calls `handleExpiry` when the deadline expires. Returns a function that removes the listener. */
  addExpiryListener(handleExpiry: () => void): () => void {
    this.listeners.add(handleExpiry);
    this.scheduleTimer();
    return () => {
      this.listeners.delete(handleExpiry);
      this.scheduleTimer();
    };
  }

  /** Resolves to the value of `promise`, or to undefined if the deadline expires first. */
  racePromise<Value>(promise: Promise<Value>): Promise<Value | undefined> {
    return new Promise((resolve, reject) => {
      const removeListener = this.addExpiryListener(() => resolve(undefined));
      promise.then(resolve, reject).finally(removeListener);
    });
  }

  private scheduleTimer(): void {
    clearTimeout(this.timer);
    if (this.listeners.size === 0 || this.pausedAtMs !== undefined) return;
    this.timer = setTimeout(
      () => {
        this.expiryMs = Math.min(this.expiryMs, performance.now());
        const { listeners } = this;
        this.listeners = new Set();
        for (const handleExpiry of listeners) handleExpiry();
      },
      Math.max(0, this.expiryMs - performance.now()),
    );
  }
}
