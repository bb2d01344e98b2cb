// Factories and predicates shared by several drift rules.
import type { Severity } from '../../model/drift-report.ts';
import type { NodeDifference } from '../compare/tree-diff.ts';
import { isControl, type SnapshotNodeKind } from '../snapshot-node.ts';
import { hasMatchingName } from '../steps/name-index.ts';
import {
  createChangeDetector,
  type DriftRule,
  describeNode,
  getAddedNode,
  getRemovedNode,
  isReferenceRequired,
  type NodeUsage,
} from './rule.ts';

/** Returns true if the step's target or `in` scope uses a name that matches `before` but not `after`. */
export function isUsingRemovedName(usage: NodeUsage, { before, after }: NodeDifference): boolean {
  if (!before || !after || !usage.resolvedReference || !isReferenceRequired(usage)) return false;
  const { name, reference } = usage.resolvedReference;
  const names = usage.isDirect ? [name] : 'target' in reference ? (reference.in ?? []) : [];
  return names.some(
    (usedName) =>
      typeof usedName === 'string' && hasMatchingName(before.node, usedName) && !hasMatchingName(after.node, usedName),
  );
}

/** Returns true if the step submits the field's form without filling the field. */
export function isFieldOmitted(
  { resolvedReference, step, submission }: NodeUsage,
  { before, after }: NodeDifference,
): boolean {
  if (resolvedReference || step.outcome === 'error' || after?.node.prefilled) return false;
  return ![...(submission?.filledFields ?? [])].some(({ id }) => id === before?.node.id);
}

export function createRemovalRule(kind: SnapshotNodeKind, severity: Severity): DriftRule {
  const detectIdChange = createChangeDetector(
    kind,
    (before, after, { isRenamed }) =>
      isRenamed &&
      before.declared &&
      !isControl(before) &&
      `${describeNode(before)} was removed: its children are now in ${describeNode(after)}`,
  );
  return {
    id: `${kind}-removed`,
    severity,
    detectChange: (difference) => {
      const node = getRemovedNode(difference, kind);
      return node ? `${describeNode(node)} was removed` : detectIdChange(difference);
    },
    isStepAffected: (usage, difference) => {
      if (difference.after) return isUsingRemovedName(usage, difference);
      return usage.resolvedReference
        ? isReferenceRequired(usage)
        : usage.submission?.action?.node.id === difference.before?.node.id;
    },
  };
}

export function createAdditionRule(kind: SnapshotNodeKind): DriftRule {
  return {
    id: `${kind}-added`,
    severity: 'info',
    detectChange: (difference) => {
      const node = getAddedNode(difference, kind);
      return node && `${describeNode(node)} is new`;
    },
  };
}

export function createRenameRule(kind: 'action' | 'field'): DriftRule {
  return {
    id: `${kind}-renamed`,
    severity: 'breaking',
    detectChange: createChangeDetector(
      kind,
      (before, after, { isRenamed }) => isRenamed && `${describeNode(before)} is now ${describeNode(after)}`,
    ),
    isStepAffected: isUsingRemovedName,
  };
}
