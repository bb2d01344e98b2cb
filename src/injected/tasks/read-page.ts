import type { ContractNode, PageContract, Screen } from '../../model/page-contract.ts';
import { describeScreen, matchScreen } from '../../model/screen-matching.ts';
import { getLocalTime, type PageTime } from '../../shared/page-time.ts';
import type { RouteParams } from '../../shared/route.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { quoteText } from '../../shared/text.ts';
import { queryAll } from '../dom/tree.ts';
import { getSensitiveLines } from '../read/annotations.ts';
import { FRAME_SELECTOR } from '../read/containers.ts';
import { findFields, hasSensitiveValue } from '../read/fields.ts';
import { readDocument } from '../read/page.ts';
import { readScreen } from '../read/screen.ts';
import { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { findWidget } from '../widgets/index.ts';

export function readPage(task: Task): Promise<PageContract> {
  return task.retryUntil(async () => {
    const { contract, elements } = readDocument();
    for (const [node, element] of elements) {
      if (node.kind !== 'frame') continue;
      const frameNodes: ContractNode[] = (await task.runInFrame(element, readPage, null))?.nodes ?? [];
      node.children = frameNodes;
    }
    return contract;
  });
}

export function getPageTime(task: Task): Promise<PageTime> {
  return task.retryUntil(getLocalTime);
}

export function getCurrentScreen(task: Task): Promise<Screen> {
  return task.retryUntil(readScreen);
}

export function expectScreen(task: Task, expectedScreen: string): Promise<RouteParams> {
  return task.retryUntil(() => {
    const screen = readScreen();
    return (
      matchScreen(expectedScreen, screen) ??
      new RetryResult(() => ({
        kind: 'expectation-failed',
        message: `The screen is not ${quoteText(expectedScreen)}`,
        offered: describeScreen(screen),
        hint: formatSuggestion(expectedScreen, [screen.declaredId ?? '', screen.heading, screen.title].filter(Boolean)),
      }))
    );
  });
}

/** Returns the sensitive texts and field values of this document and its frames. */
export async function collectSensitiveTexts(task: Task): Promise<string[]> {
  const sensitiveFields = findFields().filter((field) => hasSensitiveValue(field) && findWidget(field)?.acceptsText);
  const texts = [
    ...getSensitiveLines(),
    ...sensitiveFields.flatMap((field) => findWidget(field)?.readValue(field) ?? []),
  ];
  for (const frame of queryAll(FRAME_SELECTOR))
    texts.push(...((await task.runInFrame(frame, collectSensitiveTexts, null)) ?? []));
  return texts;
}
