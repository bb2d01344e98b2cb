// Resolves `in: { text }` to the rows that contain the text, excluding targets that belong to other rows.
import { isSameName } from '../../shared/text.ts';
import { isSubstringMatch, matchesText, removeElementEdges, type TextMatch } from '../../shared/text-match.ts';
import { canContainText, getSearchableLines, getSearchableText, getVisibleText } from '../dom/text.ts';
import {
  containsElement,
  filterInnermostElements,
  findDivergingAncestors,
  getAncestors,
  getParent,
  isInSimilarSibling,
  queryAll,
} from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { ENTITY_SELECTOR, findClosestEntity, getEntity } from '../read/entities.ts';
import { findClosestInferredRow, findInferredRows, isOnOneLine } from '../read/inferred-rows.ts';
import { getRowParts, getRowText } from '../read/split-rows.ts';
import { hasRowMemory, updateRowMatch } from './row-memory.ts';

/** A subtree to search. The whole document if `root` is undefined. */
export interface SearchArea {
  root?: Element;
  /** Set if `root` is a row. Elements in nested rows of these types are excluded. */
  rowTypes?: string[];
  /** Set if `root` was inferred to be a row from repeated markup: the descendant that contains the text. */
  textElement?: Element;
  /** The text that selected the row `root`. If it has no list markup, the other records nested in it are excluded. */
  rowText?: TextMatch;
}

type AreaPredicate = (area: SearchArea) => boolean;

const ROW_SELECTOR = `${ENTITY_SELECTOR},[role=option],[role=treeitem]`;

export function createRowArea(root: Element, rowText?: TextMatch): SearchArea {
  return { root, rowTypes: [getRowType(root)], rowText };
}

/** Replaces the area of a row that pinned columns split with one area for each of its parts. */
export function expandSplitRows(areas: SearchArea[]): SearchArea[] {
  const expandedAreas = areas.flatMap((area) =>
    area.root && area.rowTypes ? getRowParts(area.root).map((root) => ({ ...area, root })) : [area],
  );
  return [...Map.groupBy(expandedAreas, ({ root }) => root).values()].map(([area]) => area as SearchArea);
}

/** Like `hasMatchingText`, for all parts of the visual row of `row`. */
export function hasMatchingRowText(row: Element, match: TextMatch): boolean {
  const parts = getRowParts(row);
  return (
    parts.some((part) => hasOrHadMatchingText(part, match)) || (parts.length > 1 && matchesText(getRowText(row), match))
  );
}

export function isInArea(element: Element, { root, rowTypes, textElement, rowText }: SearchArea): boolean {
  if (textElement) return !isInSimilarSibling(element, textElement);
  if (!root || !rowTypes) return true;
  if (rowText !== undefined && !getEntity(root)) {
    const textElements = findTextElements(rowText, root);
    if (textElements.length > 0 && textElements.every((match) => isInSiblingRecord(element, match, root))) return false;
  }
  for (
    let row = findClosestEntity(element);
    row && row !== root && containsElement(root, row);
    row = findClosestEntity(getParent(row))
  ) {
    // A nested list that only lays out the buttons of a row does not count as nested rows.
    if (rowTypes.includes(getRowType(row)) && getVisibleText(row) !== getVisibleText(element)) return false;
  }
  return true;
}

/** Returns true if the text of `row` satisfies `match`. `exact` and `regex` may also match a single cell or line. */
export function hasMatchingText(row: Element, match: TextMatch): boolean {
  if (!canContainText(row, match)) return false;
  return (
    matchesText(getSearchableText(row), match) ||
    (!isSubstringMatch(match) && getCellTexts(row).some((cell) => matchesText(cell, match)))
  );
}

export function findRowsByText(
  match: TextMatch,
  root: Element | undefined,
  containsTarget?: AreaPredicate,
): SearchArea[] {
  const isRow = (row: Element): boolean =>
    getEntity(row) !== undefined || row.matches('li,[role=option],[role=treeitem]');
  const rows = filterInnermostElements(
    queryAll(ROW_SELECTOR, root).filter((row) => hasOrHadMatchingText(row, match) && isRow(row) && isVisible(row)),
  );
  const areas =
    rows.length > 0
      ? rows.map((row) => (containsTarget ? findAreaWithTarget(row, containsTarget, root) : createRowArea(row)))
      : findRepeatedContainers(match, root, containsTarget);
  if (typeof match !== 'string' || areas.length < 2) return areas;
  const getTextElement = (index: number): Element =>
    rows[index] ?? ((areas[index]?.textElement ?? areas[index]?.root) as Element);
  const exactMatchAreas = areas.filter((_, index) =>
    [getVisibleText(getTextElement(index)), ...getCellTexts(getTextElement(index))].some((text) =>
      isSameName(text, match),
    ),
  );
  // Entities with ids can be selected unambiguously, so an exact text match gets no precedence among them.
  const hasIdentifiedEntity =
    containsTarget && exactMatchAreas.some((area) => area.root && getEntity(area.root)?.id && containsTarget(area));
  return exactMatchAreas.length === 0 || hasIdentifiedEntity ? areas : exactMatchAreas;
}

