import { normalizeWhitespace } from '../../shared/text.ts';
import { hasVisibleLabel } from '../read/field-labels.ts';
import { dispatchChangeEvents } from './text-editing.ts';
import { type Choice, findChoice, hasExactSelection, requireSingleValue, toValueList } from './values.ts';
import type { Widget } from './widget.ts';

type SelectOption = Choice & { option: HTMLOptionElement };

function getAllOptions(field: Element): SelectOption[] {
  return [...(field as HTMLSelectElement).options].map((option) => ({
    option,
    label: normalizeWhitespace(option.label),
    value: option.value,
  }));
}

export function getEnabledOptions(field: Element): SelectOption[] {
  return getAllOptions(field).filter(({ option }) => !option.matches(':disabled,[hidden]'));
}

const isMultiSelect = (field: Element): boolean => (field as HTMLSelectElement).multiple;

export const selectWidget: Widget = {
  selector: 'select',
  getType: (field) => (isMultiSelect(field) ? 'multiselect' : 'select'),
  readValue(field) {
    const labels = getAllOptions(field)
      .filter(({ option, value }) => option.selected && value !== '')
      .map(({ label }) => label);
    return isMultiSelect(field) ? labels : (labels[0] ?? '');
  },
  // The first option, such as "All categories", is what an untouched select displays.
  getCaption: (field) => (isMultiSelect(field) || hasVisibleLabel(field) ? undefined : getAllOptions(field)[0]?.label),
  getOptionLabels: (field) =>
    getEnabledOptions(field)
      .filter(({ value }) => value !== '')
      .map(({ label }) => label),
  async fillValue(field, value, input) {
    const selectedOptions: HTMLOptionElement[] = [];
    for (const expectedValue of isMultiSelect(field) ? toValueList(value) : [requireSingleValue(value, input)]) {
      // The options may still be loading, for example if they depend on the previous field.
      const { option } = await input.retryUntil(
        () =>
          findChoice(getEnabledOptions(field), expectedValue) ??
          input.createMissingOptionRetry(
            expectedValue,
            getEnabledOptions(field).map(({ label }) => label),
          ),
      );
      selectedOptions.push(option);
    }
    const options = getAllOptions(field).map(({ option }) => option);
    if (options.every((option) => option.selected === selectedOptions.includes(option))) return;
    for (const option of options) option.selected = selectedOptions.includes(option);
    dispatchChangeEvents(field);
  },
  hasValue: (field, value) => hasExactSelection(getAllOptions(field), ({ option }) => option.selected, value),
};
