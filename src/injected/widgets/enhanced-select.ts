import { findCustomSelect } from '../read/native-inputs.ts';
import { DropdownFiller } from './dropdown/dropdown-filler.ts';
import { Popup } from './dropdown/popup.ts';
import { getEnabledOptions, selectWidget } from './select.ts';
import { findChoice, toValueList } from './values.ts';
import type { Widget } from './widget.ts';

/**
 * A hidden native select behind a custom widget, as in select2. Input goes to the widget; the value is read from the
 * select.
 */
export const enhancedSelectWidget: Widget = {
  ...selectWidget,
  matchesElement: (element) => findCustomSelect(element) !== undefined,
  getHitTarget: (field) => findCustomSelect(field) ?? field,
  async fillValue(field, value, input) {
    if (selectWidget.hasValue(field, value)) return;
    const customSelect = findCustomSelect(field) ?? field;
    const control = customSelect.querySelector('[role=combobox]:not(input),[aria-haspopup]:not(input)') ?? customSelect;
    const labels = toValueList(value).map((choice) => findChoice(getEnabledOptions(field), choice)?.label ?? choice);
    const expectedValue = (field as HTMLSelectElement).multiple || labels.length > 1 ? labels : (labels[0] ?? '');
    await new DropdownFiller(new Popup(control, input), expectedValue, () =>
      toValueList(selectWidget.readValue(field)),
    ).fillDropdown();
  },
};
