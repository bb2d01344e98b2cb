// The live page model: a page's declared and inferred nodes, including row texts and field values. The stored model is
// the SnapshotNode of src/contracts, and src/external-formats has the adapters for all other formats.

export interface NodeIdentifiers {
  /** `data-ai-action`, `data-ai-field`, `data-ai-section` or `data-ai-id`, in that order. */
  declaredId?: string;
  /** `data-ai-id`, if it differs from `declaredId`. It is also a valid target. */
  elementId?: string;
  testId?: string;
  /** The accessible name, label or heading, without a required indicator. Empty if there is none. */
  name: string;
  /** For a field without a `name`: the label that its position suggests, such as its column header. */
  inferredLabel?: string;
  /** The `placeholder`, `name` and `id` attributes, which have the lowest matching priority. */
  fallbacks?: string[];
  description?: string;
}

export const ACTION_STATES = ['disabled', 'loading', 'selected', 'expanded', 'success', 'error'] as const;
export type ActionState = (typeof ACTION_STATES)[number];

export interface ActionNode extends NodeIdentifiers {
  kind: 'action';
  /** The ARIA role, such as `button`, `link`, `tab` or `menuitem`. */
  role: string;
  states: ActionState[];
  /** True if the app annotates the action as dangerous. */
  confirm?: boolean;
  /** True if the action submits its form. */
  submits?: boolean;
  /** True if the action opens a menu, dialog or panel: it has `aria-haspopup` or `aria-expanded`, or is a `summary`. */
  opens?: boolean;
  /** True if the action is inside a toast or an option popup, and is removed with it. */
  transient?: boolean;
  href?: string;
}

export interface FieldNode extends NodeIdentifiers {
  kind: 'field';
  /** A `data-ai-field-type` value, `range` or `color`. A switch maps to `checkbox`, and a combobox to `select`. */
  type: string;
  required: boolean;
  states: ActionState[];
  /** Undefined for a sensitive field. */
  value?: string | string[];
  /** The option labels. Undefined if they cannot be read without opening the field. */
  options?: string[];
  /** The validation message, possibly empty. Undefined while the field is valid. */
  error?: string;
  sensitive?: boolean;
}

/** The kind `table` includes lists. `section` includes landmarks other than `main`, named groups and menus. */
export interface ContainerNode extends NodeIdentifiers {
  kind: 'section' | 'form' | 'dialog' | 'table' | 'frame';
  role?: string;
  /** The entity type that a table declares, even while it has no rows. */
  entity?: string;
  children: ContractNode[];
}

/** A declared entity, or an inferred one of type `row` or `item`. */
export interface EntityNode {
  kind: 'entity';
  type: string;
  id?: string;
  /** The text content excluding controls, one entry per cell or line. */
  texts: string[];
  children: ContractNode[];
}

export type ControlNode = ActionNode | FieldNode;
export type ContractNode = ControlNode | ContainerNode | EntityNode;

export interface Screen {
  /** The value of the `data-ai-screen` or `data-ai-module` attribute. */
  declaredId?: string;
  /** The value of the `data-ai-route` attribute. */
  declaredRoute?: string;
  label?: string;
  heading: string;
  title: string;
  url: string;
  /** The entity type that the screen element declares. */
  entity?: string;
  entityId?: string;
}

export interface PageContract {
  screen: Screen;
  /**
   * Visible nodes in document order. While a modal dialog is open, only the dialog and the content stacked above it.
   */
  nodes: ContractNode[];
  modal: boolean;
}

export function getChildNodes(node: ContractNode): ContractNode[] {
  return 'children' in node ? node.children : [];
}

/** Yields each node in pre-order with its ancestors, outermost first. */
export function* walkNodes(
  nodes: ContractNode[],
  ancestors: (ContainerNode | EntityNode)[] = [],
): Generator<[ContractNode, (ContainerNode | EntityNode)[]]> {
  for (const node of nodes) {
    yield [node, ancestors];
    if ('children' in node) yield* walkNodes(node.children, [...ancestors, node]);
  }
}

/** Returns the preferred target string for `node` in a scenario, or an empty string if it has no identifier. */
export function getTargetName(node: NodeIdentifiers): string {
  return node.declaredId ?? node.testId ?? (node.name || node.inferredLabel || (node.fallbacks?.[0] ?? ''));
}

/** Returns an action's role or a field's type, which is also the target string of an unnamed control. */
export function getControlRole(node: ControlNode): string {
  return node.kind === 'action' ? node.role : node.type;
}

/** Returns every identifier of `node`, in priority order. */
export function listNodeNames(node: NodeIdentifiers): string[] {
  return [
    node.declaredId,
    node.elementId,
    node.testId,
    node.name,
    node.inferredLabel,
    ...(node.fallbacks ?? []),
  ].filter((name): name is string => Boolean(name));
}
