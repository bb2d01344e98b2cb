// A virtualised list may bind the element of a located target to another record before the input arrives.
import type { TargetQuery } from '../../model/target-query.ts';
import { StepFailure } from '../../shared/failure.ts';
import { containsElement, getAncestors } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { getHitTarget, isField } from '../read/fields.ts';
import { type DocumentMatches, findMatches } from './matches.ts';
import { isRowScope, resolveScopes } from './scopes.ts';
import { hasScrollListener } from './scroll-listeners.ts';

export interface RecycleCheck {
  /** True if scrolling to the target can recycle its row. */
  isScrollObserved(): boolean;
  /** True if the target's element now belongs to another record. */
  isRecycled(): boolean;
  /** Like `isRecycled`, but false for a row that the press of the button may have changed in place. */
  isRecycledAfterPress(): boolean;
}

const OFFSET_STYLE_PATTERN = /(top|left|inset|padding|margin|translate|matrix)[^;]*/g;

let lastTarget: { element: Element; check: RecycleCheck } | undefined;

/** Records what identifies the record of `element`, which `query` has just located. */
export function recordLocatedTarget(element: Element, query: TargetQuery, { localAreas }: DocumentMatches): void {
  const hasRowScope = query.in?.some(isRowScope) ?? false;
  const rows = hasRowScope ? localAreas.flatMap(({ root }) => root ?? []) : [element];
  const fingerprints = new Map(rows.map((row) => [row, getFingerprint(row)]));
  const isUnchanged = (row: Element): boolean => fingerprints.has(row) && fingerprints.get(row) === getFingerprint(row);
  const findObservedScrollers = (): Element[] =>
    getAncestors(element).filter((ancestor) => ancestor.scrollTop !== 0 && hasScrollListener(ancestor));
  const isRecycled = (): boolean => {
    if (!element.isConnected || rows.every(isUnchanged)) return false;
    invalidateLayoutCache();
    if (hasRowScope) return !resolveScopes(query.in ?? [], containsTarget).localAreas.some(containsTarget);
    // A caption may change on hover, as from "Following" to "Unfollow", but its element then stays in place.
    return (
      findObservedScrollers().length > 0 &&
      getRowPlacement(element) !== rowPlacement &&
      !findMatches(query).elements.includes(element)
    );
  };
  const containsTarget = ({ root }: { root?: Element }): boolean => !root || containsElement(root, element);
  const rowPlacement = getRowPlacement(element);
  // A row that changed in place leaves the other matches of the scope as they were.
  const hasReboundMatch = (): boolean =>
    resolveScopes(query.in ?? []).localAreas.some(({ root }) => !root || !getAncestors(root).some(isUnchanged));
  const isRecycledAfterPress = (): boolean =>
    isRecycled() && (getRowPlacement(element) !== rowPlacement || hasReboundMatch());
  const isScrollObserved = (): boolean => findObservedScrollers().length > 0;
  lastTarget = { element, check: { isRecycled, isRecycledAfterPress, isScrollObserved } };
}

/** Returns the check for `element` if it is the most recently located target, or the hit target of that field. */
export function getRecycleCheck(element: Element): RecycleCheck | undefined {
  const target = lastTarget?.element;
  const isTarget = target && (target === element || (isField(target) && getHitTarget(target) === element));
  return isTarget ? lastTarget?.check : undefined;
}

/** After an input, the row may change as a result of it. */
export function clearLocatedTarget(): void {
  lastTarget = undefined;
}

/** Runs `sendClick`, and fails instead of delivering its `click` event if the row was recycled after the press. */
export async function blockClickIfRecycled<Result>(
  check: RecycleCheck | undefined,
  targetDescription: string,
  sendClick: () => Promise<Result>,
): Promise<Result> {
  let isBlocked = false;
  const handleClick = (event: Event): void => {
    isBlocked = event.isTrusted && (check?.isRecycledAfterPress() ?? false);
    if (!isBlocked) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener('click', handleClick, { capture: true, once: true });
  const result = await sendClick().finally(() => window.removeEventListener('click', handleClick, true));
  if (!isBlocked) return result;
  throw new StepFailure({
    kind: 'not-actionable',
    message: `The row of the ${targetDescription} was bound to another record during the click, so the click was blocked`,
  });
}

function getFingerprint(row: Element): string {
  return `${row.ariaRowIndex} ${row.getAttribute('style')} ${row.textContent}`;
}

/** Returns the row indexes and the inline offsets of the ancestors of `element`. */
function getRowPlacement(element: Element): string {
  return getAncestors(element)
    .slice(1)
    .map((ancestor) => [ancestor.ariaRowIndex, ancestor.getAttribute('style')?.match(OFFSET_STYLE_PATTERN)])
    .join();
}
