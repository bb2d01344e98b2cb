import type { FieldValue } from '../../../model/target-query.ts';
import { flushRendering } from '../../pending-work/idle.ts';
import { replaceText } from '../text-editing.ts';
import { includesChoice, isSameChoice, isSameList, toValueList } from '../values.ts';
import { pollUntilIdle } from '../waiting.ts';
import { clickOption } from './click-option.ts';
import { parseOverflowCount } from './displayed-values.ts';
import { hasNavigatedAfterSelection } from './option-navigation.ts';
import { getCheckedState, isOptionEnabled, type Option } from './options.ts';
import { isEditableInput, type Popup } from './popup.ts';
import { clearDropdown, removeChips, removeChipsByBackspace } from './remove-values.ts';
import { waitForOption } from './reveal-option.ts';
import {
  containsOptionName,
  displaysAllLabels,
  getOptionNames,
  recordSelection,
  splitAtCommas,
} from './selection-state.ts';

const BLANK_OPTION_PATTERN = /^(none|no \w+|any|[-–—\s]*|-.*-|(select|choose)\b.*)$/i;

/** Selects exactly the expected options of a dropdown, through clicks and key presses. */
export class DropdownFiller {
  private readonly popup: Popup;
  private readonly expectedValues: string[];
  private readonly isList: boolean;
  private readonly getDisplayedValues: () => string[];
  /** For each expected option, the texts that the field may display for it, with its label first. */
  private readonly selectedOptionNames: string[][] = [];

  constructor(popup: Popup, value: FieldValue, getDisplayedValues: () => string[]) {
    this.popup = popup;
    this.expectedValues = toValueList(value);
    this.isList = Array.isArray(value);
    this.getDisplayedValues = getDisplayedValues;
  }

  async fillDropdown(): Promise<void> {
    const { popup, expectedValues, isList, getDisplayedValues } = this;
    const previousValues = getDisplayedValues();
    await removeChips(popup, expectedValues);
    if (isList) await removeChipsByBackspace(popup, expectedValues, getDisplayedValues);
    if (expectedValues.length === 0) await clearDropdown(popup, getDisplayedValues);
    for (const expectedValue of expectedValues) await this.selectOption(expectedValue);
    if (hasNavigatedAfterSelection(popup.control)) return;
    const canHaveOtherValues =
      isList || expectedValues.length === 0 || this.getCurrentLabels().length > 1 || this.isMultiSelectOpen();
    if (canHaveOtherValues && !isEditableInput(popup.control) && !this.displaysSelectedOptions(getDisplayedValues()))
      await this.deselectOtherOptions();
    const isConfirmed = this.isConfirmedByList(previousValues);
    await popup.confirmDialog();
    await popup.closeList();
    // A summary such as "2 selected" is accepted while it equals the text displayed when the list confirmed the
    // selection.
    const summary = isConfirmed ? getDisplayedValues() : undefined;
    const matchesDisplayedValues = (texts: string[]): boolean =>
      !this.splitIntoLabels(texts).some((text) => this.isUnexpectedLabel(text)) &&
      (this.displaysSelectedOptions(texts) || (summary !== undefined && isSameList(texts, summary)));
    recordSelection(popup.control, { expectedValues, matchesDisplayedValues });
  }

  private async selectOption(expectedValue: string): Promise<void> {
    const option = includesChoice(expectedValue, this.getCurrentLabels())
      ? undefined
      : await waitForOption(this.popup, expectedValue);
    this.selectedOptionNames.push(option ? getOptionNames(option) : [expectedValue]);
    if (option && !this.isOptionSelected(option)) await clickOption(this.popup, expectedValue);
  }

