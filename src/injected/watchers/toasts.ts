import { extractElementEdges, formatSearchableText } from '../../shared/text-match.ts';
import { getSearchableLines } from '../dom/text.ts';
import { filterOutermostElements } from '../dom/tree.ts';
import { recordEvent } from '../event-buffer.ts';
import { getTimestampMs } from '../natives.ts';
import { getLatestActionId, getOrigin } from '../pending-work/async-context.ts';
import { getSensitiveLines } from '../read/annotations.ts';
import { isToast, TOAST_SELECTOR } from '../read/toasts.ts';
import { recordClassifiedMessages } from './messages.ts';
import { createListDiffer, type Watcher } from './watcher.ts';

interface ToastLine {
  region: Element;
  text: string;
  /** `text` with element edge markers. */
  markedText: string;
}

const ENTRY_ANIMATION_WINDOW_MS = 500;

// Diffed line by line, because one live region often contains older toasts beside the new one.
const diffToastLines = createListDiffer<ToastLine>((line) => line.text);

function recordToastEvents(lines: ToastLine[], isVisible: boolean): void {
  for (const group of Map.groupBy(lines, (line) => line.region).values()) {
    recordEvent({
      type: 'toast',
      shown: isVisible,
      ...extractElementEdges(group.map((line) => line.markedText).join('\n'), 2000),
    });
  }
}

/** Drops the `lines` that differ from `otherLines` only in digits, unless the latest action caused the change. */
function excludeCountdownUpdates(lines: ToastLine[], otherLines: ToastLine[]): ToastLine[] {
  const { actionId, isBackground } = getOrigin();
  if (!isBackground && actionId === getLatestActionId()) return lines;
  const stripDigits = ({ text }: ToastLine): string => text.replace(/\d+/g, '');
  const otherTexts = new Set(otherLines.map(stripDigits));
  return lines.filter((line) => !otherTexts.has(stripDigits(line)));
}

/** The timestamp at which each region first appeared, or -Infinity once its text has been recorded. */
const firstSeenTimestamps = new WeakMap<Element, number>();

/**
 * Returns the toast lines that replace an identical line and play an entry animation. These are recorded as new toasts.
 */
function findAnimatedDuplicates(lines: ToastLine[], addedLines: ToastLine[]): ToastLine[] {
  for (const { region } of lines)
    if (!firstSeenTimestamps.has(region)) firstSeenTimestamps.set(region, getTimestampMs());
  for (const { region } of addedLines) firstSeenTimestamps.set(region, -Infinity);
  const isFiniteAnimation = (animation: Animation): boolean =>
    animation.effect?.getComputedTiming().endTime !== Infinity;
  const animatedLines = lines.filter(
    ({ region }) =>
      getTimestampMs() - (firstSeenTimestamps.get(region) ?? 0) < ENTRY_ANIMATION_WINDOW_MS &&
      region.getAnimations({ subtree: true }).some(isFiniteAnimation),
  );
  for (const { region } of animatedLines) firstSeenTimestamps.set(region, -Infinity);
  return animatedLines;
}

export const toastWatcher: Watcher = {
  selector: TOAST_SELECTOR,
  processElements(elements) {
    const hasText = (element: Element): boolean =>
      Boolean(element.shadowRoot ?? element.querySelector('slot')) || /\S/.test(element.textContent);
    const regions = filterOutermostElements(elements.filter((element) => hasText(element) && isToast(element)));
    const lines = regions.flatMap((region) =>
      getSearchableLines(region).map((markedText) => ({ region, markedText, text: formatSearchableText(markedText) })),
    );
    const { added, removed } = diffToastLines(lines);
    // The toast may be removed before the page is scanned for sensitive values, so they are recorded now.
    for (const region of new Set(added.map((line) => line.region)))
      for (const value of getSensitiveLines(region)) recordEvent({ type: 'secret', value });
    recordToastEvents(excludeCountdownUpdates(removed, added), false);
    recordToastEvents([...excludeCountdownUpdates(added, removed), ...findAnimatedDuplicates(lines, added)], true);
    recordClassifiedMessages(regions);
  },
};
