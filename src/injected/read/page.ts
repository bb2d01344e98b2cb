import {
  type ContainerNode,
  type ContractNode,
  type EntityNode,
  getTargetName,
  type PageContract,
} from '../../model/page-contract.ts';
import { getVisibleLines, getVisibleText } from '../dom/text.ts';
import { compareDocumentOrder, findClosest, getParent, queryAll, sortInDocumentOrder } from '../dom/tree.ts';
import { getCachedStyle, getVisibility, isVisible } from '../dom/visibility.ts';
import { findDualListsAround } from '../widgets/dual-list.ts';
import { FIELD_SELECTOR, findWidget } from '../widgets/index.ts';
import { ACTION_SELECTOR, readAction } from './actions.ts';
import { getAnnotation } from './annotations.ts';
import { CONTAINER_SELECTOR, getContainerKind, getContainerNames, getContainerRole } from './containers.ts';
import { findOpenModal, isBehindModal } from './dialogs.ts';
import { ENTITY_SELECTOR, type EntityIdentity, getEntity } from './entities.ts';
import { getFieldVisibility, getHitTarget, isField, readField } from './fields.ts';
import { findInferredRows } from './inferred-rows.ts';
import { DECLARED_SCREEN_SELECTOR, readScreen } from './screen.ts';
import { getRowParts } from './split-rows.ts';
import { isToast, TOAST_SELECTOR } from './toasts.ts';

const SUGGESTIONS_SELECTOR = '[class*=autocomplete i],[class*=typeahead i],[class*=suggest i]';
const MENU_CLASS_PATTERN = /(^|[-_ ])(menu|submenu|toolbar|nav|navbar)($|[-_ ])/i;

/** Returns the contract of this document and the element of each node. Frame nodes have no children yet. */
export function readDocument(): { contract: PageContract; elements: Map<ContractNode, Element> } {
  const modal = findOpenModal();
  const nodes: ContractNode[] = [];
  const elements = new Map<ContractNode, Element>();
  const childLists = new Map<Element, ContractNode[]>();
  const getSiblingNodes = (element: Element): ContractNode[] => {
    const parent = getParent(element);
    if (!parent) return nodes;
    const siblingNodes = childLists.get(parent) ?? getSiblingNodes(parent);
    childLists.set(parent, siblingNodes);
    return siblingNodes;
  };
  const inferredRows = new Set(
    [...Map.groupBy(findInferredRows(), getParent).values()].filter((rows) => !areStaticPanels(rows)).flat(),
  );
  const semanticElements = queryAll([ACTION_SELECTOR, FIELD_SELECTOR, ENTITY_SELECTOR, CONTAINER_SELECTOR].join());
  const entitiesByFirstPart = new Map<Element | undefined, EntityNode>();
  const inferredElements = inferredRows.union(new Set(findDualListsAround(semanticElements)));
  for (const element of inferredElements.size > 0
    ? [...inferredElements.union(new Set(semanticElements))].sort(compareDocumentOrder)
    : sortInDocumentOrder(semanticElements)) {
    if (
      modal &&
      (isBehindModal(isField(element) ? getHitTarget(element) : element, modal) ||
        (element !== modal && element.contains(modal)))
    )
      continue;
    const node = readNode(element) ?? (inferredRows.has(element) ? readEntity(element, { type: 'row' }) : undefined);
    if (!node) continue;
    if (node.kind === 'entity') {
      const firstPartNode = entitiesByFirstPart.get(getRowParts(element)[0]);
      if (firstPartNode) {
        firstPartNode.texts.push(...node.texts);
        childLists.set(element, firstPartNode.children);
        continue;
      }
      entitiesByFirstPart.set(getRowParts(element)[0], node);
    }
    getSiblingNodes(element).push(node);
    elements.set(node, element);
    if ('children' in node) childLists.set(element, node.children);
  }
  return { contract: { screen: readScreen(), nodes, modal: modal !== undefined }, elements };
}

/**
 * True if each of `rows` has buttons for commands of its own, as the panels of a settings page do. In a row, their names
 * would count as data, and their removal would not be reported.
 */
function areStaticPanels(rows: Element[]): boolean {
  const commandWords = new Set<string>();
  return (
    rows.length > 1 &&
    rows.every((row) => {
      const buttons = queryAll('button,[role=button]', row);
      const words = new Set(buttons.map((button) => readAction(button).name.split(' ')[0] ?? ''));
      const isDistinct = words.size > 0 && words.isDisjointFrom(commandWords);
      for (const word of words) commandWords.add(word);
      return isDistinct && !row.querySelector('a[href]');
    })
  );
}

function readNode(element: Element): ContractNode | undefined {
  if (isField(element)) {
    const isStandaloneField = !findWidget(element)?.isGroupMember?.(element);
    return isStandaloneField && getFieldVisibility(element) !== 'hidden' ? readField(element) : undefined;
  }
  if (element.matches(ACTION_SELECTOR) && !element.matches('tr')) {
    if (getVisibility(element) === 'hidden') return undefined;
    return { ...readAction(element), transient: isTransient(element) || undefined };
  }
  const entity = element.matches(DECLARED_SCREEN_SELECTOR) || isMenuItem(element) ? undefined : getEntity(element);
  return entity ? readEntity(element, entity) : readContainer(element);
}

function readEntity(element: Element, entity: EntityIdentity): EntityNode | undefined {
  if (!isVisible(element) || isTransient(element)) return undefined;
  return { kind: 'entity', ...entity, texts: getVisibleLines(element, 'button,select,[role=button]'), children: [] };
}

/** In a menu without a role, a list item contains only an action name, so it is not an entity. */
function isMenuItem(item: Element): boolean {
  const isInMenu =
    item.matches('li:not([data-ai-entity],[data-ai-entity-id])') &&
    MENU_CLASS_PATTERN.test(item.parentElement?.className ?? '');
  return isInMenu && getVisibleText(item, ACTION_SELECTOR) === '';
}

function readContainer(element: Element): ContainerNode | undefined {
  const kind = getContainerKind(element);
  if (!kind || !element.checkVisibility({ visibilityProperty: true })) return undefined;
  // An empty list has zero size, but still belongs in the contract.
  const isEmptyList = kind === 'table' && element.childElementCount === 0;
  if ((!isEmptyList && !isVisible(element)) || isTransient(element)) return undefined;
  const containerNames = getContainerNames(element);
  const entity = getAnnotation(element, 'entity');
  const role = getContainerRole(element);
  const isUnnamed = !getTargetName({ ...containerNames, fallbacks: [] });
  const isMain = role === 'main' || element.matches(DECLARED_SCREEN_SELECTOR);
  const isLayout =
    kind === 'section'
      ? (isUnnamed || isMain) && !getAnnotation(element, 'section')
      : kind === 'table' && isUnnamed && !entity && element.matches('ul,ol');
  return isLayout ? undefined : { kind, ...containerNames, role, entity, children: [] };
}

function isTransient(element: Element): boolean {
  const suggestions = findClosest(element, SUGGESTIONS_SELECTOR);
  if (suggestions && /absolute|fixed/.test(getCachedStyle(suggestions).position) && findClosest(element, 'li'))
    return true;
  const toast = findClosest(element, TOAST_SELECTOR);
  return (toast !== undefined && isToast(toast)) || findClosest(element, '[role=listbox],[role=tooltip]') !== undefined;
}