  /** Clicks each selected option that is not expected. To clear a single-select, clicks its blank option. */
  private async deselectOtherOptions(): Promise<void> {
    const { popup } = this;
    await popup.openList();
    const searchInput = popup.findSearchInput();
    if (searchInput?.value) replaceText(searchInput, '');
    await flushRendering();
    await pollUntilIdle(popup.input, () => popup.getOptions().length > 0);
    const options = popup.getOptions().filter(isOptionEnabled);
    const blankOption = options.find(({ label, value }) => value === '' || BLANK_OPTION_PATTERN.test(label));
    if (blankOption && this.expectedValues.length === 0 && getCheckedState(blankOption) !== false) {
      popup.beginOptionClick(blankOption.label);
      return popup.input.clickElement(blankOption.element);
    }
    for (const { label } of options.filter(
      (option) => this.isOptionSelected(option) && this.isUnexpectedLabel(option.label),
    )) {
      await waitForOption(popup, label);
      await clickOption(popup, label);
    }
  }

  /** A list that stays open after a selection accepts several. An action sheet may only be closing. */
  private isMultiSelectOpen(): boolean {
    const { popup } = this;
    return popup.findDialog() ? popup.getOptions().filter(getCheckedState).length > 1 : popup.isOpen();
  }

  private isConfirmedByList(previousValues: string[]): boolean {
    const checkedLabels = this.popup.getOptions().flatMap((option) => (getCheckedState(option) ? option.label : []));
    if (this.expectedValues.length > 0) return isSameList(checkedLabels, this.getSelectedLabels());
    return (
      checkedLabels.length === 0 &&
      this.popup.optionsByLabel.size > 0 &&
      !isSameList(this.getDisplayedValues(), previousValues)
    );
  }

  private getSelectedLabels(): string[] {
    return this.selectedOptionNames.map(([label = '']) => label);
  }

  /** Returns the labels of the selected options. Text in the search input is excluded. */
  private getCurrentLabels(): string[] {
    const { control } = this.popup;
    const texts = this.getDisplayedValues().filter(
      (text) => !(isEditableInput(control) && text === control.value.trim()),
    );
    return [...new Set([...texts, ...this.splitIntoLabels(texts)])];
  }

  /** Splits "Design, Sales" into two labels, but keeps "Porto, Portugal" as one. */
  private splitIntoLabels(texts: string[]): string[] {
    const { optionsByLabel } = this.popup;
    return texts.flatMap((text) => {
      const parts = splitAtCommas([text]);
      const isLabel = optionsByLabel.has(text) || includesChoice(text, this.expectedValues);
      return !isLabel && (this.isList || parts.filter((part) => optionsByLabel.has(part)).length > 1) ? parts : text;
    });
  }

  private isOptionSelected(option: Option): boolean {
    return getCheckedState(option) ?? includesChoice(option.label, this.getCurrentLabels());
  }

  /** Returns true if `text` is the label of a known option that is not expected. */
  private isUnexpectedLabel(text: string): boolean {
    const isBlank = this.expectedValues.length === 0 && BLANK_OPTION_PATTERN.test(text);
    return (
      !isBlank &&
      includesChoice(text, [...this.popup.optionsByLabel.keys()]) &&
      !includesChoice(text, this.selectedOptionNames.flat())
    );
  }

  private displaysSelectedOptions(texts: string[]): boolean {
    const [labels, items] = [this.getSelectedLabels(), this.splitIntoLabels(texts)];
    // One option may span several lines.
    if (displaysAllLabels(texts, labels) || (labels.length === 1 && isSameChoice(texts.join(' '), String(labels))))
      return true;
    const isOptionDisplayed = (names: string[]): boolean =>
      items.some((item) => names.some((name) => containsOptionName(item, name)));
    const overflowText =
      labels.length > 1 ? items.find((item) => !includesChoice(item, labels) && parseOverflowCount(item)) : undefined;
    if (overflowText) {
      const namedItems = items.filter((item) => item !== overflowText);
      return (
        namedItems.length + parseOverflowCount(overflowText) === labels.length &&
        namedItems.every((item) => includesChoice(item, labels))
      );
    }
    return items.length === labels.length && this.selectedOptionNames.every(isOptionDisplayed);
  }
}
