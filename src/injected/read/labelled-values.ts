// Associates a read-only value with the label, term or table header that names it.

import { normalizeWhitespace } from '../../shared/text.ts';
import { ROW_SELECTOR, TABLE_SELECTOR } from '../dom/table-selectors.ts';
import { getVisibleText } from '../dom/text.ts';
import { findClosest, getParent, getReferencedElements, queryAll } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle, isTextVisible, isVisible } from '../dom/visibility.ts';
import { ACTION_SELECTOR } from './actions.ts';
import { getEntity } from './entities.ts';
import { findBodyTable } from './split-tables.ts';

const TERM_SELECTOR = 'dt,[role=term]';
const HEADER_SELECTOR = 'th,[role=rowheader],[role=columnheader]';
const CELL_SELECTOR = ':scope > :is(td,th),[role=cell],[role=gridcell],[role=rowheader]';
export const BUTTON_SELECTOR = 'button,[role=button]';

export const LABEL_SELECTOR = `label,${TERM_SELECTOR},${HEADER_SELECTOR}`;

type ContentNode = Element | Text;

export function isColumnHeader(element: Element): boolean {
  if (element.role === 'columnheader' || element.matches('th[scope^=col],thead th')) return true;
  return element.matches('th:not([scope^=row],[role=rowheader])') && !element.matches(':has(~ td)');
}

/** Returns the cells of the data rows below `header`. Position accounts for spans, and for hidden or pinned columns. */
export function findColumnCells(header: Element): Element[] {
  const headerTable = findClosest(header, TABLE_SELECTOR);
  const table = headerTable && findBodyTable(headerTable);
  const { left, right } = getCachedBox(header);
  const isInColumn = (cell: Element): boolean => {
    // A scrolled cell can lie under a pinned header.
    if (header.ariaColIndex && cell.ariaColIndex && !header.ariaColSpan)
      return cell !== header && cell.ariaColIndex === header.ariaColIndex;
    const box = getCachedBox(cell);
    const centerX = box.left + box.width / 2;
    return cell !== header && centerX > left && centerX < right;
  };
  return (table ? queryAll(ROW_SELECTOR, table) : [])
    .filter((row) => findClosest(row, TABLE_SELECTOR) === table && getEntity(row))
    .flatMap((row) => [...row.querySelectorAll(CELL_SELECTOR)].filter(isInColumn));
}

/** Returns the nodes of the value that `label` names, or an empty list if it names none. */
export function findValueNodes(label: Element): ContentNode[] {
  if (isColumnHeader(label)) return [];
  const [control] =
    label instanceof HTMLLabelElement ? [label.control ?? getReferencedElements(label, 'for')].flat() : [];
  if (control && isVisible(control)) return [control];
  const siblings = getRenderedSiblings(label, 'nextSibling');
  if (label.matches(TERM_SELECTOR)) {
    // Consecutive terms share their definitions.
    const definitionIndex = siblings.findIndex((node) => node instanceof Element && !node.matches(TERM_SELECTOR));
    return takeUntil(definitionIndex < 0 ? [] : siblings.slice(definitionIndex), (node) =>
      matchesSelector(node, TERM_SELECTOR),
    );
  }
  if (label.matches(HEADER_SELECTOR)) return takeUntil(siblings, (node) => matchesSelector(node, HEADER_SELECTOR));
  const wrapper = getLabelWrapper(label);
  if (!label.matches('label') && !isImplicitLabel(wrapper)) return [];
  const valueNodes = takeUntil(getRenderedSiblings(wrapper, 'nextSibling'), startsWithLabel);
  const [firstNode, ...otherNodes] = matchesSelector(valueNodes[0], 'br') ? valueNodes.slice(1) : valueNodes;
  if (!firstNode) return [];
  return isInline(firstNode) ? [firstNode, ...takeUntil(otherNodes, (node) => !isInline(node))] : [firstNode];
}

/** Returns the text of `nodes`, without the captions of buttons such as "Copy" unless there is no other text. */
export function getValueText(nodes: ContentNode[]): string {
  const joinTexts = (excludeSelector?: string): string => {
    const texts = nodes.map((node) => {
      if (node instanceof Text) return node.data;
      if (excludeSelector && node.matches(excludeSelector)) return '';
      const text = getVisibleText(node, excludeSelector);
      return getCachedStyle(node).display === 'inline' ? text : ` ${text} `;
    });
    return normalizeWhitespace(texts.join(''));
  };
  return joinTexts(BUTTON_SELECTOR) || joinTexts();
}

/** Returns the outermost element around `label` that has no other content, such as its column in a layout grid. */
function getLabelWrapper(label: Element): Element {
  const parent = getParent(label);
  const isOnlyChild = (['previousSibling', 'nextSibling'] as const).every(
    (direction) => getRenderedSiblings(label, direction).length === 0,
  );
  return parent && parent !== document.body && isOnlyChild ? getLabelWrapper(parent) : label;
}

/** True for a text without label markup that ends with a colon, or that is the first of only two texts in a box. */
function isImplicitLabel(element: Element): boolean {
  if (endsWithColon(element)) return true;
  const [valueNode, ...otherNodes] = getRenderedSiblings(element, 'nextSibling');
  return (
    valueNode !== undefined &&
    otherNodes.length + getRenderedSiblings(element, 'previousSibling').length === 0 &&
    element.parentElement !== document.body &&
    !findClosest(element, ACTION_SELECTOR) &&
    ![element, valueNode].some((node) => matchesSelector(node, `${ACTION_SELECTOR},:has(button)`)) &&
    getValueText([valueNode]) !== ''
  );
}

function startsWithLabel(node: ContentNode): boolean {
  return node instanceof Element && (node.matches('label,:has(label)') || endsWithColon(node));
}

function endsWithColon(element: Element): boolean {
  return /[:：]$/.test(getVisibleText(element));
}

/** Returns the siblings of `element` that are displayed. Whitespace or a colon counts only between two of them. */
function getRenderedSiblings(element: Element, direction: 'nextSibling' | 'previousSibling'): ContentNode[] {
  const siblings: ContentNode[] = [];
  for (let node = element[direction]; node; node = node[direction]) {
    if (node instanceof Element && getCachedStyle(node).display !== 'none') siblings.push(node);
    else if (node instanceof Text && (isSeparatorText(node) || isTextVisible(node, node.parentElement ?? element)))
      siblings.push(node);
  }
  return siblings.slice(
    siblings.findIndex((node) => !isSeparatorText(node)),
    siblings.findLastIndex((node) => !isSeparatorText(node)) + 1,
  );
}

function isSeparatorText(node: ContentNode): boolean {
  return node instanceof Text && !/[^\s:：]/.test(node.data);
}

function isInline(node: ContentNode): boolean {
  return node instanceof Text || (node.localName !== 'br' && getCachedStyle(node).display.startsWith('inline'));
}

function matchesSelector(node: ContentNode | undefined, selector: string): boolean {
  return node instanceof Element && node.matches(selector);
}

function takeUntil(nodes: ContentNode[], isEndNode: (node: ContentNode) => boolean): ContentNode[] {
  const endIndex = nodes.findIndex(isEndNode);
  return endIndex < 0 ? nodes : nodes.slice(0, endIndex);
}
