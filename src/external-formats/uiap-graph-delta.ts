// Computes and applies the difference between two UIAP page graphs.
import { createUniqueKeyGenerator, type GraphElement, type GraphScope, type PageGraph } from './uiap-page-graph.ts';

/** A scope without its elements, or one element. In a flattened graph, each scope precedes its elements. */
export type GraphEntry = { key: string } & (
  | { scope: Omit<GraphScope, 'elements'>; document: number }
  | { element: GraphElement; in: string }
);

export interface GraphDelta {
  route?: PageGraph['route'];
  /** Keys of the removed entries. */
  removed: string[];
  /** Added, changed or moved entries. `at` is the index in the new flattened graph. */
  put: (GraphEntry & { at: number })[];
}

export function listGraphEntries({ documents }: PageGraph): GraphEntry[] {
  const createUniqueKey = createUniqueKeyGenerator();
  return documents.flatMap(({ scopes }, documentIndex) =>
    scopes.flatMap(({ elements, ...scope }) => [
      { key: createUniqueKey(scope.id), scope, document: documentIndex },
      ...elements.map((element) => ({
        key: createUniqueKey(`${scope.id}/${element.stableId}`),
        element,
        in: scope.id,
      })),
    ]),
  );
}

const isJsonEqual = (leftValue: unknown, rightValue: unknown): boolean =>
  JSON.stringify(leftValue) === JSON.stringify(rightValue);

export function deltaOf(previousGraph: PageGraph, currentGraph: PageGraph): GraphDelta {
  const previousEntries = new Map(listGraphEntries(previousGraph).map((entry, index) => [entry.key, { entry, index }]));
  const upsertedEntries: GraphDelta['put'] = [];
  let lastRetainedIndex = -1;
  for (const [index, entry] of listGraphEntries(currentGraph).entries()) {
    const previousIndexedEntry = previousEntries.get(entry.key);
    previousEntries.delete(entry.key);
    if (
      previousIndexedEntry &&
      previousIndexedEntry.index > lastRetainedIndex &&
      isJsonEqual(previousIndexedEntry.entry, entry)
    )
      lastRetainedIndex = previousIndexedEntry.index;
    else upsertedEntries.push({ ...entry, at: index });
  }
  return {
    ...(!isJsonEqual(previousGraph.route, currentGraph.route) && { route: currentGraph.route }),
    removed: [...previousEntries.keys()],
    put: upsertedEntries,
  };
}

export function applyDelta(
  previousGraph: PageGraph,
  { route = previousGraph.route, removed, put: upsertedEntries }: GraphDelta,
): PageGraph {
  const replacedKeys = new Set([...removed, ...upsertedEntries.map(({ key }) => key)]);
  const retainedEntries = listGraphEntries(previousGraph).filter(({ key }) => !replacedKeys.has(key));
  const putEntriesByIndex = new Map(upsertedEntries.map((entry) => [entry.at, entry]));
  const documents: PageGraph['documents'] = [];
  for (let index = 0, retainedIndex = 0; index < retainedEntries.length + upsertedEntries.length; index++) {
    const entry = putEntriesByIndex.get(index) ?? (retainedEntries[retainedIndex++] as GraphEntry);
    if ('element' in entry) documents.at(-1)?.scopes.at(-1)?.elements.push(entry.element);
    else {
      documents[entry.document] ??= { scopes: [] };
      documents.at(-1)?.scopes.push({ ...entry.scope, elements: [] });
    }
  }
  return { route, documents };
}
