// Generates the target query for an element, and verifies it with the same lookup that a step uses.

import type { NodeIdentifiers } from '../../model/page-contract.ts';
import type { Scope, Target, TargetKind, TargetQuery } from '../../model/target-query.ts';
import { isGeneratedId } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { findClosest } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { getElementByRef } from '../element-refs.ts';
import { findMatches } from '../locate/matches.ts';
import { getCandidateElement, searchFrames } from '../locate/search.ts';
import { stripCountSuffix } from '../locate/text-strategies.ts';
import { findUniqueScopes } from '../locate/unique-scopes.ts';
import { ACTION_SELECTOR, getActionNames } from '../read/actions.ts';
import { getIdentifiers } from '../read/annotations.ts';
import { getContainerKind, getContainerNames } from '../read/containers.ts';
import { findClosestEntity, getRowLinkTitle } from '../read/entities.ts';
import { getFieldNames, isField } from '../read/fields.ts';
import { getIconName } from '../read/icons.ts';
import type { Task } from '../task.ts';
import { findWidget } from '../widgets/index.ts';
import { buildSelectors } from './css-selectors.ts';

const MAX_NAME_LENGTH = 80;
const MAX_SCOPE_ATTEMPT_COUNT = 8;

/** Yields candidate queries, receives the elements that each matches, and returns the selected query. */
type QueryGenerator = Generator<TargetQuery, TargetQuery | undefined, Element[]>;

export function getElementNames(element: Element): NodeIdentifiers {
  if (isField(element)) return getFieldNames(element);
  if (element.matches(ACTION_SELECTOR)) return getActionNames(element);
  if (getContainerKind(element)) return getContainerNames(element);
  const text = getVisibleText(element);
  return {
    ...getIdentifiers(element),
    name: text.length > MAX_NAME_LENGTH ? '' : text,
    fallbacks: element.id ? [element.id] : [],
  };
}

/** Sorts items without digits first, because an ID, a count or a date will differ in the next run. */
function sortItemsByStability<Item>(items: Item[]): Item[] {
  const getInstabilityScore = (item: Item): number =>
    typeof item === 'object' && 'id' in (item as object) ? 2 : Number(/\d/.test(JSON.stringify(item)));
  return items.toSorted((leftItem, rightItem) => getInstabilityScore(leftItem) - getInstabilityScore(rightItem));
}

function getCandidateNames(element: Element): string[] {
  const { declaredId, testId, name, inferredLabel = '', elementId, fallbacks = [] } = getElementNames(element);
  const ids = [declaredId, testId].filter((id) => id !== undefined);
  const isNumberedId = (id: string): boolean => /\d/.test(id) && !/\d/.test(name);
  const isPlaceholder = (text: string): boolean => text === element.getAttribute('placeholder');
  const fallbackNames = [elementId ?? '', ...fallbacks].filter(
    (candidateName) => !isGeneratedId(candidateName) || isPlaceholder(candidateName),
  );
  // A field in a row rarely has a label, and can be targeted by its type.
  if (!name && isField(element) && findClosestEntity(element))
    fallbackNames.push(findWidget(element)?.getType(element) ?? '');
  const title = element.matches(ACTION_SELECTOR) ? (getRowLinkTitle(element) ?? stripCountSuffix(name)) : '';
  return [
    ...new Set([
      ...ids.filter((id) => !isNumberedId(id)),
      title,
      name,
      inferredLabel,
      ...ids,
      ...fallbackNames,
      getIconName(element) ?? '',
    ]),
  ].filter((candidateName) => candidateName.trim());
}

