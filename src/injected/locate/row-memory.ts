// With virtualised columns, the cell that names a row and the target in it may never be rendered together. During one
// task, a row therefore keeps the matches that it had at other horizontal positions.
import type { TextMatch } from '../../shared/text-match.ts';
import { containsElement, getAncestors } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';

const matchKeysByScroller = new Map<Element, Set<string>>();

export function enableRowMemory(scroller: Element): void {
  if (!matchKeysByScroller.has(scroller)) matchKeysByScroller.set(scroller, new Set());
}

export function hasRowMemory(): boolean {
  return matchKeysByScroller.size > 0;
}

export function clearRowMemory(): void {
  matchKeysByScroller.clear();
}

/** Records `isMatch` for `row`. Returns true if it is true now, or was at another horizontal position. */
export function updateRowMatch(row: Element, match: TextMatch, isMatch: boolean): boolean {
  for (const [scroller, matchKeys] of matchKeysByScroller) {
    if (!containsElement(scroller, row) || (!isMatch && matchKeys.size === 0)) continue;
    const key = JSON.stringify([match, row.ariaRowIndex ?? getUnscrolledTop(row)]);
    if (isMatch) matchKeys.add(key);
    else if (matchKeys.has(key)) return true;
  }
  return isMatch;
}

/** The position identifies the record, whereas the element may be recycled. */
export function getUnscrolledTop(row: Element): number {
  return Math.round(getAncestors(row).reduce((top, { scrollTop }) => top + scrollTop, getCachedBox(row).top));
}
