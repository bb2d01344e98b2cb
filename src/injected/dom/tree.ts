// Traversal of the flat tree, which follows open shadow roots and slots.

import { memoizeQuery } from './query-cache.ts';

export const shadowRoots = new Set<ShadowRoot>();

/** Registers and returns the open shadow roots under `root`, including those that the `attachShadow` hook missed. */
export function discoverShadowRoots(root: ParentNode = document): ShadowRoot[] {
  const discoveredRoots: ShadowRoot[] = [];
  for (const { shadowRoot } of root.querySelectorAll('*')) {
    if (!shadowRoot) continue;
    shadowRoots.add(shadowRoot);
    discoveredRoots.push(shadowRoot, ...discoverShadowRoots(shadowRoot));
  }
  return discoveredRoots;
}

export function getParent(node: Element | Text): Element | null {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

export function getChildNodes(element: Element): Node[] {
  const nodes = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (nodes.length > 0) return nodes;
  // Sibling pointers are faster than `childNodes`, which allocates a live list for each element.
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** Returns `element` followed by its ancestors, innermost first. */
export function getAncestors(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let ancestor: Element | null = element; ancestor; ancestor = getParent(ancestor)) ancestors.push(ancestor);
  return ancestors;
}

export function findClosest(element: Element | null, selector: string): Element | undefined {
  if (!element) return undefined;
  if (shadowRoots.size === 0) return element.closest(selector) ?? undefined;
  return getAncestors(element).find((ancestor) => ancestor.matches(selector));
}

export function containsElement(outerElement: Element, innerElement: Element): boolean {
  return (
    outerElement.contains(innerElement) || (shadowRoots.size > 0 && getAncestors(innerElement).includes(outerElement))
  );
}

/**
 * Returns the descendants of `root` that match `selector`. Matches in shadow roots come last; see
 * `sortInDocumentOrder`.
 */
export function queryAll(selector: string, root?: Element): Element[] {
  if (shadowRoots.size === 0) return [...(root ?? document).querySelectorAll(selector)];
  if (root) return queryFlatSubtree(selector, root);
  return getConnectedTrees().flatMap((tree) => [...tree.querySelectorAll(selector)]);
}

function getConnectedTrees(): (Document | ShadowRoot)[] {
  return [document, ...[...shadowRoots].filter((tree) => tree.isConnected)];
}

/** Searches the descendants of `root`, their shadow roots and their slotted elements, and no other part of the page. */
function queryFlatSubtree(selector: string, root: Element): Element[] {
  const matches = new Set<Element>();
  const visitedNodes = new Set<Element | ShadowRoot>([root]);
  const subtrees: (Element | ShadowRoot)[] = [root];
  for (const subtree of subtrees) {
    if (subtree !== root && subtree instanceof Element && subtree.matches(selector)) matches.add(subtree);
    for (const match of subtree.querySelectorAll(selector)) matches.add(match);
    for (const node of [subtree, ...subtree.querySelectorAll('*')]) {
      visitedNodes.add(node);
      if ('shadowRoot' in node && node.shadowRoot) subtrees.push(node.shadowRoot);
      if (!(node instanceof HTMLSlotElement)) continue;
      for (const element of node.assignedElements()) if (!visitedNodes.has(element)) subtrees.push(element);
    }
  }
  const getTreePriority = (element: Element): number => Number(element.getRootNode() !== document);
  return [...matches].sort((leftElement, rightElement) => getTreePriority(leftElement) - getTreePriority(rightElement));
}

/** Returns the number of elements in the document and its open shadow roots. */
export function countElements(): number {
  return getConnectedTrees().reduce((count, tree) => count + tree.querySelectorAll('*').length, 0);
}

/** Returns the elements whose ids are listed in `attribute`, such as `aria-labelledby`. */
export function getReferencedElements(element: Element, attribute: string): Element[] {
  const tree = element.getRootNode() as Document | ShadowRoot;
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => tree.getElementById?.(id) ?? []);
}

