import { normalizeWhitespace } from '../../shared/text.ts';
import { sortInReadingOrder } from '../dom/reading-order.ts';
import { getMarkupText, getVisibleLines } from '../dom/text.ts';
import { containsElement, findClosest, getAncestors, getParent, queryAll, sortInDocumentOrder } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { ACTION_SELECTOR } from './actions.ts';
import { getAnnotation } from './annotations.ts';
import { findClosestInferredRow, findInferredRows } from './inferred-rows.ts';
import { filterDistinctRows } from './split-rows.ts';

export const ENTITY_SELECTOR =
  '[data-ai-entity],[data-ai-entity-id],tr,[role=row],li,[role=listitem],article,[role=article]';

const DATA_CELL_SELECTOR = ':scope > td,[role=cell],[role=gridcell]';
const NON_ENTITY_SELECTOR = 'table,ul,ol,form,[data-ai-role],[data-ai-section],[data-ai-screen],[data-ai-state*=empty]';
const NON_ENTITY_LIST_SELECTOR =
  'nav,[role=navigation],[role=menu],[role=menubar],[role=tablist],[role=listbox],[aria-live]:not([aria-live=off]) > ol';

const TOOLBAR_CLASS_PATTERN =
  /((^|[-_])(nav|navbar|toolbar|tabs|pagination|breadcrumbs?)|[-_]menu)([-_]+(list|items))?$/i;

export interface EntityIdentity {
  type: string;
  id?: string;
}

/** Returns the entity that `element` represents. Undefined for a cell that repeats the annotations of its row. */
export function getEntity(element: Element): EntityIdentity | undefined {
  const id = getAnnotation(element, 'entity-id');
  const type = id ? getDeclaredEntityType(element) : getAnnotation(element, 'entity');
  if (!type) return inferEntity(element);
  const annotatedAncestor = findClosest(getParent(element), id ? '[data-ai-entity-id]' : '[data-ai-entity]');
  if (id)
    return annotatedAncestor &&
      getAnnotation(annotatedAncestor, 'entity-id') === id &&
      getDeclaredEntityType(annotatedAncestor) === type
      ? undefined
      : { type, id };
  const isRepeatedAnnotation =
    annotatedAncestor && getAnnotation(annotatedAncestor, 'entity') === type && getEntity(annotatedAncestor);
  const isEntityContainer = element.matches(NON_ENTITY_SELECTOR) || element.querySelector('[data-ai-entity-id],tr,li');
  return isRepeatedAnnotation || isEntityContainer || (isRowElement(element) && !isDataRow(element))
    ? undefined
    : { type };
}

/** Returns the declared entity type plus the inferred one: `row` for a table row, `item` for a list item. */
export function getEntityTypes(element: Element): string[] {
  const entity = getEntity(element);
  return entity ? [...new Set([entity.type, inferEntity(element)?.type ?? entity.type])] : [];
}

export function findVisibleEntities(root?: Element): Element[] {
  return filterDistinctRows(
    sortInReadingOrder(
      sortInDocumentOrder(
        queryAll(ENTITY_SELECTOR, root).filter((element) => getEntity(element) && isVisible(element)),
      ),
    ),
  );
}

/** Returns the visible entities of `type` in `root`, with one element for each visual row. */
export function findEntitiesOfType(type: string, root: Element = document.body): Element[] {
  const entities = findVisibleEntities(root).filter((element) => getEntityTypes(element).includes(type));
  if (!getInferredRowTypes(root).includes(type)) return entities;
  const entityAncestors = new Set(entities.flatMap(getAncestors));
  const rows = findInferredRows().filter(
    (row) => row !== root && containsElement(root, row) && !entityAncestors.has(row),
  );
  return [...filterDistinctRows(rows), ...entities];
}

