export const DRIFT_FILE = 'drift.json';
/** Prefix of the error that global teardown throws for drift when the cortex-test reporter is not configured. */
export const TEARDOWN_DRIFT_ERROR = 'Contract drift reached failOn';

/** In descending order of severity. */
export const SEVERITIES = ['breaking', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The first line of a step that a change breaks. `file` is relative to the working directory, with forward slashes. */
export interface AffectedStep {
  file: string;
  line: number;
  /** True if a scenario failed at this step in the run. */
  failed?: boolean;
}

export interface DriftChange {
  rule: string;
  severity: Severity;
  screen: string;
  /** Other screens with an identical change, such as a link removed from a shared menu. */
  alsoOn?: string[];
  /** The node's ID in the baseline contract, or in the current contract for an addition. */
  target: string;
  message: string;
  affects: AffectedStep[];
  /** The changed lines of the baseline and current contracts. An addition has no `before`, and a removal no `after`. */
  before?: string;
  after?: string;
  /** For a rename: the names that no longer resolve (`from`) and their replacements (`to`). */
  rename?: {
    kind: 'action' | 'field';
    names: { from: string; to: string }[];
    /** True if the names may belong to two different records. `check --fix` then requires `--accept`. */
    mayBeData?: boolean;
  };
}

export interface DriftReport {
  version: 1;
  changes: DriftChange[];
  /**
   * False if no page was compared with a baseline, or a snapshot wrote nothing. Empty `changes` then do not imply a
   * match.
   */
  compared: boolean;
  /**
   * True if the severity of a change is at or above the `--fail-on` threshold. Always false for a snapshot, which
   * accepts its changes.
   */
  failed: boolean;
  /** True if the run was a snapshot, so `changes` have been written to the contracts. */
  snapshot?: boolean;
  /** Messages that name each skipped comparison and its reason. */
  notes: string[];
}