/** `compareDocumentPosition` takes linear time in the number of siblings, which makes a sort of rows quadratic. */
const getElementIndexes = memoizeQuery(
  (tree: Node) => new Map(Array.from((tree as ParentNode).querySelectorAll('*'), (element, index) => [element, index])),
);

function getIndexInTree(element: Element): number {
  return getElementIndexes(element.getRootNode()).get(element) ?? -1;
}

/**
 * Returns the outermost inclusive ancestors that `leftElement` and `rightElement` do not share. A tuple item is
 * undefined if its element contains the other.
 */
export function findDivergingAncestors(
  leftElement: Element,
  rightElement: Element,
): [Element | undefined, Element | undefined] {
  const [leftPath, rightPath] = [getAncestors(leftElement), getAncestors(rightElement)];
  while (leftPath.length > 0 && leftPath.at(-1) === rightPath.at(-1)) {
    leftPath.pop();
    rightPath.pop();
  }
  return [leftPath.at(-1), rightPath.at(-1)];
}

export function compareDocumentOrder(leftElement: Element, rightElement: Element): number {
  const [leftBranch, rightBranch] =
    leftElement.getRootNode() === rightElement.getRootNode()
      ? [leftElement, rightElement]
      : findDivergingAncestors(leftElement, rightElement);
  if (!leftBranch || !rightBranch) return leftBranch ? 1 : -1;
  return getIndexInTree(leftBranch) - getIndexInTree(rightBranch);
}

export function sortInDocumentOrder(elements: Element[]): Element[] {
  return shadowRoots.size === 0 ? elements : elements.toSorted(compareDocumentOrder);
}

/** Returns the items of `elements` that contain no other item. */
export function filterInnermostElements(elements: Element[]): Element[] {
  if (elements.length < 2) return elements;
  const ancestors = new Set<Element>();
  for (const element of elements) {
    for (let ancestor = getParent(element); ancestor && !ancestors.has(ancestor); ancestor = getParent(ancestor))
      ancestors.add(ancestor);
  }
  return elements.filter((element) => !ancestors.has(element));
}

/** Returns the items of `elements` that no other item contains. */
export function filterOutermostElements(elements: Element[]): Element[] {
  const elementSet = new Set(elements);
  return elements.filter(
    (element) => !getAncestors(element).some((ancestor) => ancestor !== element && elementSet.has(ancestor)),
  );
}

export function getFocusedElement(): Element | null {
  let focusedElement = document.activeElement;
  while (focusedElement?.shadowRoot?.activeElement) focusedElement = focusedElement.shadowRoot.activeElement;
  return focusedElement;
}

export function getElementAtPoint(x: number, y: number): Element | null {
  let hitElement = document.elementFromPoint(x, y);
  for (
    let innerElement = hitElement?.shadowRoot?.elementFromPoint(x, y);
    innerElement && innerElement !== hitElement;
  ) {
    hitElement = innerElement;
    innerElement = hitElement.shadowRoot?.elementFromPoint(x, y);
  }
  return hitElement;
}

/**
 * Returns true if the ancestor paths of `target` and `referenceElement` diverge at siblings with the same tag and first
 * class, such as two cards in a grid.
 */
export function isInSimilarSibling(target: Element, referenceElement: Element): boolean {
  const [referenceBranch, targetBranch] = findDivergingAncestors(referenceElement, target);
  return (
    referenceBranch !== undefined &&
    targetBranch !== undefined &&
    referenceBranch.localName === targetBranch.localName &&
    referenceBranch.classList[0] === targetBranch.classList[0]
  );
}

/** Like `queryAll`, but includes `root` if it matches, because a row can itself be the click target. */
export function queryAllIncludingRoot(selector: string, root?: Element): Element[] {
  return [...(root?.matches(selector) ? [root] : []), ...queryAll(selector, root)];
}
