// Assertions that count text occurrences or entities in a scope and its frames.

import type { Scope, ScopeOptions } from '../../model/target-query.ts';
import type { Failure } from '../../shared/failure.ts';
import { findClosestMatch } from '../../shared/suggest.ts';
import { quoteText } from '../../shared/text.ts';
import {
  describeTextMatch,
  formatPartialMatchHint,
  formatSearchableText,
  isSubstringMatch,
  matchesText,
  type TextMatch,
  widenForAbsence,
} from '../../shared/text-match.ts';
import { canContainText, getSearchableLines, getSearchableText, splitSearchableText } from '../dom/text.ts';
import { containsElement, filterInnermostElements, getChildNodes, queryAll, shadowRoots } from '../dom/tree.ts';
import {
  describeEntity,
  explainMissingScope,
  formatCandidateList,
  getOpaqueElementHint,
} from '../locate/diagnostics.ts';
import { getNthItem } from '../locate/locate.ts';
import { addIncompleteSearchHint, createRevealTask, revealMatch, revealScope } from '../locate/reveal.ts';
import { hasMatchingRowText, hasMatchingText, type SearchArea } from '../locate/rows.ts';
import { describeScopes, resolveScopes } from '../locate/scopes.ts';
import { assertPageSize } from '../page-size.ts';
import { findEntitiesOfType, findVisibleEntities, getEntity, getInferredRowTypes } from '../read/entities.ts';
import { findPossibleRows, findProbableRows } from '../read/inferred-rows.ts';
import { filterDistinctRows, getRowParts } from '../read/split-rows.ts';
import { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { createTotalCounter, createUnrenderedCountTask, UNRENDERED_MATCH_HINT } from './unrendered-matches.ts';
import { evaluateWhenIdle } from './wait.ts';

export interface ContentQuery extends ScopeOptions {
  /** If `entity` is set, the text that each entity must contain. */
  text?: TextMatch;
  entity?: string;
  id?: string;
  /** Also counts a box that may be the only row of a list, because the step asserts that there is no row. */
  includesPossibleRows?: boolean;
}

export interface ContentCount {
  count: number;
  /** The scope that matched in no frame. */
  missingScope?: Scope;
  /** The searchable lines, or descriptions of the entities. Empty unless `shouldListContent` is set. */
  visibleContent: string[];
}

export async function countContent(
  task: Task,
  { query, shouldListContent }: { query: ContentQuery; shouldListContent?: boolean },
): Promise<ContentCount> {
  assertPageSize();
  const { localAreas, frames, missingScope } = resolveScopes(query.in ?? []);
  const shouldSelectNthArea = query.nth !== undefined && query.entity === undefined && query.in !== undefined;
  const scopeAreas = shouldSelectNthArea ? selectNthArea(localAreas, query.nth ?? 1) : localAreas;
  const roots = scopeAreas.flatMap(({ root }) => root ?? document.body ?? []);
  const totalCount: ContentCount = {
    count: query.entity === undefined ? countText(roots, query) : findEntities(roots, query).length,
    missingScope: scopeAreas.length > 0 ? undefined : (missingScope ?? query.in?.at(-1)),
    visibleContent: shouldListContent
      ? roots.flatMap((root) => (query.entity ? listEntities(root, query) : getSearchableLines(root)))
      : [],
  };
  for (const { frame, scopes } of frames) {
    const frameResult = await task.runInFrame(frame, countContent, {
      query: { ...query, in: scopes.length > 0 ? scopes : undefined },
      shouldListContent,
    });
    if (!frameResult) continue;
    totalCount.count += frameResult.count;
    totalCount.visibleContent = totalCount.visibleContent.concat(frameResult.visibleContent);
    if (!frameResult.missingScope) totalCount.missingScope = undefined;
  }
  return totalCount;
}

export const countUnrenderedContent = createUnrenderedCountTask(findContentElements);
export const revealContent = createRevealTask(findContentElements);

function findContentElements(query: ContentQuery): Element[] {
  const roots = resolveScopes(query.in ?? []).localAreas.flatMap(({ root }) => root ?? document.body ?? []);
  const { entity, text = '' } = query;
  if (entity !== undefined) return findEntities(roots, query);
  return roots
    .filter((root) => countText([root], query) > 0)
    .flatMap((root) =>
      filterInnermostElements([root, ...queryAll('*', root).filter((element) => hasMatchingText(element, text))]),
    );
}

/** Asserts that `query` has `count` matches, or at least one if `count` is undefined. */
export async function expectContent(
  task: Task,
  { query, count }: { query: ContentQuery; count?: number },
): Promise<void> {
  // Without a scope, `nth` is the minimum number of occurrences of the text.
  const minCount = query.entity === undefined && query.in === undefined ? Math.abs(query.nth ?? 1) : 1;
  const searchQuery =
    count === 0 ? { ...query, text: query.text && widenForAbsence(query.text), includesPossibleRows: true } : query;
  const assertionDescription = `the page has ${count === 0 ? 'no' : count} ${describeContent(query)}`;
  const countTotal = createTotalCounter(task, countUnrenderedContent, assertionDescription);
  // An `nth` that selects an entity or a scope refers to the rendered ones.
  const isNthSelector = query.nth !== undefined && (query.entity ?? query.in) !== undefined;
  const maxTotal = count === undefined || isNthSelector ? 0 : count === 0 ? minCount : Number.MAX_SAFE_INTEGER;
  const evaluateAssertion = async (): Promise<true | RetryResult> => {
    let content = await countContent(task, { query: searchQuery });
    const isRevealed =
      count === undefined
        ? content.count < minCount && (await revealMatch(task, revealContent, query, minCount))
        : content.missingScope && (await revealMatch(task, revealScope, query));
    if (isRevealed && count === undefined && query.nth === undefined) return true;
    if (isRevealed) content = await countContent(task, { query: searchQuery });
    const { count: renderedCount, missingScope } = content;
    if (missingScope) return new RetryResult(() => addIncompleteSearchHint(task, explainMissingScope(missingScope)));
    const actualCount = await countTotal(searchQuery, renderedCount, maxTotal);
    const isMet =
      count === undefined ? actualCount >= minCount : count === 0 ? actualCount < minCount : actualCount === count;
    return (
      isMet ||
      new RetryResult(async () => ({
        ...addIncompleteSearchHint(task, await explainContentMismatch(task, query, count, actualCount)),
        ...(count === 0 && actualCount > renderedCount && { hint: UNRENDERED_MATCH_HINT }),
      }))
    );
  };
  await task.retryUntil(() =>
    count === undefined ? evaluateAssertion() : evaluateWhenIdle(task, assertionDescription, evaluateAssertion),
  );
}

function describeContent({ entity, id, text, in: scopes, nth }: ContentQuery): string {
  const textDescription = text === undefined ? '' : describeTextMatch(text);
  const contentDescription = entity
    ? `${entity}${id ? ` with id ${quoteText(id)}` : ''}${textDescription && ` that shows ${textDescription}`}`
    : `text ${textDescription}`;
  return `${contentDescription}${describeScopes(scopes)}${nth ? ` at nth ${nth}` : ''}`;
}

async function explainContentMismatch(
  task: Task,
  query: ContentQuery,
  expectedCount: number | undefined,
  actualCount: number,
): Promise<Failure> {
  const { visibleContent } = await countContent(task, {
    query: { ...query, includesPossibleRows: expectedCount === 0 },
    shouldListContent: true,
  });
  const contentDescription = describeContent(query);
  const { text, entity } = query;
  const contentTexts = visibleContent.map(formatSearchableText);
  const partialMatchHint = formatPartialMatchHint(visibleContent, text);
  if (expectedCount !== undefined) {
    const candidateTexts =
      entity || text === undefined
        ? visibleContent
        : visibleContent.filter((line) => matchesText(line, widenForAbsence(text)));
    const message = entity
      ? `Expected ${expectedCount} × ${contentDescription}, and found ${actualCount}`
      : `Expected the ${contentDescription} to be absent, but it is visible`;
    const hint =
      actualCount < expectedCount
        ? partialMatchHint
        : expectedCount === 0
          ? getWidenedMatchHint(candidateTexts, text)
          : undefined;
    return {
      kind: 'expectation-failed',
      message,
      offered: formatCandidateList(candidateTexts.map(formatSearchableText)),
      hint,
    };
  }
  const closestText =
    !entity && typeof text === 'string'
      ? findClosestMatch(text, contentTexts.filter((line) => line.length < 300).slice(0, 2000))
      : undefined;
  return {
    kind: 'expectation-failed',
    message: `The page shows no ${contentDescription}`,
    offered: formatCandidateList(contentTexts),
    hint:
      partialMatchHint ??
      (closestText ? `The most similar text is ${quoteText(closestText)}.` : getOpaqueElementHint()),
  };
}

/** Returns a hint if an absence check failed only because `match` is a part of a longer word or number in `texts`. */
function getWidenedMatchHint(texts: string[], match: TextMatch | undefined): string | undefined {
  if (typeof match !== 'string' || texts.some((text) => matchesText(text, match))) return undefined;
  return `An absence check also finds a part of a longer word. To exclude only a whole line or element, write { exact: ${quoteText(match)} }.`;
}

/**
 * For performance on large pages, first searches only the subtrees whose `textContent` contains the words of `text`.
 */
function countText(roots: Element[], { text = '', nth }: ContentQuery): number {
  const candidateRoots = roots.filter((root) => canContainText(root, text));
  const findSmallestSubtree = (element: Element): Element => {
    // A form's field named `children` shadows that property.
    const child = getChildNodes(element)
      .filter((node) => node instanceof Element)
      .find((element) => element.checkVisibility() && canContainText(element, text));
    return child && !child.matches('select,textarea,svg,canvas,iframe,noscript,details')
      ? findSmallestSubtree(child)
      : element;
  };
  const canNarrow = nth === undefined && isSubstringMatch(text) && shadowRoots.size === 0;
  return (
    (canNarrow && countMatchingLines(candidateRoots.map(findSmallestSubtree), text)) ||
    countMatchingLines(candidateRoots, text)
  );
}

function countMatchingLines(roots: Element[], match: TextMatch): number {
  let count = 0;
  for (const root of roots) {
    // An `exact` or `regex` match may apply to a single element but not to the text of the whole root.
    let hasMatchingElement = false;
    const handleElementText = (_element: Element, text: string): void => {
      hasMatchingElement ||= text.length < 2000 && matchesText(text, match);
    };
    const fullText = getSearchableText(root, {
      onElementText: isSubstringMatch(match) ? undefined : handleElementText,
    });
    const lineCount = splitSearchableText(fullText).filter((line) => matchesText(line, match)).length;
    count += lineCount || Number(hasMatchingElement || matchesText(fullText, match));
  }
  return count;
}

/** The parts of a split row count as one area. */
function selectNthArea(areas: SearchArea[], nth: number): SearchArea[] {
  const areasByRow = Map.groupBy(areas, ({ root, rowTypes }) => (root && rowTypes ? getRowParts(root)[0] : root));
  return getNthItem([...areasByRow.values()], nth) ?? [];
}

function listEntities(root: Element, query: ContentQuery): string[] {
  const entities = new Set([
    ...findEntities([root], query),
    ...findEntitiesOfType(query.entity ?? '', root),
    ...findVisibleEntities(root),
  ]);
  return [...entities].slice(0, 100).map(describeEntity);
}

function findEntities(roots: Element[], { entity = '', id, text, nth, includesPossibleRows }: ContentQuery): Element[] {
  const entities = filterDistinctRows(roots.flatMap((root) => findEntitiesOfType(entity, root)));
  const selectedEntities = nth === undefined ? entities : [getNthItem(entities, nth) ?? []].flat();
  const isMatch = (element: Element): boolean =>
    (id === undefined || getEntity(element)?.id === id) && (text === undefined || hasMatchingRowText(element, text));
  const matches = selectedEntities.filter(isMatch);
  if (matches.length > 0 || !includesPossibleRows || nth !== undefined) return matches;
  const findCandidates = (root: Element): Element[] => {
    if (getInferredRowTypes(root).includes(entity)) return findPossibleRows(text !== undefined);
    // An unrelated table or list in `root` must not confirm the absence of a row that shows `text`.
    return text !== undefined && (entity === 'row' || entity === 'item') ? findProbableRows() : [];
  };
  return roots
    .flatMap((root) => findCandidates(root).filter((row) => row !== root && containsElement(root, row) && isMatch(row)))
    .slice(-1);
}
