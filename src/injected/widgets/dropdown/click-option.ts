import { quoteText } from '../../../shared/text.ts';
import type { RetryResult } from '../../retry.ts';
import { isSameChoice } from '../values.ts';
import { getChips } from './displayed-values.ts';
import { hasNavigatedAfterSelection, recordOptionClick } from './option-navigation.ts';
import { isEditableInput, type Popup } from './popup.ts';
import { findEnabledOption } from './reveal-option.ts';

/** Clicks an option. If the input still contains the search text afterwards, the list must confirm the selection. */
export async function clickOption(popup: Popup, expectedValue: string): Promise<void> {
  const { control, input } = popup;
  const searchText = isEditableInput(control) ? control.value : '';
  let [option, wasOpenAtBlur, wasReleased] = [control, false, false];
  const listenerController = new AbortController();
  const addListener = (type: string, listener: (event: Event) => void): void =>
    window.addEventListener(type, listener, { capture: true, signal: listenerController.signal });
  addListener('blur', () => (wasOpenAtBlur = option.checkVisibility()));
  addListener('mouseup', (event) => (wasReleased = event.composedPath().includes(option)));
  addListener('pointerdown', (event) => event.composedPath().includes(option) && recordOptionClick(control));
  const findOptionElement = (): Element | RetryResult => {
    const result = findEnabledOption(popup, expectedValue);
    if (!('element' in result)) return result;
    option = result.element;
    popup.beginOptionClick(result.label);
    return option;
  };
  await input.clickElement(findOptionElement).finally(() => listenerController.abort());
  const hasInputChanged = (): boolean => searchText === '' || (control as HTMLInputElement).value !== searchText;
  if (hasInputChanged() || getChips(control).some(({ label }) => isSameChoice(label, expectedValue))) return;
  if (wasOpenAtBlur && !wasReleased && !hasNavigatedAfterSelection(control))
    input.failStep(`closed its list before the click on ${quoteText(expectedValue)} was complete`);
  const isSelectionApplied = (): boolean =>
    hasInputChanged() || hasNavigatedAfterSelection(control) || !popup.isOpen() || option.ariaSelected === 'true';
  await input.retryUntil(
    () =>
      isSelectionApplied() ||
      input.createRetry(`did not select the option ${quoteText(expectedValue)} when it was clicked`),
  );
}
