import { listNodeNames } from '../../model/page-contract.ts';
import type { Scope } from '../../model/target-query.ts';
import { formatSearchableText, matchesText } from '../../shared/text-match.ts';
import { getSearchableLines, getVisibleText } from '../dom/text.ts';
import { containsElement, getAncestors } from '../dom/tree.ts';
import { findImplicitSection, getContainerKind, getContainerNames, HEADING_SELECTOR } from '../read/containers.ts';
import { findClosestEntity, findClosestRow, getEntity } from '../read/entities.ts';

const MAX_COMPARED_MATCH_COUNT = 400;

/**
 * Returns the scopes that contain `element` and none of `otherMatches`: its row, then its containers, innermost first.
 * A row without list markup comes last, because it may be a named section.
 */
export function findUniqueScopes(element: Element, otherMatches: Element[]): Scope[] {
  const isUniqueContainer = (container: Element): boolean =>
    !otherMatches.some((otherMatch) => containsElement(container, otherMatch));
  const row = findClosestRow(element);
  const uniqueContainers = getAncestors(element).filter(isUniqueContainer);
  const rowScopes = row && isUniqueContainer(row) ? findUniqueRowScopes(row, otherMatches) : [];
  const containerNames = [
    ...uniqueContainers.filter(getContainerKind).flatMap((container) => listNodeNames(getContainerNames(container))),
    ...uniqueContainers.flatMap(getImplicitSectionNames),
  ];
  return findClosestEntity(element) ? [...rowScopes, ...containerNames] : [...containerNames, ...rowScopes];
}

function getImplicitSectionNames(container: Element): string[] {
  const heading = getContainerKind(container) ? null : container.querySelector(HEADING_SELECTOR);
  return heading && findImplicitSection(heading) === container ? [getVisibleText(heading)] : [];
}

function findUniqueRowScopes(row: Element, otherMatches: Element[]): Scope[] {
  const { type = '', id } = getEntity(row) ?? {};
  const otherLines = otherMatches
    .slice(0, MAX_COMPARED_MATCH_COUNT)
    .flatMap((otherMatch) => getSearchableLines(findClosestRow(otherMatch) ?? otherMatch));
  const otherTexts = new Set(otherLines.map(formatSearchableText));
  const texts = getSearchableLines(row, 'button')
    .map(formatSearchableText)
    .filter((line) => !otherTexts.has(line));
  const isInOtherRow = (text: string): boolean => otherLines.some((line) => matchesText(line, text));
  return [
    ...(id ? [{ entity: type, id }] : []),
    ...texts.map((text) => ({ text: isInOtherRow(text) ? { exact: text } : text })),
  ];
}