/** Returns the types that rows without list markup have in `root`: `row` unless it has a table, `item` unless a list. */
export function getInferredRowTypes(root: Element = document.body): string[] {
  const hasMatch = (selector: string, isMatch: (element: Element) => boolean): boolean =>
    [...(root.matches(selector) ? [root] : []), ...queryAll(selector, root)].some(
      (element) => element.checkVisibility() && isMatch(element),
    );
  const isContentItem = (element: Element): boolean =>
    (element.matches('ul,ol') || inferEntity(element) !== undefined) &&
    !findClosest(element, `header,footer,aside,${NON_ENTITY_LIST_SELECTOR}`);
  return [
    ...(hasMatch('table:not([role=presentation]),[role=row],[role=grid],[role=table]', () => true) ? [] : ['row']),
    ...(hasMatch('li,article,[role=listitem],[role=article],:is(ul,ol):not(:has(*))', isContentItem) ? [] : ['item']),
  ];
}

/** Like `findClosestEntity`, and also finds a row without list markup. */
export function findClosestRow(element: Element): Element | undefined {
  return findClosestEntity(element) ?? findClosestInferredRow(element);
}

export function findClosestEntity(element: Element | null): Element | undefined {
  const candidate = findClosest(element, ENTITY_SELECTOR);
  return candidate && (getEntity(candidate) ? candidate : findClosestEntity(getParent(candidate)));
}

/** Returns the first text of a multi-line `link` that spans a whole entity, such as the subject of an inbox row. */
export function getRowLinkTitle(link: Element): string | undefined {
  const row = findClosestEntity(link);
  if (!row || row.textContent.trim() !== link.textContent.trim() || getVisibleLines(link).length < 2) return undefined;
  const textWalker = document.createTreeWalker(link, NodeFilter.SHOW_TEXT);
  while (textWalker.nextNode()) {
    const text = textWalker.currentNode as Text;
    if (text.data.trim() && isVisible(text.parentElement as Element))
      return normalizeWhitespace(text.data + getFollowingText(text));
  }
  return undefined;
}

/** Concatenates the adjacent text nodes, because frameworks split one string into several nodes. */
function getFollowingText({ nextSibling: next }: Node): string {
  return next instanceof CharacterData ? (next instanceof Text ? next.data : '') + getFollowingText(next) : '';
}

function getDeclaredEntityType(element: Element): string | undefined {
  const annotatedElement = findClosest(element, '[data-ai-entity]');
  return annotatedElement && getAnnotation(annotatedElement, 'entity');
}

function inferEntity(element: Element): EntityIdentity | undefined {
  if (isRowElement(element)) return isDataRow(element) ? { type: 'row' } : undefined;
  if (!element.matches('li:not([role]),[role=listitem],article,[role=article]')) return undefined;
  return findClosest(element, NON_ENTITY_LIST_SELECTOR) || isToolbarItem(element) ? undefined : { type: 'item' };
}

/** Toolbars and menus are often lists without a role, whose items contain only controls. */
function isToolbarItem(item: Element): boolean {
  const list = item.parentElement;
  const isInToolbar =
    list && (list.role === 'toolbar' || [...list.classList].some((className) => TOOLBAR_CLASS_PATTERN.test(className)));
  return Boolean(isInToolbar) && getMarkupText(item, `${ACTION_SELECTOR},label`).trim() === '';
}

function isRowElement(element: Element): boolean {
  return element.localName === 'tr' || element.role === 'row';
}

/** Returns false for header, footer and empty-state rows. `cell` is the first data cell of `row`. */
export function isDataRow(row: Element, cell = row.querySelector(DATA_CELL_SELECTOR)): boolean {
  if (!cell || row.ariaHidden === 'true' || row.parentElement?.matches('thead,tfoot')) return false;
  const hasColumnSpan = ((cell as HTMLTableCellElement).colSpan ?? Number(cell.ariaColSpan)) > 1;
  if (hasColumnSpan && row.childElementCount === 1) return false;
  const className = row.getAttribute('class') ?? '';
  // On a row with several values, a class such as `empty-stock` is a state of the record.
  const hasSeveralValues = (): boolean =>
    [...row.querySelectorAll(DATA_CELL_SELECTOR)].filter(({ textContent }) => textContent.trim()).length > 1;
  return !/placeholder/i.test(className) && (!/empty|no-?data/i.test(className) || hasSeveralValues());
}
