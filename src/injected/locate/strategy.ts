import { isSameName, normalizeWhitespace } from '../../shared/text.ts';
import { stripRequiredIndicator } from '../read/names.ts';

export type LocatorStrategy = (() => Element[]) & { isTextMatch?: boolean };

export function findFirstStrategyMatch(
  strategies: LocatorStrategy[],
  isAccepted: (element: Element) => boolean,
): { priority: number; elements: Element[]; isTextMatch: boolean } | undefined {
  for (const [priority, runStrategy] of strategies.entries()) {
    const elements = [...new Set(runStrategy())].filter(isAccepted);
    if (elements.length > 0) return { priority, elements, isTextMatch: runStrategy.isTextMatch ?? false };
  }
  return undefined;
}

export function createNameStrategies(
  targetName: string,
  getNamedElements: () => [Element, string[]][],
): [LocatorStrategy, LocatorStrategy] {
  const exactName = normalizeWhitespace(targetName);
  const unmarkedName = stripRequiredIndicator(exactName);
  const filterElementsByName = (isMatch: (name: string) => boolean): Element[] =>
    getNamedElements().flatMap(([element, names]) => (names.some(isMatch) ? [element] : []));
  return [
    () => filterElementsByName((name) => name === exactName),
    () =>
      filterElementsByName((name) => name !== '' && (isSameName(name, targetName) || isSameName(name, unmarkedName))),
  ];
}

export function memoizeResult<Value>(createValue: () => Value): () => Value {
  let cachedValue: Value | undefined;
  return () => (cachedValue ??= createValue());
}
