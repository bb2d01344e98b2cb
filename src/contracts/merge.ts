import { compareText, sortUniqueTexts } from '../shared/collections.ts';
import {
  type ComparisonHints,
  getChildren,
  getNodeKey,
  indexNodesByKey,
  NODE_KINDS,
  type SnapshotNode,
} from './snapshot-node.ts';

type NodeInstances = [SnapshotNode, ...SnapshotNode[]];

function mergeHints(instances: NodeInstances): ComparisonHints | undefined {
  const hints = instances.flatMap((node) => node.hints ?? []);
  if (hints.length === 0) return undefined;
  return {
    numberedId: hints.find((instanceHints) => instanceHints.numberedId)?.numberedId,
    candidateIds: sortUniqueTexts(hints.flatMap((instanceHints) => instanceHints.candidateIds ?? [])),
    isPartlyEmpty: hints.some((instanceHints) => instanceHints.isPartlyEmpty),
  };
}

/**
 * Merges `instances` of the same node into their union. Only the order of the children depends on the order of
 * `instances`.
 */
export function mergeNodeInstances(instances: NodeInstances): SnapshotNode {
  const getUnion = (key: 'labels' | 'aliases' | 'routes' | 'types' | 'options'): string[] | undefined => {
    const texts = sortUniqueTexts(instances.flatMap((node) => node[key] ?? []));
    return texts.length > 0 ? texts : undefined;
  };
  const isFlagSetInAnyInstance = (key: keyof SnapshotNode): true | undefined =>
    instances.some((node) => node[key]) || undefined;
  const isFlagSetInAllInstances = (key: keyof SnapshotNode): true | undefined =>
    instances.every((node) => node[key] === true) || undefined;
  const children = mergeNodes(instances.flatMap(getChildren));
  return {
    kind: instances[0].kind,
    id: instances[0].id,
    labels: getUnion('labels'),
    declared: isFlagSetInAnyInstance('declared'),
    aliases: getUnion('aliases'),
    routes: getUnion('routes'),
    types: getUnion('types'),
    required: isFlagSetInAllInstances('required') ?? (isFlagSetInAnyInstance('required') && 'sometimes'),
    prefilled: isFlagSetInAnyInstance('prefilled'),
    options: getUnion('options'),
    disabled: isFlagSetInAllInstances('disabled'),
    confirm: isFlagSetInAnyInstance('confirm'),
    submits: isFlagSetInAnyInstance('submits'),
    entity: sortUniqueTexts(instances.flatMap((node) => node.entity ?? []))[0],
    parts: children.length > 0 ? children : undefined,
    hints: mergeHints(instances),
  };
}

export function mergeNodes(nodes: SnapshotNode[]): SnapshotNode[] {
  return [...Map.groupBy(nodes, getNodeKey).values()].map(mergeNodeInstances);
}

/** Returns `baseNodes` with the nodes that only `extraNodes` has appended, recursively. */
export function appendMissingNodes(baseNodes: SnapshotNode[], extraNodes: SnapshotNode[]): SnapshotNode[] {
  const extraNodesByKey = indexNodesByKey(extraNodes);
  const extendedNodes = baseNodes.map((node) => {
    const otherNode = extraNodesByKey.get(getNodeKey(node));
    extraNodesByKey.delete(getNodeKey(node));
    return otherNode?.parts ? { ...node, parts: appendMissingNodes(getChildren(node), otherNode.parts) } : node;
  });
  return [...extendedNodes, ...extraNodesByKey.values()];
}

/**
 * Returns the `nodes` that also occur in `otherNodes`, recursively. `combineNodes` builds each result from the two
 * versions.
 */
export function intersectNodes(
  nodes: SnapshotNode[],
  otherNodes: SnapshotNode[],
  combineNodes = (node: SnapshotNode, _otherNode: SnapshotNode): SnapshotNode => node,
): SnapshotNode[] {
  const otherNodesByKey = indexNodesByKey(otherNodes);
  return nodes.flatMap((node) => {
    const otherNode = otherNodesByKey.get(getNodeKey(node));
    return otherNode
      ? {
          ...combineNodes(node, otherNode),
          parts: intersectNodes(getChildren(node), getChildren(otherNode), combineNodes),
        }
      : [];
  });
}

export function stripHints({ hints: _hints, ...node }: SnapshotNode): SnapshotNode {
  return { ...node, parts: node.parts?.map(stripHints) };
}

export function sortNodes(nodes: SnapshotNode[]): SnapshotNode[] {
  return nodes
    .map((node) => ({ ...node, parts: node.parts && sortNodes(node.parts) }))
    .sort(
      (leftNode, rightNode) =>
        NODE_KINDS.indexOf(leftNode.kind) - NODE_KINDS.indexOf(rightNode.kind) ||
        compareText(leftNode.id, rightNode.id),
    );
}
