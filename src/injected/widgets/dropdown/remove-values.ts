// Removes selected values without opening the list.

import { quoteText } from '../../../shared/text.ts';
import { containsElement, getFocusedElement } from '../../dom/tree.ts';
import { flushRendering } from '../../pending-work/idle.ts';
import { replaceText } from '../text-editing.ts';
import { includesChoice } from '../values.ts';
import { pollUntilIdle } from '../waiting.ts';
import { findClearButton, getChips, getFieldContainer } from './displayed-values.ts';
import { isEditableInput, type Popup } from './popup.ts';

export async function removeChips({ control, input }: Popup, expectedValues: string[]): Promise<void> {
  for (const { label } of getChips(control).filter((chip) => !includesChoice(chip.label, expectedValues))) {
    const findRemoveButton = (): Element | undefined =>
      getChips(control).find((chip) => chip.label === label)?.removeButton;
    await input.clickElement(
      () => findRemoveButton() ?? input.createRetry(`no longer has a remove button for ${quoteText(label)}`),
    );
    await pollUntilIdle(input, () => !findRemoveButton());
  }
}

/** For chips without a remove button: presses Backspace until only `expectedValues` remain. */
export async function removeChipsByBackspace(
  popup: Popup,
  expectedValues: string[],
  getCurrentLabels: () => string[],
): Promise<void> {
  const searchInput = popup.findSearchInput();
  const hasUnexpectedLabel = (): boolean => getCurrentLabels().some((label) => !includesChoice(label, expectedValues));
  if (searchInput?.value !== '' || !containsElement(getFieldContainer(popup.control), searchInput)) return;
  for (let previousCount = Infinity; hasUnexpectedLabel() && getCurrentLabels().length < previousCount;) {
    previousCount = getCurrentLabels().length;
    searchInput.focus();
    await popup.input.pressKey('Backspace');
    // The first key press may only highlight the chip.
    if (getCurrentLabels().length === previousCount) await popup.input.pressKey('Backspace');
  }
}

export async function clearDropdown({ control, input }: Popup, getCurrentLabels: () => string[]): Promise<void> {
  const button = getCurrentLabels().length > 0 ? findClearButton(control) : undefined;
  if (button) await input.clickElement(button);
  if (isEditableInput(control)) replaceText(control, '');
  await flushRendering();
  if (getCurrentLabels().length > 0 && control.matches('input') && getFocusedElement() === control)
    await input.pressKey('Backspace');
}
