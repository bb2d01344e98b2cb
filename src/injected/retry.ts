import type { Failure } from '../shared/failure.ts';

/** Returned by an attempt to request a retry. `explainFailure` is called only if the step times out. */
export class RetryResult {
  readonly explainFailure: () => Failure | Promise<Failure>;

  constructor(explainFailure: RetryResult['explainFailure']) {
    this.explainFailure = explainFailure;
  }
}

export type Attempt<Value> = () => Value | RetryResult | Promise<Value | RetryResult>;

/** The retry result for an attempt that checks `Task.isExpired` itself. */
export const RETRY = new RetryResult(() => ({ kind: 'expectation-failed', message: 'The step timed out' }));
