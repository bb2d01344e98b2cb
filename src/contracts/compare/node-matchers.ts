// Heuristics that decide whether two sibling nodes of the same kind with different IDs represent the same element.
import { convertToKebabCase, isSameName, normalizeName } from '../../shared/text.ts';
import { stripNumbers } from '../normalize/strip-data.ts';
import { DATA_PLACEHOLDER, getNodeKey, isControl, locateSubtree, type SnapshotNode } from '../snapshot-node.ts';

export type NodeMatcher = (baselineNode: SnapshotNode, currentNode: SnapshotNode) => boolean;

const stripPluralSuffixes = (id: string): string => id.replace(/(?:ies|y|e?s|e)(?=-|$)/g, '');

export const hasCommonLabel: NodeMatcher = (baselineNode, currentNode) =>
  (baselineNode.labels ?? []).some(
    (label) => label !== DATA_PLACEHOLDER && currentNode.labels?.some((otherLabel) => isSameName(label, otherLabel)),
  );

/** True if the previous name still resolves: only its spelling changed, or the app now declares an ID for the node. */
export const isMatchedByPreviousName: NodeMatcher = (baselineNode, currentNode) =>
  !baselineNode.declared &&
  (hasCommonLabel(baselineNode, currentNode) || baselineNode.id === currentNode.hints?.numberedId);

/**
 * True if the names differ only by a number, as in "1 item" and "3 items", or "Address 1", whose ID includes the number
 * once "Address 2" exists.
 */
export const isNumberOnlyChange: NodeMatcher = (baselineNode, currentNode) => {
  if (baselineNode.declared || currentNode.declared) return false;
  if (currentNode.hints?.numberedId)
    return stripPluralSuffixes(baselineNode.id) === stripPluralSuffixes(currentNode.id);
  return (currentNode.labels ?? []).some(
    (label) => normalizeName(stripNumbers(label)) === normalizeName(convertToKebabCase(baselineNode.id)),
  );
};

export function getControlKeys(node: SnapshotNode): Set<string> {
  return new Set(
    locateSubtree(node).flatMap((descendant) => (isControl(descendant.node) ? getNodeKey(descendant.node) : [])),
  );
}

/** True if the containers `baselineNode` and `currentNode` share more than half of their controls. */
export const hasMostControlsInCommon: NodeMatcher = (baselineNode, currentNode) => {
  if (isControl(baselineNode) || baselineNode.kind === 'entity') return false;
  const [baselineKeys, currentKeys] = [getControlKeys(baselineNode), getControlKeys(currentNode)];
  const sharedCount = [...baselineKeys].filter((key) => currentKeys.has(key)).length;
  // A strict majority is required, because unrelated dialogs often share a Cancel button.
  return sharedCount * 2 > Math.max(baselineKeys.size, currentKeys.size);
};
