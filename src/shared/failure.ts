export const FAILURE_KINDS = [
  'locate-failed',
  'ambiguous-target',
  'not-actionable',
  'invalid-value',
  'missing-required',
  'action-failed',
  'signal-missing',
  'expectation-failed',
  'page-error',
  'unexpected-dialog',
  'navigation-failed',
  'unknown-module',
  'policy-denied',
  'confirmation-required',
  'user-cancelled',
  'handoff-required',
  'plan-missing',
  'plan-stale',
  'plan-failed',
] as const;

export type FailureKind = (typeof FAILURE_KINDS)[number];

/** A rectangle in CSS pixels of the viewport. */
export interface BoundingBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ExcerptCell {
  text: string;
  /** Set if the cell caused the failure: the expected value, or a description of it. */
  expected?: string;
}

/** The rows and columns of a table that explain a failure. */
export interface TableExcerpt {
  caption: string;
  headers: string[];
  /** `label` is the 1-based row index, or `…` for omitted rows. `note` says why the whole row caused the failure. */
  rows: { label: string; cells: ExcerptCell[]; note?: string }[];
}

/** The serializable description of a step failure. */
export interface Failure {
  kind: FailureKind;
  /** One sentence that states the expected and the actual result. */
  message: string;
  /** Candidates found in the page, such as element names, option labels, ambiguous matches or toast texts. */
  offered?: string[];
  table?: TableExcerpt;
  /** A suggested fix, such as the closest matching name. */
  hint?: string;
  /** The target's bounding box, which is highlighted in the screenshot. */
  box?: BoundingBox;
  /** The test's attachments that illustrate the failure, such as a baseline, a screenshot and their difference. */
  images?: { label: string; attachment: string }[];
  /** Timeline index of the failed step. For an asynchronous failure, it precedes the running step. */
  step?: number;
}

export class StepFailure extends Error {
  override name = 'StepFailure';
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }

  get kind(): FailureKind {
    return this.failure.kind;
  }
}

/** Thrown by a step that is still running when its test is interrupted or times out. */
export class StepInterruption extends Error {
  override name = 'StepInterruption';

  constructor() {
    super('The test was interrupted before this step completed');
  }
}

/**
 * True if `error` means that a condition is false. Other failures, such as an ambiguous target or the failure of another
 * step, do not.
 */
export function isUnmetCondition(error: unknown): boolean {
  const unmetKinds = ['expectation-failed', 'locate-failed', 'not-actionable'];
  return error instanceof StepFailure && error.failure.step === undefined && unmetKinds.includes(error.kind);
}
