import type { Checkpoint, TestIdentity } from './contracts.ts';
import type { SnapshotNode } from './snapshot-node.ts';
import type { StepSummary } from './steps/step-summary.ts';

/** Name of the JSON attachment that passes a test's redacted observation to the reporter. */
export const OBSERVATION_ATTACHMENT = 'cortex-observation';

export interface ObservedCheckpoint extends Checkpoint {
  /** A modal dialog was open and hid the rest of the screen. */
  modal?: boolean;
  /** The preceding step caused an error or a validation failure. */
  hasError?: boolean;
}

export interface ObservationPayload {
  checkpoints: ObservedCheckpoint[];
  views: Record<string, SnapshotNode>;
  stepSummaries: StepSummary[];
}

export interface Observation extends ObservationPayload, TestIdentity {
  passed: boolean;
}
