// Queries with which the driver decides whether a page can show what is absent, and whether a failure was expected.
import type { Scope } from '../../model/target-query.ts';
import { getVisibleLines } from '../dom/text.ts';
import { containsElement, queryAll } from '../dom/tree.ts';
import { resolveScopes } from '../locate/scopes.ts';
import { FRAME_SELECTOR } from '../read/containers.ts';
import { findErrorElements } from '../read/severity.ts';
import type { Task } from '../task.ts';
import { getActiveReplacements, type Replacement } from '../watchers/replaced-content.ts';

const SECONDARY_REGION_SELECTOR = 'aside,nav,footer,[role=complementary],[role=navigation],[role=contentinfo]';
const MAX_ERROR_ELEMENT_COUNT = 200;

export type ReplacedContent = Pick<Replacement, 'exceptionText' | 'actionId'>;

/** Returns the error boundaries that overlap `scopes`, or else the main content, or that removed `targetText`. */
export async function findReplacedContent(
  task: Task,
  { scopes = [], targetText }: { scopes?: Scope[]; targetText?: string },
): Promise<ReplacedContent[]> {
  const { localAreas, frames } = resolveScopes(scopes);
  const isAroundTarget = ({ container, fallbackNodes, removedText }: Replacement): boolean => {
    const fallbackElements = fallbackNodes.filter((node) => node instanceof Element);
    const regions = fallbackElements.length > 0 ? fallbackElements : [container];
    const hasRemovedTarget = targetText !== undefined && removedText.toLowerCase().includes(targetText.toLowerCase());
    return regions.some((region) =>
      localAreas.some(({ root }) =>
        root
          ? containsElement(root, region) || containsElement(region, root)
          : hasRemovedTarget || !region.closest(SECONDARY_REGION_SELECTOR),
      ),
    );
  };
  const results: ReplacedContent[] = getActiveReplacements()
    .filter(isAroundTarget)
    .map(({ exceptionText, actionId }) => ({ exceptionText, actionId }));
  for (const { frame, scopes: frameScopes } of frames)
    results.push(...((await task.runInFrame(frame, findReplacedContent, { scopes: frameScopes, targetText })) ?? []));
  return results;
}

/** Returns the visible texts that markup classifies as errors, in this document and its frames. */
export async function listErrorTexts(task: Task, _args?: null): Promise<string[]> {
  const texts = findErrorElements()
    .slice(0, MAX_ERROR_ELEMENT_COUNT)
    .filter((element) => !element.querySelector('input,select,textarea,table'))
    .map((element) => getVisibleLines(element, 'button').join('\n'));
  for (const frame of queryAll(FRAME_SELECTOR))
    texts.push(...((await task.runInFrame(frame, listErrorTexts, null)) ?? []));
  return texts;
}
