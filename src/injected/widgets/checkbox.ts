import { getToggleHitTarget, isChecked } from './toggles.ts';
import { parseBoolean } from './values.ts';
import type { Widget } from './widget.ts';

export const CHECKBOX_SELECTOR = 'input[type=checkbox],[role=checkbox],[role=switch]';

export const checkboxWidget: Widget = {
  selector: CHECKBOX_SELECTOR,
  getType: () => 'checkbox',
  readValue: (field) => String(isChecked(field)),
  getHitTarget: getToggleHitTarget,
  async fillValue(field, value, input) {
    const shouldBeChecked = parseBoolean(value) ?? input.failStep('requires a boolean value (true or false)');
    if (isChecked(field) !== shouldBeChecked) await input.clickElement(getToggleHitTarget(field));
  },
  hasValue: (field, value) => isChecked(field) === parseBoolean(value),
};