/** Tries each of `targets` alone, then with `in`, then with `nth`. */
function* disambiguateTargets(element: Element, kind: TargetKind, targets: Target[]): QueryGenerator {
  const isExactMatch = (elements: Element[]): boolean =>
    elements.length === 1 && (elements[0] === element || findClosest(elements[0] ?? null, ACTION_SELECTOR) === element);
  const matches = new Map<Target, Element[]>();
  for (const target of targets) {
    const elements = yield { kind, target };
    if (isExactMatch(elements)) return { kind, target };
    matches.set(target, elements);
  }
  for (const [target, elements] of matches) {
    const scopes = findUniqueScopes(
      element,
      elements.filter((match) => match !== element),
    );
    for (const scope of sortItemsByStability(scopes).slice(0, MAX_SCOPE_ATTEMPT_COUNT)) {
      if (isExactMatch(yield { kind, target, in: [scope] })) return { kind, target, in: [scope] };
    }
    for (const outerScope of findUniqueScopes(element, [])
      .filter((scope) => typeof scope === 'string')
      .slice(0, MAX_SCOPE_ATTEMPT_COUNT)) {
      const otherMatches = (yield { kind, target, in: [outerScope] }).filter((match) => match !== element);
      const [innerScope] =
        otherMatches.length < elements.length - 1 ? sortItemsByStability(findUniqueScopes(element, otherMatches)) : [];
      if (innerScope && isExactMatch(yield { kind, target, in: [outerScope, innerScope] }))
        return { kind, target, in: [outerScope, innerScope] };
    }
  }
  const [target, elements] = [...matches].find(([, targetMatches]) => targetMatches.includes(element)) ?? [];
  return target && elements ? { kind, target, nth: elements.indexOf(element) + 1 } : undefined;
}

function* generateCandidates(element: Element, kind: TargetKind): QueryGenerator {
  const nameQuery = yield* disambiguateTargets(element, kind, getCandidateNames(element));
  if (nameQuery) return nameQuery;
  const selectors = buildSelectors(element).map((cssSelector) => ({ css: cssSelector }));
  const selectorQuery = yield* disambiguateTargets(element, kind, selectors.slice(0, -1));
  return selectorQuery && !selectorQuery.nth
    ? selectorQuery
    : yield* disambiguateTargets(element, kind, selectors.slice(-1));
}

/** Synchronous, because the recorder needs the query before the app handles the input. Ignores child frames. */
export function generateQuerySync(element: Element, kind: TargetKind): TargetQuery | undefined {
  const generator = generateCandidates(element, kind);
  let iteration = generator.next([]);
  while (!iteration.done) iteration = generator.next(findMatches(iteration.value).elements);
  return iteration.value;
}

/** `matchCache` stores the matches of each query, for a caller that handles many elements of an unchanging page. */
export async function generateQuery(
  task: Task,
  element: Element,
  kind: TargetKind,
  matchCache = new Map<string, Element[]>(),
): Promise<TargetQuery | undefined> {
  const generator = generateCandidates(element, kind);
  let iteration = generator.next([]);
  while (!iteration.done) {
    const key = JSON.stringify(iteration.value);
    const elements =
      matchCache.get(key) ?? (await searchFrames(task, iteration.value)).candidates.map(getCandidateElement);
    matchCache.set(key, elements);
    iteration = generator.next(elements);
  }
  return iteration.value;
}

/** Regenerates `query` if it also matches in a child frame and the element is still attached. */
export async function queryAcrossFrames(
  task: Task,
  { ref, query }: { ref: number; query: TargetQuery },
): Promise<TargetQuery> {
  invalidateLayoutCache();
  const element = getElementByRef(ref);
  const hasMatchInFrame = (await searchFrames(task, query)).candidates.some((candidate) => 'frame' in candidate);
  return (hasMatchInFrame && element?.isConnected && (await generateQuery(task, element, query.kind))) || query;
}

/** Converts a `query` that is valid inside `frame` to one that is valid in the parent document. */
export async function queryThroughFrame(
  task: Task,
  args: { frame: Element | number; query: TargetQuery },
): Promise<TargetQuery> {
  const { query } = args;
  const frame = typeof args.frame === 'number' ? (getElementByRef(args.frame) as Element) : args.frame;
  const { candidates } = await searchFrames(task, { ...query, nth: undefined });
  if (candidates.length > 0 && candidates.every((candidate) => getCandidateElement(candidate) === frame)) return query;
  const addScope = (scope: Scope): TargetQuery => ({ ...query, in: [scope, ...(query.in ?? [])] });
  const isOnlyFrame = (scope: Scope): boolean => {
    const { localAreas, frames } = findMatches({ ...query, in: [scope] });
    const enteredFrames = frames.filter(({ scopes }) => scopes.length === 0);
    return localAreas.length === 0 && enteredFrames.length === 1 && enteredFrames[0]?.frame === frame;
  };
  const scopes = [...getCandidateNames(frame), ...buildSelectors(frame).map((cssSelector) => ({ css: cssSelector }))];
  return addScope(scopes.find(isOnlyFrame) ?? (scopes.at(-1) as Scope));
}
