import { queryAll } from '../dom/tree.ts';
import { getAccessibleName } from '../read/names.ts';
import { isDisabled } from '../read/states.ts';
import { createChoiceSetMethods } from './choice-set.ts';
import type { Widget } from './widget.ts';

const choiceMethods = createChoiceSetMethods({
  getItems: (group) =>
    queryAll('[aria-pressed]', group).map((element) => ({
      element,
      label: getAccessibleName(element),
      value: element.getAttribute('value') ?? undefined,
    })),
  isSelected: (button) => button.ariaPressed === 'true',
  isEnabled: ({ element }) => !isDisabled(element),
});

/**
 * Toggle buttons under one label, filled with the list of labels to leave pressed. Each button is also an action of its
 * own.
 */
export const toggleGroupWidget: Widget = {
  selector: 'fieldset,[role=group],[role=toolbar]',
  matchesElement: (element) =>
    element.querySelectorAll('[aria-pressed]').length > 1 &&
    !element.querySelector('select,textarea,input:not([type=hidden]),button:not([aria-pressed])'),
  getType: () => 'multiselect',
  isGroupMember: () => true,
  ...choiceMethods,
};
