// Makes a popup render an option: by opening it, then by searching, then by scrolling.
import { getAncestors, queryAll } from '../../dom/tree.ts';
import { getTimestampMs, waitForNextFrame } from '../../natives.ts';
import { flushRendering } from '../../pending-work/idle.ts';
import { getPendingWork } from '../../pending-work/registry.ts';
import type { RetryResult } from '../../retry.ts';
import { replaceText } from '../text-editing.ts';
import { pollUntilIdle } from '../waiting.ts';
import { findOption, isOptionEnabled, type Option } from './options.ts';
import type { Popup } from './popup.ts';

export async function waitForOption(popup: Popup, expectedValue: string): Promise<Option> {
  await revealOption(popup, expectedValue);
  return popup.input.retryUntil(() => findEnabledOption(popup, expectedValue));
}

export function findEnabledOption(popup: Popup, expectedValue: string): Option | RetryResult {
  const option = findOption(popup.getOptions(), expectedValue);
  if (option && isOptionEnabled(option)) return option;
  const enabledLabels = [...popup.optionsByLabel.values()].filter(isOptionEnabled).map(({ label }) => label);
  return popup.input.createMissingOptionRetry(expectedValue, enabledLabels);
}

/** Enters `text` in the search box `searchInput`. Resolves to true if its suggestions then include that text. */
export function isOptionSuggested(popup: Popup, searchInput: HTMLInputElement, text: string): Promise<boolean> {
  return searchForOption(popup, searchInput, text, () => findOption(popup.getOptions(), text) !== undefined);
}

async function revealOption(popup: Popup, expectedValue: string): Promise<void> {
  const { input } = popup;
  const isOptionRendered = (): boolean => findOption(popup.getOptions(), expectedValue) !== undefined;
  const hasOptions = (): boolean => popup.getOptions().length > 0;
  if (isOptionRendered()) return;
  if (!popup.findSearchInput()) {
    await popup.openList();
    await input.pollWithTimeout(Infinity, () => hasOptions() || popup.findSearchInput());
    if (isOptionRendered()) return;
  }
  const searchInput = popup.findSearchInput();
  if (searchInput) {
    if (await searchForOption(popup, searchInput, expectedValue, isOptionRendered)) return;
    // The unfiltered list supplies the candidates for the failure message, and may contain an option that the search
    // indexes under other text.
    replaceText(searchInput, '');
    await flushRendering();
    await popup.openList();
    if (await pollUntilIdle(input, isOptionRendered)) return;
  }
  if (!(await scrollToOption(popup, isOptionRendered)) && searchInput) replaceText(searchInput, expectedValue);
}

/** Resolves to false if the search has completed without rendering the option. */
async function searchForOption(
  popup: Popup,
  searchInput: HTMLInputElement,
  text: string,
  isOptionRendered: () => boolean,
): Promise<boolean> {
  const { input } = popup;
  const serializeLabels = (): string => String(popup.getOptions().map(({ label }) => label));
  const [previousLabels, searchStartMs] = [serializeLabels(), getTimestampMs()];
  replaceText(searchInput, text);
  await flushRendering();
  const hasStartedWork = getPendingWork().some(({ startMs }) => startMs >= searchStartMs);
  if (await pollUntilIdle(input, isOptionRendered)) return true;
  if (hasStartedWork || serializeLabels() !== previousLabels) return false;
  // Some inputs handle only keyboard events.
  replaceText(searchInput, '');
  await input.typeText(text);
  return (await pollUntilIdle(input, isOptionRendered)) ?? false;
}

/** A virtual list renders only the visible options, and an infinite list loads more at its end. */
async function scrollToOption(popup: Popup, isOptionRendered: () => boolean): Promise<boolean> {
  const scrollContainer = findScrollContainer(popup);
  if (!scrollContainer) return false;
  const scrollToOffset = async (scrollOffset: number): Promise<void> => {
    scrollContainer.scrollTo({ top: scrollOffset, behavior: 'instant' });
    await waitForNextFrame();
    await flushRendering();
  };
  await scrollToOffset(0);
  while (!isOptionRendered() && !popup.input.hasTimedOut()) {
    const { scrollTop, clientHeight, scrollHeight } = scrollContainer;
    const lastTop = popup.getOptions().at(-1)?.element.getBoundingClientRect().top ?? 0;
    await scrollToOffset(scrollTop + Math.max(lastTop - scrollContainer.getBoundingClientRect().top, clientHeight / 2));
    const hasScrollHeightIncreased = (): boolean => scrollContainer.scrollHeight > scrollHeight;
    if (scrollContainer.scrollTop <= scrollTop && !(await pollUntilIdle(popup.input, hasScrollHeightIncreased))) break;
  }
  return isOptionRendered();
}

function findScrollContainer(popup: Popup): Element | undefined {
  const [list, firstOption] = [popup.findList(), popup.getOptions()[0]?.element];
  if (!list) return undefined;
  const candidates = firstOption ? getAncestors(firstOption).slice(1) : queryAll('*', list);
  return candidates.find(
    (element) =>
      !element.contains(popup.control) &&
      element.scrollHeight > element.clientHeight + 4 &&
      getComputedStyle(element).overflowY !== 'visible',
  );
}
