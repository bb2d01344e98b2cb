import { findClosest, getAncestors, queryAll } from '../dom/tree.ts';
import { getCachedStyle } from '../dom/visibility.ts';
import { createChoiceSetMethods } from './choice-set.ts';
import { findOption, getListOptions, isOptionEnabled } from './dropdown/options.ts';
import type { Widget } from './widget.ts';

const POPUP_OWNER_SELECTOR = '[role=combobox],[aria-haspopup]';

const choiceMethods = createChoiceSetMethods({
  getItems: getListOptions,
  isSelected: (option) => (option.ariaChecked ?? option.ariaSelected) === 'true',
  isEnabled: isOptionEnabled,
  findItem: findOption,
});

const isMultiSelect = (field: Element): boolean => field.ariaMultiSelectable === 'true';

function isPopup(list: Element): boolean {
  const id = CSS.escape(list.id);
  if (id && queryAll(`:is(${POPUP_OWNER_SELECTOR}):is([aria-controls~="${id}"],[aria-owns~="${id}"])`).length > 0)
    return true;
  if (findClosest(list, '[role=combobox]') || list.previousElementSibling?.matches('[aria-haspopup=listbox]'))
    return true;
  const isFloatingElement = (element: Element): boolean =>
    /absolute|fixed/.test(getCachedStyle(element).position) && element.textContent === list.textContent;
  return getAncestors(list).slice(0, 4).some(isFloatingElement);
}

/** A listbox that is always visible, as opposed to a combobox's popup. */
export const listboxWidget: Widget = {
  selector: '[role=listbox]:not(select)',
  matchesElement: (element) => !isPopup(element),
  getType: (field) => (isMultiSelect(field) ? 'multiselect' : 'select'),
  ...choiceMethods,
  readValue: (field) =>
    isMultiSelect(field) ? choiceMethods.readValue(field) : (choiceMethods.readValue(field)[0] ?? ''),
};
