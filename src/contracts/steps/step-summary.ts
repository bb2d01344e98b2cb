import type { StepReference } from '../../model/step-reference.ts';
import type { StepTraits } from '../../model/step-traits.ts';
import type { SourcePosition } from '../../shared/diagnostics.ts';
import type { LocatedNode, SnapshotNode } from '../snapshot-node.ts';

/**
 * The step data that drift analysis, coverage and `check` use. A test is a flat list of summaries, with flows inlined.
 */
export interface StepSummary {
  verb: string;
  role?: 'acts' | 'asserts';
  traits: StepTraits;
  source?: SourcePosition;
  references: StepReference[];
  /** The actor that runs the step, or that it switches to. Undefined if there is none, or it is known only at runtime. */
  actor?: string;
  /** The argument of a step with the `pressesKey` trait. */
  pressedKey?: string;
  // `submit` and the following properties are copied from the step options of the same names.
  submit?: boolean;
  approve?: boolean;
  outcome?: string;
  state?: string;
  /** True if the step is nested in a conditional step, so its references are not required to resolve. */
  isOptional?: boolean;
  /** Set at runtime: the step was executed and passed. */
  hasPassed?: boolean;
  /** Set at runtime: the ID of the screen on which the step started. */
  screen?: string;
}

/** A step's reference with the snapshot nodes that it matches. */
export interface ResolvedReference {
  reference: StepReference;
  /** The referenced name. Undefined for a `css` target. */
  name?: string;
  matches: LocatedNode[];
}

export interface ResolvedStep {
  step: StepSummary;
  /** The screens on which the step may start. Empty if the contracts do not determine them. */
  screens: SnapshotNode[];
  resolvedReferences: ResolvedReference[];
  /** The form that the step submits, its submit action, and the fields that have been filled. */
  submission?: { form: LocatedNode; action?: LocatedNode; filledFields: Set<SnapshotNode> };
}

/** Returns true if `text` contains a variable, whose value is known only at runtime. */
export function hasVariable(text: string): boolean {
  return text.includes('${');
}

/** Returns true if the value of `reference` resembles a file name, so that its target may be a button or drop zone. */
export function mayUploadFile(reference: StepReference): boolean {
  return reference.kind === 'field' && /^[^@:\n]+\.[a-z][a-z\d]{0,7}$/i.test(String(reference.value ?? ''));
}
