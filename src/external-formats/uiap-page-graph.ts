// Converts a PageContract to a UIAP PageGraph: flat lists of scopes, each with its direct child controls.

import {
  type ContractNode,
  type ControlNode,
  getControlRole,
  getTargetName,
  type PageContract,
} from '../model/page-contract.ts';
import type { FieldValue } from '../model/target-query.ts';
import { buildScreenContext } from './cortexui-runtime.ts';

export interface GraphElement {
  /** The target string that a step uses. Controls in repeated rows share it, and differ by scope. */
  stableId: string;
  /** An action's role, or a field's type. */
  role: string;
  name: string;
  affordances: ('click' | 'fill')[];
  state: { enabled: boolean; visible: true; flags?: string[] };
  defaultAction: 'click' | 'fill';
  value?: FieldValue;
  options?: string[];
  error?: string;
}

export interface GraphScope {
  /** The scope id, unique within the page graph. */
  id: string;
  kind: 'page' | Exclude<ContractNode['kind'], 'action' | 'field'>;
  /** The name that the `in` option matches. For an entity, its type. */
  name: string;
  parent?: string;
  /** An entity's text, one entry per cell or line. */
  texts?: string[];
  elements: GraphElement[];
}

export interface PageGraph {
  route: { routeId: string; url: string; heading: string };
  /** The top document, followed by each frame. */
  documents: { scopes: GraphScope[] }[];
}

/** Returns a function that makes each `text` unique by appending `#<count>` to duplicates. */
export function createUniqueKeyGenerator(): (text: string) => string {
  const occurrenceCounts = new Map<string, number>();
  const createUniqueKey = (text: string): string => {
    const count = (occurrenceCounts.get(text) ?? 0) + 1;
    occurrenceCounts.set(text, count);
    return count === 1 ? text : createUniqueKey(`${text}#${count}`);
  };
  return createUniqueKey;
}

function createGraphElement(node: ControlNode): GraphElement {
  const defaultAction = node.kind === 'action' ? 'click' : 'fill';
  const annotations =
    node.kind === 'action' ? { dangerous: node.confirm } : { required: node.required, sensitive: node.sensitive };
  const flags = [
    ...node.states.filter((state) => state !== 'disabled'),
    ...Object.entries(annotations).flatMap(([annotationName, isSet]) => (isSet ? annotationName : [])),
  ];
  return {
    stableId: getTargetName(node) || getControlRole(node),
    role: getControlRole(node),
    name: node.name,
    affordances: [defaultAction],
    state: { enabled: !node.states.includes('disabled'), visible: true, ...(flags.length > 0 && { flags }) },
    defaultAction,
    ...(node.kind === 'field' && { value: node.value, options: node.options, error: node.error }),
  };
}

export function buildPageGraph(page: PageContract): PageGraph {
  const createUniqueKey = createUniqueKeyGenerator();
  const root: GraphScope = { id: createUniqueKey('page'), kind: 'page', name: '', elements: [] };
  const documents = [{ scopes: [root] }];
  const visitNode = (node: ContractNode, parent: GraphScope, siblings: GraphScope[]): void => {
    if (node.kind === 'action' || node.kind === 'field') {
      parent.elements.push(createGraphElement(node));
      return;
    }
    const isEntity = node.kind === 'entity';
    const name = isEntity ? node.type : getTargetName(node);
    const id = createUniqueKey(isEntity ? `${name}:${node.id ?? node.texts[0] ?? ''}` : `${node.kind}:${name}`);
    const scope: GraphScope = {
      id,
      kind: node.kind,
      name,
      parent: parent.id,
      ...(isEntity && { texts: node.texts }),
      elements: [],
    };
    const scopes = node.kind === 'frame' ? [] : siblings;
    if (node.kind === 'frame') documents.push({ scopes });
    scopes.push(scope);
    for (const child of node.children) visitNode(child, scope, scopes);
  };
  const topDocumentScopes = documents[0]?.scopes ?? [];
  for (const node of page.nodes) visitNode(node, root, topDocumentScopes);
  const { screenId, screenName } = buildScreenContext(page);
  return { route: { routeId: screenId, url: page.screen.url, heading: screenName }, documents };
}
