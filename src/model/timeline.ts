import type { SourcePosition } from '../shared/diagnostics.ts';
import type { Failure } from '../shared/failure.ts';
import type { ExecutionModeName } from '../shared/schemas.ts';
import type { NodeIdentifiers } from './page-contract.ts';
import type { PageEvent } from './page-events.ts';

/** Name of the redacted JSON attachment of every test that uses the `cortex` fixture. */
export const TIMELINE_ATTACHMENT = 'cortex-timeline';
/** Name of the PNG attachment of the viewport at the failure. `failure.box` is the target's bounding box in it. */
export const SCREENSHOT_ATTACHMENT = 'cortex-screenshot';

/**
 * Keys whose values the framework defines. Redaction skips these keys, so that a secret equal to such a value does not
 * corrupt the data.
 */
export const UNREDACTED_KEYS = ['type', 'kind', 'status', 'verb', 'file', 'via', 'mode', 'method'];

/** An action or field that a step resolved on the page. */
export interface ResolvedControl extends NodeIdentifiers {
  kind: 'action' | 'field';
  /** The URL and declared ID of the screen that contained the control. */
  url: string;
  screenId?: string;
}

export interface SignalResult {
  /** The formatted signal, such as `toast.contains "created"`. */
  signal: string;
  /** `seq` of the event that matched the signal. */
  event?: number;
  /** For an unmatched signal, descriptions of the events observed instead. */
  instead?: string[];
}

export interface TimelineStep {
  /** The step's index in `Timeline.steps`. */
  index: number;
  verb: string;
  /** The step's `label`, or else its keyword and argument. */
  title: string;
  source?: SourcePosition;
  /** Index of the enclosing `runFlow`, `if`, `repeat`, `retry` or `goal` step. */
  parent?: number;
  /** True if an earlier attempt of the enclosing `retry` ran this step too. */
  isRepeat?: true;
  /** True for the handling of an overlay, and for the steps in it. They may not occur in another run. */
  isOverlay?: true;
  /** The actor that ran the step, if the test declares actors. */
  actor?: string;
  startMs: number;
  durationMs: number;
  /**
   * `interrupted` means that the test was stopped, or an earlier step failed asynchronously, before this step finished.
   * `retried` means that it failed, and the enclosing `retry` made another attempt.
   */
  status: 'passed' | 'failed' | 'interrupted' | 'retried';
  /** True for an action step (click, input or navigation). Signals match the events from this step onward. */
  acting?: boolean;
  mode?: ExecutionModeName;
  touched?: ResolvedControl[];
  signals?: SignalResult[];
  /** Extra report lines, such as the planner's narration, attempt count and token count. */
  notes?: string[];
}

export type TimelineEvent = PageEvent & {
  seq: number;
  atMs: number;
  /** Index of the action step that caused the event, or that was running when it occurred. */
  step?: number;
  /** True if the event came from polling or page initialization, and not from an action. */
  background?: boolean;
};

/** Consecutive lines of a source file, starting at line number `firstLine`. */
export interface SourceExcerpt {
  firstLine: number;
  lines: string[];
}

/** The steps and events of one test attempt. Timestamps are milliseconds since the start of the timeline. */
export interface Timeline {
  steps: TimelineStep[];
  events: TimelineEvent[];
  /** The number of events dropped because the event limit was exceeded. */
  droppedEvents: number;
  warnings: string[];
  failure?: Failure;
  /** The source lines of the failed step. */
  excerpt?: SourceExcerpt;
  /** The redacted messages of the test's errors. Playwright's copies are not redacted. */
  thrown?: string[];
  /** The message of an EnvironmentError that ended the test. */
  environmentError?: string;
}

/** Returns the text that names the actor of `step` after its source position. Empty if it has none. */
export function formatActorSuffix(step: TimelineStep | undefined): string {
  return step?.actor ? `, as ${step.actor}` : '';
}

/** Returns the steps that enclose `step`, innermost first. */
export function getAncestorSteps(step: TimelineStep | undefined, steps: TimelineStep[]): TimelineStep[] {
  const parent = steps[step?.parent ?? -1];
  return parent ? [parent, ...getAncestorSteps(parent, steps)] : [];
}

/**
 * Marks the step at `index` and its ancestors as failed. The ancestors may have finished before an asynchronous
 * failure.
 */
export function markStepFailed(steps: TimelineStep[], index = -1): void {
  const step = steps[index];
  if (step) for (const failedStep of [step, ...getAncestorSteps(step, steps)]) failedStep.status = 'failed';
}