function hasOrHadMatchingText(row: Element, match: TextMatch): boolean {
  return updateRowMatch(row, match, hasMatchingText(row, match));
}

function getCellTexts(row: Element): string[] {
  return [...getSearchableLines(row), ...getSearchableLines(row, 'button,a')].map(removeElementEdges);
}

function getRowType(row: Element): string {
  return row.matches('article,[role=article]') ? 'article' : (getEntity(row)?.type ?? row.localName);
}

/**
 * Returns the area of `row`, or of an ancestor entity of another type that contains the target, such as a card around a
 * tag list.
 */
function findAreaWithTarget(row: Element, containsTarget: AreaPredicate, root?: Element): SearchArea {
  const rowTypes: string[] = [];
  for (
    let entityElement: Element | undefined = row;
    entityElement && (!root || containsElement(root, entityElement));
    entityElement = findClosestEntity(getParent(entityElement))
  ) {
    if (rowTypes.includes(getRowType(entityElement))) break;
    rowTypes.push(getRowType(entityElement));
    const area = { root: entityElement, rowTypes: [...rowTypes] };
    if (containsTarget(area)) return area;
  }
  return createRowArea(row);
}

/**
 * Finds the row without list markup around the text. If there is none, finds the innermost
 * repeated ancestor that contains the target, such as a form group.
 */
function findRepeatedContainers(
  match: TextMatch,
  root: Element | undefined,
  containsTarget?: AreaPredicate,
): SearchArea[] {
  const isRepeatedContainer = (container: Element): boolean =>
    /row|item|card/i.test(container.getAttribute('class') ?? '') ||
    [container.previousElementSibling, container.nextElementSibling].some(
      (sibling) => sibling && hasSimilarStructure(container, sibling),
    );
  const rememberedRows = (hasRowMemory() ? findInferredRows() : []).filter(
    (row) => (!root || containsElement(root, row)) && hasOrHadMatchingText(row, match),
  );
  if (rememberedRows.length > 0) return rememberedRows.map((row) => createRowArea(row, match));
  const searchRoot = root ?? document.body ?? document.documentElement;
  if (!canContainText(searchRoot, match)) return [];
  return findTextElements(match, searchRoot).flatMap((textElement) => {
    const containers = getAncestors(textElement).filter(
      (container) =>
        container.childElementCount > 1 &&
        container !== root &&
        (!root || containsElement(root, container)) &&
        isRepeatedContainer(container),
    );
    const areas = containers.map((container): SearchArea => ({ root: container, textElement }));
    const row = findClosestInferredRow(textElement);
    if (!row || row === root || (root && !containsElement(root, row)))
      return (containsTarget && areas.find(containsTarget)) || areas[0] || [];
    // A target that repeats within the row is selected by the part that has the text.
    const innerAreas = areas.filter((area) => area.root !== row && containsElement(row, area.root as Element));
    return (containsTarget && innerAreas.find(containsTarget)) || createRowArea(row, match);
  });
}

function findTextElements(match: TextMatch, root: Element): Element[] {
  return filterInnermostElements(
    queryAll('*', root).filter((element) => element.childElementCount < 5 && hasMatchingText(element, match)),
  );
}

/** True if `target` and `textElement` are in two records nested in `row`, and not in two of its cells or lines. */
function isInSiblingRecord(target: Element, textElement: Element, row: Element): boolean {
  const [textBranch, targetBranch] = findDivergingAncestors(textElement, target);
  if (!textBranch || !targetBranch || !isInSimilarSibling(target, textElement)) return false;
  if (getVisibleText(targetBranch) === getVisibleText(target)) return false;
  // Nested records follow the title of `row`, or are stacked and share a class.
  const isAfterTitle = !getVisibleText(row).startsWith(getVisibleText(getParent(textBranch) ?? row));
  return isAfterTitle || (textBranch.matches('li,[class]') && !isOnOneLine([textBranch, targetBranch]));
}

function hasSimilarStructure(leftElement: Element, rightElement: Element): boolean {
  return (
    leftElement.localName === rightElement.localName &&
    leftElement.classList[0] === rightElement.classList[0] &&
    leftElement.childElementCount > 1 &&
    rightElement.childElementCount > 0
  );
}
