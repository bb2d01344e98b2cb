import { quoteText } from '../../shared/text.ts';
import { getChildren, type LocatedNode, type SnapshotNode } from '../snapshot-node.ts';
import { type DriftRule, isReferenceRequired } from './rule.ts';

function getDeclaredEntityType(node: SnapshotNode): string | undefined {
  if (node.kind === 'entity') return node.declared ? node.id : undefined;
  if (node.kind !== 'table') return undefined;
  return node.entity ?? getChildren(node).find(({ kind, declared }) => kind === 'entity' && declared)?.id;
}

/**
 * Returns the declared entity type that is present in `side` and absent from `otherSide`. An empty list is not a
 * change, so this requires an added or removed table, or a different type in the same container.
 */
export function findExclusiveEntityType(
  side?: LocatedNode,
  otherSide?: LocatedNode,
  otherContainer?: LocatedNode,
): string | undefined {
  const type = side && getDeclaredEntityType(side.node);
  if (!side || !type) return undefined;
  if (side.node.kind === 'table')
    return !otherSide || (getDeclaredEntityType(otherSide.node) ?? type) !== type ? type : undefined;
  const container = side.parents.at(-1);
  if (otherSide || !container || !otherContainer || container.kind === 'table') return undefined;
  const siblingTypes = getChildren(container).map(getDeclaredEntityType);
  return getChildren(otherContainer.node).some(
    (node) => getDeclaredEntityType(node) && !siblingTypes.includes(getDeclaredEntityType(node)),
  )
    ? type
    : undefined;
}

export const entityAddedRule: DriftRule = {
  id: 'entity-added',
  severity: 'info',
  getTarget: ({ before, after, container }) => findExclusiveEntityType(after, before, container?.before),
  detectChange(difference) {
    const type = this.getTarget?.(difference);
    return type && `entities of type ${quoteText(type)} are now listed`;
  },
};

export const entityRemovedRule: DriftRule = {
  id: 'entity-removed',
  severity: 'warning',
  getTarget: ({ before, after, container }) => findExclusiveEntityType(before, after, container?.after),
  detectChange(difference) {
    const type = this.getTarget?.(difference);
    return type && `entities of type ${quoteText(type)} are no longer listed`;
  },
  isStepAffected: isReferenceRequired,
};
