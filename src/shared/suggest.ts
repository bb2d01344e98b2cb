import { distance } from 'fastest-levenshtein';
import { normalizeName, quoteText } from './text.ts';

/** Names at a greater `getNameDistance` are unrelated. */
export const MAX_SIMILAR_NAME_DISTANCE = 0.5;

/** Returns the edit distance of two normalized names, from 0 to 1. It is halved if one contains the other. */
export function getNameDistance(leftName: string, rightName: string): number {
  const [left, right] = [normalizeName(leftName), normalizeName(rightName)];
  const isSubstringMatch = Math.min(left.length, right.length) > 2 && (left.includes(right) || right.includes(left));
  return distance(left, right) / Math.max(left.length, right.length, 1) / (isSubstringMatch ? 2 : 1);
}

/** Returns `names` in ascending distance from `query`. Names at equal distances keep their order. */
export function sortByNameDistance(query: string, names: Iterable<string>): string[] {
  return Array.from(names, (name) => ({ name, nameDistance: getNameDistance(query, name) }))
    .sort((left, right) => left.nameDistance - right.nameDistance)
    .map(({ name }) => name);
}

/** Returns the item of `candidates` that is most similar to `query`, or undefined if all are unrelated. */
export function findClosestMatch(query: string, candidates: Iterable<string>): string | undefined {
  const [closest] = sortByNameDistance(query, candidates);
  return closest !== undefined && getNameDistance(query, closest) <= MAX_SIMILAR_NAME_DISTANCE ? closest : undefined;
}

export function formatSuggestion(query: string, candidates: Iterable<string>): string | undefined {
  const candidate = findClosestMatch(query, candidates);
  return candidate === undefined ? undefined : `Did you mean ${quoteText(candidate)}?`;
}
