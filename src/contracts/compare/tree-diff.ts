import { findClosestMatch } from '../../shared/suggest.ts';
import {
  DATA_PLACEHOLDER,
  getChildren,
  getNodeKey,
  isControl,
  type LocatedNode,
  locateChildren,
  locateSubtree,
  type SnapshotNode,
} from '../snapshot-node.ts';
import {
  hasCommonLabel,
  hasMostControlsInCommon,
  isMatchedByPreviousName,
  isNumberOnlyChange,
  type NodeMatcher,
} from './node-matchers.ts';

export interface NodePair {
  before: LocatedNode;
  after: LocatedNode;
  /** Steps that use the node's previous ID no longer resolve it. */
  isRenamed?: boolean;
  isMoved?: boolean;
}

/**
 * A matched pair, a removal (no `after`) or an addition (no `before`). The children of a removed or added node include
 * only those removed or added with it.
 */
export interface NodeDifference extends Partial<NodePair> {
  /** The baseline and current versions of the parent of a removed or added node. */
  container?: NodePair;
}

// Limits the cost of pairwise matching. A container with more than `MAX_CANDIDATE_COUNT` unmatched children is treated
// as a data list.
const MAX_CANDIDATE_COUNT = 200;

/** Matches each node of a baseline screen with its counterpart in the current screen. */
class TreeMatcher {
  readonly pairs: NodePair[] = [];
  private readonly counterparts = new Map<SnapshotNode, SnapshotNode>();

  addPair(pair: NodePair): void {
    this.pairs.push(pair);
    this.counterparts.set(pair.before.node, pair.after.node).set(pair.after.node, pair.before.node);
    const currentChildrenByKey = new Map(locateChildren(pair.after).map((child) => [getNodeKey(child.node), child]));
    for (const before of locateChildren(pair.before)) {
      const after = currentChildrenByKey.get(getNodeKey(before.node));
      if (after && this.isUnmatched(before) && this.isUnmatched(after)) this.addPair({ before, after });
    }
    this.matchSimilarChildren(pair, isMatchedByPreviousName);
    this.matchSimilarChildren(pair, isNumberOnlyChange);
    this.matchSimilarChildren(pair, hasMostControlsInCommon, true);
  }

  matchSimilarChildren(container: NodePair, isMatch: NodeMatcher, isRenamed = false): void {
    const candidates = this.getUnmatchedChildren(container.after).slice(0, MAX_CANDIDATE_COUNT);
    for (const before of this.getUnmatchedChildren(container.before)) {
      const after = candidates.find(
        (candidate) =>
          candidate.node.kind === before.node.kind &&
          this.isUnmatched(candidate) &&
          isMatch(before.node, candidate.node),
      );
      if (after) this.addPair({ before, after, isRenamed });
    }
  }

  /** Matches a node removed from one container with a node added to another under the same kind and ID. */
  matchMovedNodes(screen: NodePair): void {
    const groupUnmatchedNodesByKey = ({ node }: LocatedNode): Map<string, LocatedNode[]> =>
      Map.groupBy(locateSubtree(node).filter(this.isUnmatched), (locatedNode) => getNodeKey(locatedNode.node));
    const addedByKey = groupUnmatchedNodesByKey(screen.after);
    for (const [key, removedNodes] of groupUnmatchedNodesByKey(screen.before)) {
      const [before, ...otherRemovedNodes] = removedNodes.filter(this.isUnmatched);
      const [after, ...otherAddedNodes] = (addedByKey.get(key) ?? []).filter(this.isUnmatched);
      if (!before || !after || otherRemovedNodes.length + otherAddedNodes.length > 0) continue;
      const [baselineAncestor, currentAncestor] = [before, after].map(({ parents }) =>
        parents.findLast((parent) => this.counterparts.has(parent)),
      );
      const parentMatchFlags = [baselineAncestor === before.parents.at(-1), currentAncestor === after.parents.at(-1)];
      if (!parentMatchFlags.includes(true) && !before.node.declared) continue;
      // If only a wrapping container was added or removed, the container is reported and the node does not count as
      // moved.
      this.addPair({
        before,
        after,
        isMoved: baselineAncestor === undefined || this.counterparts.get(baselineAncestor) !== currentAncestor,
      });
    }
  }

  /** A baseline that predates the recognition of a list has IDs that contain its record names. They are not removals. */
  ignoreRecordNames(screen: NodePair): void {
    const newRows = locateSubtree(screen.after.node).filter(
      (row) => row.node.kind === 'entity' && this.isUnmatched(row),
    );
    const rowsByContentId = new Map(
      newRows.flatMap(({ node }) => (node.hints?.candidateIds ?? []).map((id) => [id, node])),
    );
    for (const { node } of locateSubtree(screen.before.node).filter(this.isUnmatched)) {
      const row = rowsByContentId.get(node.id);
      if (row) this.counterparts.set(node, row);
    }
  }

