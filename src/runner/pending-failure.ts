import type { FailureSink } from '../driver/run-context.ts';
import { UNREDACTED_KEYS } from '../model/timeline.ts';
import { type Failure, StepFailure, StepInterruption } from '../shared/failure.ts';
import type { Secrets } from '../shared/secrets.ts';

/** Stores an asynchronous failure, or an interruption, until a step or the end of the test throws it. */
export class PendingFailure implements FailureSink {
  private failure?: Failure;
  private isInterrupted = false;
  /** Failures of steps with an index below `firstMonitoredIndex` are ignored. */
  private firstMonitoredIndex = -1;
  private readonly abortCallbacks = new Set<() => void>();

  constructor(private readonly secrets: Secrets) {}

  reportFailure(failure: Failure): void {
    if (!this.isMonitored(failure)) return;
    this.failure ??= failure;
    this.abortOperations();
  }

  /** Makes the running step and all later steps throw a StepInterruption. */
  interruptSteps(): void {
    this.isInterrupted = true;
    this.abortOperations();
  }

  /** Clears the interruption and the failure, and ignores further failures of the steps before `stepIndex`. */
  resumeAtStep(stepIndex: number): void {
    this.isInterrupted = false;
    this.failure = undefined;
    this.firstMonitoredIndex = stepIndex;
  }

  async throwIfFailed(): Promise<void> {
    if (this.isInterrupted) throw new StepInterruption();
    const { failure } = this;
    this.failure = undefined;
    if (failure) this.throwFailure(failure);
  }

  throwFailure(failure: Failure): void {
    // Redacts `failure` here, because the authoring commands throw it outside a step, where no other redaction applies.
    if (this.isMonitored(failure)) throw new StepFailure(this.secrets.redactData(failure, UNREDACTED_KEYS));
  }

  async runUntilFailure<Value>(runOperation: () => Promise<Value>): Promise<Value> {
    await this.throwIfFailed();
    const { promise, resolve, reject } = Promise.withResolvers<Value>();
    this.abortCallbacks.add(reject);
    try {
      Promise.try(runOperation).then(resolve, reject);
      return await promise;
    } finally {
      this.abortCallbacks.delete(reject);
      await this.throwIfFailed();
    }
  }

  private isMonitored({ step = -1 }: Failure): boolean {
    return step >= this.firstMonitoredIndex;
  }

  private abortOperations(): void {
    for (const abortOperation of this.abortCallbacks) abortOperation();
  }
}
