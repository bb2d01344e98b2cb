// Fallback locator strategies that match displayed text when no control has the requested accessible name.

import type { TargetKind } from '../../model/target-query.ts';
import { isSameName, normalizeName, normalizeWhitespace } from '../../shared/text.ts';
import { foldText } from '../../shared/text-match.ts';
import { getVisibleText } from '../dom/text.ts';
import { filterInnermostElements, getChildNodes, queryAll, queryAllIncludingRoot, shadowRoots } from '../dom/tree.ts';
import { isTransparentColor } from '../dom/visibility.ts';
import { ACTION_SELECTOR, getActionName, hasClickAffordance } from '../read/actions.ts';
import { getRowLinkTitle } from '../read/entities.ts';

export function findElementsByFullText(
  targetName: string,
  root: Element = document.body,
  excludeSelector?: string,
): Element[] {
  const searchToken = foldText(targetName).match(/[\p{L}\p{N}]{1,2}/u)?.[0] ?? foldText(targetName);
  const matches: Element[] = [];
  const visitElement = (element: Element): void => {
    const text = element.textContent;
    if (shadowRoots.size === 0 && !foldText(text).includes(searchToken)) return;
    const isShortEnough = text.replace(/\s+/g, '').length <= targetName.length * 4 + 200;
    if (isShortEnough && isSameName(getVisibleText(element, excludeSelector), targetName)) matches.push(element);
    for (const child of getChildNodes(element)) if (child instanceof Element) visitElement(child);
  };
  if (root) visitElement(root);
  const exactMatches = matches.filter(
    (element) => getVisibleText(element, excludeSelector) === normalizeWhitespace(targetName),
  );
  return filterInnermostElements(exactMatches.length > 0 ? exactMatches : matches);
}

export function findRowLinksByTitle(targetName: string, root?: Element): Element[] {
  const normalizedName = normalizeName(targetName);
  return queryAllIncludingRoot(ACTION_SELECTOR, root).filter(
    (element) =>
      normalizeName(element.textContent).includes(normalizedName) &&
      isSameName(getRowLinkTitle(element) ?? '', targetName),
  );
}

/** Removes a trailing count from `name`: "Inbox (3)" becomes "Inbox". */
export function stripCountSuffix(name: string): string {
  return name.replace(/(?<=\S) ?\(\+?\d[^()]{0,12}\)$/, '');
}

export function findActionsIgnoringCount(targetName: string, root?: Element): Element[] {
  return queryAllIncludingRoot(ACTION_SELECTOR, root).filter(
    (element) => element.textContent.includes('(') && isSameName(stripCountSuffix(getActionName(element)), targetName),
  );
}

const SHORTCUT_SUFFIX_PATTERN =
  /\s*[([]?(?:(?:Ctrl|Control|Cmd|Alt|Shift|Meta)\s?[+-]\s?|[⌘⌥⇧⌃]\s?)+(?:\S|F\d+|Enter|Space|Tab|Esc|Delete|Backspace)[)\]]?$/;

/** Finds actions whose name continues with a keyboard shortcut, or with a count in a badge. */
export function findActionsIgnoringSuffix(targetName: string, root?: Element): Element[] {
  const hasShortcutSuffix = (name: string): boolean =>
    SHORTCUT_SUFFIX_PATTERN.test(name) && isSameName(name.replace(SHORTCUT_SUFFIX_PATTERN, ''), targetName);
  const hasCountBadge = (action: Element): boolean => {
    const badge = action.lastElementChild;
    const count = badge?.textContent.trim() ?? '';
    if (!badge || !/^\d[\d,.]*[+k]?$/.test(count)) return false;
    const text = getVisibleText(action);
    // An emphasized number is part of the name, as in "Order 12".
    const isBadge =
      badge.matches('[class*=badge i],[class*=count i]') ||
      !isTransparentColor(getComputedStyle(badge).backgroundColor);
    return isBadge && text.endsWith(count) && isSameName(text.slice(0, -count.length), targetName);
  };
  return queryAllIncludingRoot(ACTION_SELECTOR, root).filter(
    (action) =>
      [action.textContent, action.ariaLabel ?? '', action.getAttribute('title') ?? ''].some((name) =>
        hasShortcutSuffix(name.trim()),
      ) || hasCountBadge(action),
  );
}

/** Finds icons and images by `title`, `aria-label` or `alt`. If `kind` is `action`, they must appear clickable. */
export function findImagesByName(targetName: string, kind: TargetKind, root?: Element): Element[] {
  return queryAll('[title],[aria-label],img[alt]', root).filter(
    (element) =>
      ['title', 'aria-label', 'alt'].some((attribute) =>
        isSameName(element.getAttribute(attribute) ?? '', targetName),
      ) &&
      (kind !== 'action' || (!element.querySelector(ACTION_SELECTOR) && hasClickAffordance(element))),
  );
}
