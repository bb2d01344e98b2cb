import type { TargetKind } from '../../../model/target-query.ts';
import { invalidateLayoutCache } from '../../dom/visibility.ts';
import { getElementRef } from '../../element-refs.ts';
import { recordEvent, setUnloadingState } from '../../event-buffer.ts';
import { getEpochTimeMs } from '../../natives.ts';
import { setLatestActionId } from '../../pending-work/async-context.ts';
import { getBusyReasonSync } from '../../pending-work/idle.ts';
import { flushAllWatchers } from '../../watchers/index.ts';
import { buildSelectors } from '../css-selectors.ts';
import { generateQuerySync } from '../generate-query.ts';
import type { RecordedInput, RecordedTarget } from '../protocol.ts';

/** Inputs are sent through the event buffer, which preserves their order relative to the page's events. */
export function recordUserInput(recordedInput: RecordedInput): void {
  recordEvent({ type: 'user-input', input: recordedInput });
}

/** Starts a new action, to which subsequent page events are attributed. */
export function beginUserAction(): void {
  const actionId = getEpochTimeMs();
  flushAllWatchers();
  setUnloadingState(false);
  setLatestActionId(actionId);
  recordUserInput({ type: 'action-start', actionId, url: location.href, isIdle: !getBusyReasonSync() });
}

export function createRecordedTarget(element: Element, kind: TargetKind): RecordedTarget {
  invalidateLayoutCache();
  const query = generateQuerySync(element, kind) ?? { kind, target: { css: buildSelectors(element).at(-1) ?? '' } };
  return { query, ref: getElementRef(element) };
}

/** Calls `listener` for trusted events in the capture phase, before the app's handlers, with the innermost target. */
export function addUserInputListener<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type], target: Element) => void,
): void {
  const handleEvent = (event: WindowEventMap[Type]): void => {
    const [target] = event.composedPath();
    invalidateLayoutCache();
    if (event.isTrusted && target instanceof Element) listener(event, target);
  };
  window.addEventListener(type, handleEvent, true);
}
