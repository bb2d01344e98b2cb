// A round trip to the page takes longer than most assertions. Each task therefore includes the queries of subsequent
// steps, and the page evaluates each query once when the task ends. A failed query is rerun by its own step.
import type { PageQuery } from '../injected/tasks/index.ts';

/** A prefetched result is valid only for a query that immediately follows the previous round trip. */
const MAX_RESULT_AGE_MS = 25;

const getQueryKey = ({ task, args }: PageQuery): string => JSON.stringify([task, args]);

export class QueryPrefetcher {
  private listQueries?: () => PageQuery[];
  private cachedResults: { key: string; result: unknown }[] = [];
  private cachedAtMs = 0;

  /** Sets the function that lists the queries after the running step. Omitting `listQueries` disables prefetching. */
  setQuerySource(listQueries?: () => PageQuery[]): void {
    this.listQueries = listQueries;
  }

  /** Invalidates the cached results, and returns the queries to send with the next task. */
  beginPrefetch(): PageQuery[] {
    this.cachedResults = [];
    return this.listQueries?.() ?? [];
  }

  cacheResults(queries: PageQuery[], results: unknown[]): void {
    this.cachedResults = results.map((result, index) => ({
      key: getQueryKey(queries[index] as PageQuery),
      result: result,
    }));
    this.cachedAtMs = performance.now();
  }

  takeCachedResult(query: PageQuery): { result: unknown } | undefined {
    const cachedResult = this.cachedResults.shift();
    return cachedResult?.key === getQueryKey(query) && performance.now() - this.cachedAtMs < MAX_RESULT_AGE_MS
      ? cachedResult
      : undefined;
  }
}
