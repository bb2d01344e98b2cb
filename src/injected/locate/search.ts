import type { TargetQuery } from '../../model/target-query.ts';
import { compareDocumentOrder } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { assertPageSize } from '../page-size.ts';
import type { Task } from '../task.ts';
import { flushEntityWatcher } from '../watchers/index.ts';
import { type DocumentMatches, findMatches } from './matches.ts';

/** The result of a query in a child frame. */
export interface FrameMatchSummary {
  priority: number | null;
  matchCount: number;
  isScopeFound: boolean;
}

/** A match in this document, or the `nth` match in a child frame. */
export type LocatorCandidate = { element: Element } | { frame: Element; query: TargetQuery };

export interface SearchResult {
  matches: DocumentMatches;
  priority: number;
  candidates: LocatorCandidate[];
  isScopeFound: boolean;
}

/** Returns the highest-priority matches of `query` in this document and its descendant frames, in document order. */
export async function searchFrames(task: Task, query: TargetQuery): Promise<SearchResult> {
  const matches = findMatches(query);
  let { priority } = matches;
  let candidates: LocatorCandidate[] = matches.elements.map((element) => ({ element }));
  let isScopeFound = matches.localAreas.length > 0;
  for (const { frame, scopes } of matches.frames) {
    const frameQuery = { ...query, in: scopes };
    const frameSummary = await task.runInFrame(frame, countFrameMatches, frameQuery);
    isScopeFound ||= frameSummary?.isScopeFound ?? false;
    if (!frameSummary || frameSummary.priority === null || frameSummary.priority > priority) continue;
    const getNthOption = (index: number): number | undefined => (frameSummary.matchCount > 1 ? index + 1 : undefined);
    const frameCandidates = Array.from({ length: frameSummary.matchCount }, (_, index) => ({
      frame,
      query: { ...frameQuery, nth: getNthOption(index) },
    }));
    candidates =
      frameSummary.priority < priority
        ? frameCandidates
        : [...candidates, ...frameCandidates].sort((leftCandidate, rightCandidate) =>
            compareDocumentOrder(getCandidateElement(leftCandidate), getCandidateElement(rightCandidate)),
          );
    priority = frameSummary.priority;
  }
  return { matches, priority, candidates, isScopeFound };
}

/** Summarizes the matches of `query` in this frame for the parent frame. */
export async function countFrameMatches(task: Task, query: TargetQuery): Promise<FrameMatchSummary> {
  assertPageSize();
  flushEntityWatcher();
  invalidateLayoutCache();
  const { priority, candidates, isScopeFound } = await searchFrames(task, query);
  return { priority: candidates.length > 0 ? priority : null, matchCount: candidates.length, isScopeFound };
}

export function getCandidateElement(candidate: LocatorCandidate): Element {
  return 'element' in candidate ? candidate.element : candidate.frame;
}
