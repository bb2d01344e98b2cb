// Prepares a document for a screenshot comparison or an accessibility audit.
import type { Scope, Target, TargetQuery } from '../../model/target-query.ts';
import { getParent } from '../dom/tree.ts';
import { getElementRef } from '../element-refs.ts';
import { explainMissingScope } from '../locate/diagnostics.ts';
import { createTargetTask, locateElement } from '../locate/locate.ts';
import { findMatches } from '../locate/matches.ts';
import { describeScope, isRowScope, resolveScopes } from '../locate/scopes.ts';
import { getRemainingMs, getRunningAnimations } from '../pending-work/animations.ts';
import { getWaitSettings } from '../pending-work/registry.ts';
import { getHitTarget, isField } from '../read/fields.ts';
import { findColumnCells, findValueNodes, isColumnHeader } from '../read/labelled-values.ts';
import { RETRY, RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { findNamedLabel } from './read-value.ts';
import { maintainMasks } from './screenshot-mask.ts';
import { runInVisibleFrames } from './wait.ts';

let locatedScopeRef: number | undefined;

/** Locates the scope in any frame. The driver then finds that frame with `takeLocatedScope`. */
export const locateScopeTask = createTargetTask(async (task, { query }: { query: TargetQuery }): Promise<void> => {
  locatedScopeRef = getElementRef(await task.retryUntil(() => locateElement(task, query)));
});

export async function takeLocatedScope(): Promise<number | undefined> {
  const ref = locatedScopeRef;
  locatedScopeRef = undefined;
  return ref;
}

/** Waits in this document and its frames for the animations that end within the step timeout. */
export async function waitForAnimations(task: Task, _args?: null): Promise<void> {
  const isEnding = (animation: Animation): boolean => getRemainingMs(animation) < getWaitSettings().timeoutMs;
  // Animations that start later belong to a loop, such as a carousel.
  const animations = getRunningAnimations().filter(isEnding);
  await task.retryUntil(() => task.isExpired || animations.every(({ playState }) => playState !== 'running') || RETRY);
  await runInVisibleFrames(task, waitForAnimations, null);
}

/** Returns the elements that display `match`: a field's visible part, or the values that a label names. */
function findDisplayElements(match: Element, target: Target): Element[] {
  if (isField(match)) return [getHitTarget(match)];
  const label = findNamedLabel(match, target);
  const valueNodes = !label ? [] : isColumnHeader(label) ? findColumnCells(label) : findValueNodes(label);
  return valueNodes.length > 0
    ? valueNodes.flatMap((node) => (node instanceof Text ? (getParent(node) ?? []) : node))
    : [match];
}

/** Returns the matches of `mask` as a scope or, if there is none, as a target. */
function findMaskedElements(mask: Scope): Element[] {
  const containers = resolveScopes([mask]).localAreas.flatMap(({ root }) => root ?? []);
  if (containers.length > 0 || isRowScope(mask)) return containers;
  const matches = findMatches({ kind: 'element', target: mask, includesReadOnlyValues: true });
  // An element behind a dialog is still in the screenshot.
  const unreachableMatch = matches.elements.length === 0 ? matches.findUnreachableMatch() : undefined;
  const elements = unreachableMatch?.blockingModal ? [unreachableMatch.element] : matches.elements;
  return elements.flatMap((element) => findDisplayElements(element, mask));
}

/** Masks the matches of `mask` in this document and its frames. Resolves to their number. */
export async function maskMatchesInFrames(task: Task, mask: Scope): Promise<number> {
  const matchCount = maintainMasks(() => findMaskedElements(mask));
  const frameCounts = await runInVisibleFrames(task, maskMatchesInFrames, mask);
  return frameCounts.reduce((total: number, count) => total + (count ?? 0), matchCount);
}

/** Like `maskMatchesInFrames`, and fails if `mask` has no match. */
export async function maskMatches(task: Task, mask: Scope): Promise<void> {
  await task.retryUntil(
    async () =>
      (await maskMatchesInFrames(task, mask)) > 0 ||
      new RetryResult(() => ({
        ...explainMissingScope(mask),
        message: `Cannot mask ${describeScope(mask)}: the page has no such element`,
      })),
  );
}
