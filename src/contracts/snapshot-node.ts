// A contract is a tree of snapshot nodes with a screen at its root. It describes a page's structure with the data
// removed.

export const NODE_KINDS = ['screen', 'action', 'field', 'form', 'section', 'table', 'entity', 'dialog'] as const;
export type SnapshotNodeKind = (typeof NODE_KINDS)[number];

/** The placeholder that replaces data in a node name or in a list of options. */
export const DATA_PLACEHOLDER = '*';

/** The property names are input to `computeViewHash`, so renaming one invalidates the view keys in `seen.json`. */
export interface SnapshotNode {
  kind: SnapshotNodeKind;
  /** The declared ID, else the test ID, else the name in kebab case. For an inferred screen, its route. */
  id: string;
  /** The app declares `id`, so it is stable when the label changes. */
  declared?: boolean;
  /** The node's labels, one per state if the label is state-dependent. For a screen, its headings. */
  labels?: string[];
  /** Additional names by which a step can reference the node. */
  aliases?: string[];
  routes?: string[];
  types?: string[];
  required?: true | 'sometimes';
  /** The field is required and had an initial value. */
  prefilled?: boolean;
  options?: string[];
  /** The action was disabled in every recorded view. */
  disabled?: boolean;
  confirm?: boolean;
  submits?: boolean;
  /** The entity type that a table declares. */
  entity?: string;
  parts?: SnapshotNode[];
  /** Metadata for comparing a newly captured view. It may contain data, so it is never stored. */
  hints?: ComparisonHints;
}

export interface ComparisonHints {
  /** The ID that the node would have if the numbers in its name were kept. */
  numberedId?: string;
  /**
   * For a row control whose name is classified as data: its IDs if the name were classified as static text. For a row
   * outside a table: the IDs that its descendants would have outside a row.
   */
  candidateIds?: string[];
  /** Several tables share this ID, and at least one of them has no rows. */
  isPartlyEmpty?: boolean;
}

/** A node with its ancestors, ordered from the screen to the direct parent. */
export interface LocatedNode {
  node: SnapshotNode;
  parents: SnapshotNode[];
}

export function getNodeKey({ kind, id }: SnapshotNode): string {
  return `${kind} ${id}`;
}

export function getChildren(node: SnapshotNode): SnapshotNode[] {
  return node.parts ?? [];
}

export function indexNodesByKey(nodes: SnapshotNode[]): Map<string, SnapshotNode> {
  return new Map(nodes.map((node) => [getNodeKey(node), node]));
}

export function locateChildren({ node, parents }: LocatedNode): LocatedNode[] {
  const childParents = [...parents, node];
  return getChildren(node).map((child) => ({ node: child, parents: childParents }));
}

/** Returns `node` and all of its descendants in pre-order. */
export function locateSubtree(node: SnapshotNode, parents: SnapshotNode[] = []): LocatedNode[] {
  const locatedNode = { node, parents };
  return [locatedNode, ...locateChildren(locatedNode).flatMap((child) => locateSubtree(child.node, child.parents))];
}

export function getRootScreen({ node, parents }: LocatedNode): SnapshotNode {
  return parents[0] ?? node;
}

/** Returns the newline-separated node keys from below the screen down to `node`. */
export function getNodePath({ node, parents }: LocatedNode): string {
  return [...parents, node].slice(1).map(getNodeKey).join('\n');
}

export function isControl({ kind }: SnapshotNode): boolean {
  return kind === 'action' || kind === 'field';
}
