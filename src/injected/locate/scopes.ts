import type { Scope, Target } from '../../model/target-query.ts';
import { quoteText } from '../../shared/text.ts';
import { describeTextMatch } from '../../shared/text-match.ts';
import { queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { FRAME_SELECTOR } from '../read/containers.ts';
import { findEntitiesOfType, getEntity } from '../read/entities.ts';
import { getContainerStrategies } from './container-strategies.ts';
import { createRowArea, expandSplitRows, findRowsByText, hasMatchingRowText, type SearchArea } from './rows.ts';
import { queryCssSelector } from './strategies.ts';
import { findFirstStrategyMatch } from './strategy.ts';

const NON_TABLE_SELECTOR =
  ':is(ul,ol,[role=list],[role=tree],[role=presentation],[role=none]):not([role=table],[role=grid],[data-ai-role=table],#table,[data-testid=table])';

/** A child frame and the scopes that remain to be applied inside it. */
export interface FrameArea {
  frame: Element;
  scopes: Scope[];
}

export interface ResolvedScopes {
  localAreas: SearchArea[];
  frames: FrameArea[];
  /** The first scope that matched nothing in this document. */
  missingScope?: Scope;
}

/** Applies `scopes` in order. `containsTarget` selects among the candidate areas of the last scope. */
export function resolveScopes(scopes: Scope[], containsTarget?: (area: SearchArea) => boolean): ResolvedScopes {
  let localAreas: SearchArea[] = [{}];
  const frames = new Map<Element, Scope[]>();
  const collectFrames = (remainingScopes: Scope[]): void => {
    for (const frame of localAreas.flatMap(({ root }) => queryAll(FRAME_SELECTOR, root)).filter(isVisible))
      frames.set(frame, remainingScopes);
  };
  let missingScope: Scope | undefined;
  for (const [index, scope] of scopes.entries()) {
    collectFrames(scopes.slice(index));
    const isLast = index === scopes.length - 1;
    const matches = localAreas.flatMap(({ root }) => findScopeAreas(scope, root, isLast ? containsTarget : undefined));
    for (const { root } of matches) if (root?.matches(FRAME_SELECTOR)) frames.set(root, scopes.slice(index + 1));
    localAreas = matches.filter(({ root }) => !root?.matches(FRAME_SELECTOR));
    if (matches.length === 0) missingScope ??= scope;
    if (localAreas.length === 0) break;
  }
  collectFrames([]);
  return {
    localAreas,
    missingScope,
    frames: [...frames].map(([frame, remainingScopes]) => ({ frame, scopes: remainingScopes })),
  };
}

export function isRowScope(scope: Scope): scope is Exclude<Scope, Target> {
  return typeof scope !== 'string' && !('css' in scope);
}

export function describeScope(scope: Scope): string {
  if (typeof scope === 'string') return quoteText(scope);
  if ('css' in scope) return `css ${quoteText(scope.css)}`;
  const text = scope.text ? ` that shows ${describeTextMatch(scope.text)}` : '';
  return 'entity' in scope
    ? `a ${scope.entity}${scope.id ? ` with id ${quoteText(scope.id)}` : ''}${text}`
    : `a row${text}`;
}

export function describeScopes(scopes: Scope[] = []): string {
  return scopes
    .toReversed()
    .map((scope) => ` in ${describeScope(scope)}`)
    .join('');
}

function findScopeAreas(
  scope: Scope,
  root: Element | undefined,
  containsTarget?: (area: SearchArea) => boolean,
): SearchArea[] {
  if (typeof scope === 'string') {
    // A list or a layout table has the container kind `table` too, but a user does not call it one.
    const isAccepted = (container: Element): boolean =>
      isContainerRendered(container) && !(scope === 'table' && container.matches(NON_TABLE_SELECTOR));
    const containers = findFirstStrategyMatch(getContainerStrategies(scope, root), isAccepted)?.elements ?? [];
    return containers.map((container) => ({ root: container }));
  }
  if ('css' in scope)
    return queryCssSelector(scope.css, root)
      .filter(isContainerRendered)
      .map((container) => ({ root: container }));
  if (!('entity' in scope)) return expandSplitRows(findRowsByText(scope.text, root, containsTarget));
  const isMatchingRow = (row: Element): boolean =>
    (scope.id === undefined || getEntity(row)?.id === scope.id) &&
    (scope.text === undefined || hasMatchingRowText(row, scope.text));
  return expandSplitRows(
    findEntitiesOfType(scope.entity, root)
      .filter(isMatchingRow)
      .map((row) => createRowArea(row, scope.text)),
  );
}

/** An empty list has zero size, but remains a valid scope for an absence assertion. */
export function isContainerRendered(container: Element): boolean {
  return isVisible(container) || (container.textContent.trim() === '' && container.checkVisibility());
}
