import type { StepTraits } from '../model/step-traits.ts';
import type { TimelineEvent, TimelineStep } from '../model/timeline.ts';
import type { ModifierKey } from '../shared/modifier-keys.ts';
import type { ExecutionModeName } from '../shared/schemas.ts';
import { ActionEvidence } from './action-evidence.ts';

export interface ActionOptions {
  outcome?: 'success' | 'error';
  approve?: boolean;
  dialog?: 'accept' | 'dismiss' | { answer: string };
  mode?: ExecutionModeName[];
  modifiers?: ModifierKey[];
  waitForIdle?: boolean;
}

/** The state of one action step, and the events observed for it. */
export interface ActionRecord {
  timelineStep: TimelineStep;
  traits: StepTraits;
  options: ActionOptions;
  /** The identifiers of the triggered action and of its form. */
  names: string[];
  /** True for a step that loads a page itself, such as `open`. The page's messages are then not its outcome. */
  isNavigation?: boolean;
  /** True for an overlay's action, whose events and failures are kept apart from those of the scenario's actions. */
  isOverlay?: boolean;
  /** True if the app declares the action's ID. An outcome with a different ID is then not attributed to this action. */
  hasDeclaredId: boolean;
  /** All events from the start of this action to the start of the next. */
  events: TimelineEvent[];
  /** The length of `events` at the time of the latest input. */
  eventCountBeforeInput: number;
  evidence: ActionEvidence;
}

export function createActionRecord(
  timelineStep: TimelineStep,
  options: ActionOptions,
  traits: StepTraits = {},
): ActionRecord {
  const evidence = new ActionEvidence();
  evidence.isFailureExpected = options.outcome === 'error';
  return {
    timelineStep,
    traits,
    options,
    names: [],
    hasDeclaredId: false,
    events: [],
    eventCountBeforeInput: 0,
    evidence,
  };
}
