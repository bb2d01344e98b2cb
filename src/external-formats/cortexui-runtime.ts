// Converts a PageContract and page events to the result types of the CortexUI runtime API.

import {
  type ContainerNode,
  type EntityNode,
  listNodeNames,
  type NodeIdentifiers,
  type PageContract,
  walkNodes,
} from '../model/page-contract.ts';
import type { PageEvent } from '../model/page-events.ts';
import { convertToKebabCase, isSameName } from '../shared/text.ts';

export interface ScreenContext {
  screenId: string;
  screenName: string;
  entity?: string;
  entityId?: string;
  sections: string[];
}

export interface AvailableAction {
  id: string;
  action: string;
  state: string;
  entity?: string;
  entityId?: string;
  section?: string;
  description?: string;
  formId?: string;
}

export interface FormSchema {
  formId: string;
  fields: { id: string; type: string; label: string; required: boolean; currentValue?: string | string[] | boolean }[];
}

export interface VisibleEntity {
  entity: string;
  entityId?: string;
  section?: string;
  actions: string[];
}

export interface RuntimeEvent {
  type: string;
  actionId?: string;
  formId?: string;
  fieldId?: string;
  result?: string;
  message?: string;
  timestamp: number;
}

export const MAX_RECENT_EVENT_COUNT = 50;

type AncestorNode = ContainerNode | EntityNode;

/** Returns `declaredId`, else `testId`, else `name` in kebab case, else the first fallback name. */
export function getNodeId(node: NodeIdentifiers): string {
  return node.declaredId ?? node.testId ?? (convertToKebabCase(node.name) || (node.fallbacks?.[0] ?? ''));
}

function findEnclosingContainerId(ancestors: AncestorNode[], kind: ContainerNode['kind']): string | undefined {
  const container = ancestors.findLast((ancestor) => ancestor.kind === kind) as ContainerNode | undefined;
  return container && (getNodeId(container) || undefined);
}

export function buildScreenContext({ screen, nodes }: PageContract): ScreenContext {
  const { declaredId, label, heading, title, url, entity, entityId } = screen;
  const sections = [...walkNodes(nodes)].flatMap(([node]) => (node.kind === 'section' ? getNodeId(node) : []));
  return {
    screenId: declaredId ?? new URL(url).pathname,
    screenName: label ?? (heading || title),
    entity,
    entityId,
    sections,
  };
}

export function listAvailableActions({ nodes }: PageContract): AvailableAction[] {
  return [...walkNodes(nodes)].flatMap(([node, ancestors]) => {
    if (node.kind !== 'action' || node.states.includes('disabled')) return [];
    const entityNode = ancestors.findLast((ancestor) => ancestor.kind === 'entity');
    return {
      id: node.elementId ?? getNodeId(node),
      action: getNodeId(node),
      state: node.states.join(',') || 'idle',
      entity: entityNode?.type,
      entityId: entityNode?.id,
      section: findEnclosingContainerId(ancestors, 'section'),
      description: node.description,
      formId: findEnclosingContainerId(ancestors, 'form'),
    };
  });
}

/** Returns null if no visible form matches `formId`. */
export function buildFormSchema({ nodes }: PageContract, formId: string): FormSchema | null {
  const forms = [...walkNodes(nodes)].flatMap(([node]) => (node.kind === 'form' ? node : []));
  const form =
    forms.find((candidate) => listNodeNames(candidate).includes(formId)) ??
    forms.find((candidate) => isSameName(candidate.name, formId));
  if (!form) return null;
  const fields = [...walkNodes(form.children)].flatMap(([node]) => (node.kind === 'field' ? node : []));
  return {
    formId: getNodeId(form),
    fields: fields.map((field) => ({
      id: getNodeId(field),
      type: field.type,
      label: field.name,
      required: field.required,
      currentValue: field.type === 'checkbox' ? field.value === 'true' : field.value,
    })),
  };
}

export function listVisibleEntities({ nodes }: PageContract): VisibleEntity[] {
  return [...walkNodes(nodes)].flatMap(([node, ancestors]) => {
    if (node.kind !== 'entity') return [];
    const actions = [...walkNodes(node.children)].flatMap(([child]) =>
      child.kind === 'action' ? getNodeId(child) : [],
    );
    return { entity: node.type, entityId: node.id, section: findEnclosingContainerId(ancestors, 'section'), actions };
  });
}

/** Returns the CortexUI event for `event`, if any. An outcome with `via: 'event'` duplicates an `emitted` event. */
export function convertToRuntimeEvents(event: PageEvent, timestamp: number): RuntimeEvent[] {
  if (event.type === 'outcome' && event.via !== 'event') {
    const { ok, names, message } = event;
    return [
      {
        type: ok ? 'action_completed' : 'action_failed',
        actionId: names[0],
        result: ok ? 'success' : 'error',
        message,
        timestamp,
      },
    ];
  }
  if (event.type !== 'emitted') return [];
  const { emitted: type, id, result, message } = event;
  const idKey = type.startsWith('form') ? 'formId' : type.startsWith('field') ? 'fieldId' : 'actionId';
  return [{ type, [idKey]: id, result, message, timestamp }];
}
