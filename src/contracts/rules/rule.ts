import type { Severity } from '../../model/drift-report.ts';
import { quoteText, truncateText } from '../../shared/text.ts';
import type { NodeDifference, NodePair } from '../compare/tree-diff.ts';
import { DATA_PLACEHOLDER, type LocatedNode, type SnapshotNode, type SnapshotNodeKind } from '../snapshot-node.ts';
import type { ResolvedReference, ResolvedStep } from '../steps/step-summary.ts';

/**
 * A step that references the changed node or a descendant. If `resolvedReference` is undefined, the step submits the
 * node's form.
 */
export interface NodeUsage extends ResolvedStep {
  resolvedReference?: ResolvedReference;
  /** The step references the node itself, not a descendant. */
  isDirect: boolean;
}

export interface DriftRule {
  id: string;
  severity: Severity;
  /** Raises the severity to `breaking` if the change affects at least one step. */
  shouldEscalate?: boolean;
  /** Returns a message describing `difference`, or undefined if this rule does not match it. */
  detectChange(difference: NodeDifference): string | undefined;
  /** Returns the `target` of the reported change. Defaults to the node's ID. */
  getTarget?(difference: NodeDifference): string | undefined;
  isStepAffected?(usage: NodeUsage, difference: NodeDifference): boolean;
}

export function describeNode({ kind, id, labels, declared }: SnapshotNode): string {
  const label = labels?.[0];
  if (declared || !label || label === DATA_PLACEHOLDER || kind === 'screen')
    return id === kind ? `the ${kind}` : `${kind} ${quoteText(id)}`;
  return `${kind} ${quoteText(truncateText(label, 80))}`;
}

export function formatQuotedList(texts: string[] = []): string {
  const formattedList = texts.slice(0, 8).map(quoteText).join(', ');
  return texts.length > 8 ? `${formattedList} and ${texts.length - 8} more` : formattedList;
}

export function describeParent({ parents }: LocatedNode): string {
  const parent = parents.at(-1);
  return parent && parent.kind !== 'screen' ? describeNode(parent) : 'the screen itself';
}

export function getRemovedNode({ before, after }: NodeDifference, kind: SnapshotNodeKind): SnapshotNode | undefined {
  return !after && before?.node.kind === kind ? before.node : undefined;
}

export function getAddedNode({ before, after }: NodeDifference, kind: SnapshotNodeKind): SnapshotNode | undefined {
  return !before && after?.node.kind === kind ? after.node : undefined;
}

/** Creates a `detectChange` function that calls `describeChange` for a node of `kind` that exists in both versions. */
export function createChangeDetector(
  kind: SnapshotNodeKind | undefined,
  describeChange: (before: SnapshotNode, after: SnapshotNode, pair: NodePair) => string | false | undefined,
): DriftRule['detectChange'] {
  return ({ before, after, isRenamed, isMoved }) => {
    if (!before || !after || (kind && before.node.kind !== kind)) return undefined;
    return describeChange(before.node, after.node, { before, after, isRenamed, isMoved }) || undefined;
  };
}

/** Returns true if the step references the node or a descendant and does not assert its absence. */
export function isReferenceRequired({ resolvedReference }: NodeUsage): boolean {
  return (
    resolvedReference !== undefined && !('absent' in resolvedReference.reference && resolvedReference.reference.absent)
  );
}
