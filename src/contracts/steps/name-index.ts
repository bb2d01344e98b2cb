import type { ScopeOptions } from '../../model/target-query.ts';
import { memoizeByString } from '../../shared/collections.ts';
import { matchesWildcard, normalizeName, normalizeWhitespace } from '../../shared/text.ts';
import { stripDataPatterns, stripNumbers } from '../normalize/strip-data.ts';
import {
  DATA_PLACEHOLDER,
  type LocatedNode,
  locateSubtree,
  type SnapshotNode,
  type SnapshotNodeKind,
} from '../snapshot-node.ts';

// Returns the normalized lookup key of `name`. Memoized, because the same names recur across scenarios.
const getNameKey = memoizeByString((name) => normalizeName(name) || normalizeWhitespace(name));
export const stripDataFromName = memoizeByString((name) => stripNumbers(stripDataPatterns(name)));

export function getNodeNames({ id, declared, labels = [], aliases = [], entity }: SnapshotNode): string[] {
  return [...(declared || labels.length === 0 ? [id] : []), ...labels, ...aliases, ...(entity ? [entity] : [])];
}

/**
 * Returns true if `query`, a name from a step, matches `name`, a contract name from which data may have been removed.
 */
export function isNameMatch(name: string, query: string): boolean {
  if (name.includes(DATA_PLACEHOLDER)) return name !== DATA_PLACEHOLDER && matchesWildcard(name, query);
  return [query, stripDataFromName(query)].some((variant) => getNameKey(variant) === getNameKey(name));
}

export function hasMatchingName(node: SnapshotNode, query: string): boolean {
  return getNodeNames(node).some((name) => isNameMatch(name, query));
}

/** Returns true if the node has an ancestor that matches each scope in `scopeOptions.in`. */
export function isWithinScopes({ parents }: LocatedNode, scopeOptions: ScopeOptions): boolean {
  return (scopeOptions.in ?? []).every((scope) =>
    parents.some((parent) =>
      typeof scope === 'string' ? hasMatchingName(parent, scope) : 'css' in scope || parent.kind === 'entity',
    ),
  );
}

/** Finds snapshot nodes by the name that a step uses, with the same precedence as the in-page locator. */
export class NameIndex {
  readonly nodes: LocatedNode[];
  private readonly nodesByNameKey: Map<string, { locatedNode: LocatedNode }[]>;
  private readonly wildcardNodes: LocatedNode[];

  constructor(screens: SnapshotNode[]) {
    this.nodes = screens.flatMap((screen) => locateSubtree(screen));
    const names = this.nodes.flatMap((locatedNode) =>
      getNodeNames(locatedNode.node).map((name) => ({ name, locatedNode })),
    );
    this.nodesByNameKey = Map.groupBy(names, ({ name }) => getNameKey(name));
    this.wildcardNodes = names
      .filter(({ name }) => name !== DATA_PLACEHOLDER && name.includes(DATA_PLACEHOLDER))
      .map(({ locatedNode }) => locatedNode);
  }

  findNodes(query: string, kinds: readonly SnapshotNodeKind[]): LocatedNode[] {
    const filterNodesByKind = (matches: LocatedNode[]): LocatedNode[] =>
      [...new Set(matches)].filter(({ node }) => kinds.includes(node.kind));
    const findNodesByName = (name: string): LocatedNode[] =>
      filterNodesByKind((this.nodesByNameKey.get(getNameKey(name)) ?? []).map(({ locatedNode }) => locatedNode));
    const exactMatches = findNodesByName(query);
    const idMatches = exactMatches.filter(({ node }) => node.declared && node.id === query);
    if (exactMatches.length > 0) return idMatches.length > 0 ? idMatches : exactMatches;
    const strippedQuery = stripDataFromName(query);
    const wildcardMatches = filterNodesByKind(this.wildcardNodes).filter(({ node }) => hasMatchingName(node, query));
    return strippedQuery === DATA_PLACEHOLDER
      ? wildcardMatches
      : [...findNodesByName(strippedQuery), ...wildcardMatches];
  }
}
