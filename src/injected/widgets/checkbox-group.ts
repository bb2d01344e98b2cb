import { queryAll } from '../dom/tree.ts';
import { isHiddenNativeInput } from '../read/native-inputs.ts';
import { isDisabled } from '../read/states.ts';
import { CHECKBOX_SELECTOR } from './checkbox.ts';
import { createChoiceSetMethods } from './choice-set.ts';
import { createToggle, getToggleHitTarget, isChecked } from './toggles.ts';
import type { Widget } from './widget.ts';

/** Checkboxes under one legend, filled with the list of labels to check. Each checkbox is also a field of its own. */
export const checkboxGroupWidget: Widget = {
  selector: 'fieldset,[role=group]',
  matchesElement: (element) =>
    element.querySelectorAll(CHECKBOX_SELECTOR).length > 1 &&
    !element.querySelector('select,textarea,input:not([type=checkbox],[type=hidden])'),
  getType: () => 'multiselect',
  isGroupMember: () => true,
  ...createChoiceSetMethods({
    getItems: (group) =>
      queryAll(CHECKBOX_SELECTOR, group)
        .filter((checkbox) => !isHiddenNativeInput(checkbox))
        .map(createToggle),
    isSelected: isChecked,
    isEnabled: ({ element }) => !isDisabled(element),
    getHitTarget: getToggleHitTarget,
  }),
};