  /** Matches unmatched controls that follow or precede the same matched sibling. */
  matchControlsByPosition(container: NodePair): void {
    const [baselineGaps, currentGaps] = [
      this.findUnmatchedGaps(container.before),
      this.findUnmatchedGaps(container.after),
    ];
    const getCounterpart = (node?: SnapshotNode): SnapshotNode | undefined => node && this.counterparts.get(node);
    for (const baselineGap of baselineGaps) {
      const adjacentGaps = currentGaps.filter(
        (gap) =>
          gap.previousSibling === getCounterpart(baselineGap.previousSibling) ||
          gap.nextSibling === getCounterpart(baselineGap.nextSibling),
      );
      for (const kind of ['action', 'field']) {
        const isMatchCandidate = (candidate: LocatedNode): boolean =>
          candidate.node.kind === kind && this.isUnmatched(candidate);
        this.matchNodesByIndex(
          baselineGap.controls.filter(isMatchCandidate),
          adjacentGaps.flatMap(({ controls }) => controls).filter(isMatchCandidate),
        );
      }
    }
  }

  getDifferences(): NodeDifference[] {
    const pruneMatchedNodes = (locatedNode: LocatedNode): LocatedNode => ({
      ...locatedNode,
      node: this.omitMatchedDescendants(locatedNode.node),
    });
    return this.pairs.flatMap((container) => [
      container,
      ...this.getUnmatchedChildren(container.before).map((before) => ({
        before: pruneMatchedNodes(before),
        container,
      })),
      ...this.getUnmatchedChildren(container.after).map((after) => ({ after: pruneMatchedNodes(after), container })),
    ]);
  }

  private matchNodesByIndex(baselineNodes: LocatedNode[], currentNodes: LocatedNode[]): void {
    const ids = currentNodes.map(({ node }) => node.id).slice(0, MAX_CANDIDATE_COUNT);
    for (const [index, before] of baselineNodes.entries()) {
      const after =
        currentNodes[
          baselineNodes.length === currentNodes.length
            ? index
            : ids.indexOf(findClosestMatch(before.node.id, ids) ?? '')
        ];
      if (after && this.isUnmatched(after)) this.addPair({ before, after, isRenamed: true });
    }
  }

  private findUnmatchedGaps(
    container: LocatedNode,
  ): { previousSibling?: SnapshotNode; nextSibling?: SnapshotNode; controls: LocatedNode[] }[] {
    let gap: { previousSibling?: SnapshotNode; nextSibling?: SnapshotNode; controls: LocatedNode[] } = { controls: [] };
    const gaps = [gap];
    for (const child of locateChildren(container)) {
      if (this.counterparts.has(child.node)) {
        gap.nextSibling = child.node;
        gap = { previousSibling: child.node, controls: [] };
        gaps.push(gap);
      } else if (isControl(child.node)) gap.controls.push(child);
    }
    return gaps.filter(({ controls }) => controls.length > 0);
  }

  private readonly isUnmatched = ({ node }: LocatedNode): boolean =>
    !this.counterparts.has(node) && node.id !== DATA_PLACEHOLDER;

  private getUnmatchedChildren(container: LocatedNode): LocatedNode[] {
    return locateChildren(container).filter(this.isUnmatched);
  }

  private omitMatchedDescendants(node: SnapshotNode): SnapshotNode {
    const unmatchedChildren = getChildren(node).filter((child) => !this.counterparts.has(child));
    return { ...node, parts: unmatchedChildren.map((child) => this.omitMatchedDescendants(child)) };
  }
}

/**
 * Returns the differences between two versions of a screen. Nodes are matched by position only if `isInDomOrder` is
 * true.
 */
export function diffScreen(before: SnapshotNode, after: SnapshotNode, isInDomOrder: boolean): NodeDifference[] {
  const matcher = new TreeMatcher();
  const screen = { before: { node: before, parents: [] }, after: { node: after, parents: [] } };
  matcher.addPair(screen);
  matcher.matchMovedNodes(screen);
  matcher.ignoreRecordNames(screen);
  for (const container of matcher.pairs) {
    matcher.matchSimilarChildren(container, hasCommonLabel, true);
    if (isInDomOrder) matcher.matchControlsByPosition(container);
  }
  return matcher.getDifferences();
}
