import type { OverlayConditions } from '../injected/protocol.ts';
import type { Timeline, TimelineEvent } from '../model/timeline.ts';
import type { Failure } from '../shared/failure.ts';
import type { Secrets } from '../shared/secrets.ts';
import type { Settings } from '../shared/settings.ts';
import type { LongPolls } from './long-polls.ts';
import type { RunServices } from './run-services.ts';
import type { ScenarioClock } from './scenario-clock.ts';

export type ReadonlyTimeline = { readonly [Key in keyof Timeline]: Readonly<Timeline[Key]> };

/** The operations on the runner's timeline that are available to a driver. */
export interface TimelineSink {
  readonly timeline: ReadonlyTimeline;
  getElapsedMs(): number;
  /** Returns the next event `seq`, which is unique across the runner's drivers. */
  allocateSequenceNumber(): number;
  /** Appends a redacted copy of `event`. Returns false if the timeline is full. */
  appendEvent(event: TimelineEvent): boolean;
  /** Inserts `event` into the timeline if an event count limit dropped it. */
  retainEvent(event: TimelineEvent): void;
  countDroppedEvents(eventCount: number): void;
  addWarning(warning: string): void;
  removeWarning(warning: string): void;
}

/** Receives the failures that a driver detects asynchronously, and throws them into the running step. */
export interface FailureSink {
  /** Records `failure`, unless an earlier failure is still pending. */
  reportFailure(failure: Failure): void;
  /** Throws `failure` at once, unless its step is no longer monitored. */
  throwFailure(failure: Failure): void;
  /** Throws the reported failure, if any, and clears it. */
  throwIfFailed(): Promise<void>;
  /** Calls `runOperation`, and rejects as soon as a failure is reported. That failure overrides the operation's error. */
  runUntilFailure<Value>(runOperation: () => Promise<Value>): Promise<Value>;
}

/** Lets a task detect overlays, and wait while their steps run. */
export interface OverlayHook {
  conditions: OverlayConditions;
  /** Runs the steps of each overlay that is present. Resolves to true if there was one. */
  handleOverlays(): Promise<boolean>;
}

/** The state that a runner owns and shares with all of its drivers. */
export interface RunContext {
  readonly settings: Settings;
  readonly secrets: Secrets;
  /** Every value typed into a field, recorded so that it can be excluded from contracts. */
  readonly typedValues: Set<string>;
  readonly timelineSink: TimelineSink;
  readonly failureSink: FailureSink;
  readonly longPolls: LongPolls;
  readonly clock: ScenarioClock;
  /** Playwright's option of that name: a comma-separated list of attributes. */
  readonly testIdAttribute?: string;
  /** No step can check an entity, so actions do not scan the document for rows without list markup. */
  readonly skipsInferredRowEvents?: boolean;
  /** Returns undefined if no overlay applies to the tasks of `driver`. */
  getOverlayHook(driver: object): OverlayHook | undefined;
  services: RunServices;
}
