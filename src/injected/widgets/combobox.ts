import { queryAll } from '../dom/tree.ts';
import { getFieldLabels } from '../read/field-labels.ts';
import { CONTROL_SELECTOR, getFieldWrappers } from '../read/form-items.ts';
import { getFallbackNames } from '../read/names.ts';
import { findHiddenNativeInput } from '../read/native-inputs.ts';
import { LIBRARY_CONTROL_SELECTOR } from '../read/select-libraries.ts';
import { hasAdjacentLabel, isSelectTrigger, SELECT_TRIGGER_SELECTOR } from '../read/select-triggers.ts';
import { getCaption } from './dropdown/caption.ts';
import { getDisplayedValues, getFieldContainer } from './dropdown/displayed-values.ts';
import { DropdownFiller } from './dropdown/dropdown-filler.ts';
import { clearOptionClick, hasNavigatedAfterSelection } from './dropdown/option-navigation.ts';
import { Popup } from './dropdown/popup.ts';
import { isOptionSuggested } from './dropdown/reveal-option.ts';
import { hasSelectedValue, recordSearchText } from './dropdown/selection-state.ts';
import type { Widget } from './widget.ts';

const INPUT_SELECTOR = 'input:not([type=hidden],[type=checkbox],[type=radio],[aria-hidden=true])';

function isCombobox(element: Element): boolean {
  if (element.matches(`input,${LIBRARY_CONTROL_SELECTOR}`)) return true;
  // A textarea only suggests completions for its text.
  if (element.matches('textarea')) return false;
  // In ARIA 1.1 the role is on a wrapper, and the input in it is the field.
  if (element.role === 'combobox') return !findInnerInput(element);
  return (
    !element.matches('[data-ai-action]') &&
    !element.closest('[role=combobox]') &&
    (element.ariaHasPopup === 'listbox'
      ? getFieldLabels(element).length > 0 || hasAdjacentLabel(element)
      : isSelectTrigger(element)) &&
    !isComboboxToggle(element)
  );
}

function findInnerInput(wrapper: Element): Element | undefined {
  const isInPopup = (input: Element): boolean =>
    input
      .closest('[role=listbox],[role=menu],[role=dialog],[class*=dropdown i]:not([role=combobox])')
      ?.closest('[role=combobox]') === wrapper;
  return queryAll(INPUT_SELECTOR, wrapper).find((input) => !isInPopup(input));
}

/** Returns true for the arrow button beside a searchable combobox, which opens the same list. */
function isComboboxToggle(button: Element): boolean {
  return Boolean(button.parentElement?.querySelector(':scope > input[role=combobox]'));
}

/** Any text is a valid query. The input of a searchable select also has `type=search`, but draws its placeholder. */
function isSearchBox(field: Element): field is HTMLInputElement {
  const searchForm = field.closest('search,[role=search]');
  // A filter form is a search landmark too, and its comboboxes take only their options.
  const isQueryOfForm =
    searchForm?.querySelectorAll(CONTROL_SELECTOR).length === 1 &&
    /search|query|find/i.test(`${getFieldLabels(field)} ${getFallbackNames(field)}`);
  return (
    field.matches('input:read-write') &&
    (isQueryOfForm || field.matches('[type=search][placeholder],[enterkeyhint=search]'))
  );
}

/** Uses only attributes that do not depend on the open state or the value, so that the contract is stable. */
function isMultiSelect(field: Element): boolean {
  return getFieldWrappers(field).some((wrapper) =>
    wrapper.matches('[aria-multiselectable=true],.multiple,[class*=-multi i],[class*=multiselect i]'),
  );
}

/** Select-only and searchable comboboxes, single or multiple, and buttons that open a listbox. */
export const comboboxWidget: Widget = {
  selector: `[role=combobox]:not(select),[aria-haspopup=listbox]:not(select),[role=combobox] ${INPUT_SELECTOR},${LIBRARY_CONTROL_SELECTOR},${SELECT_TRIGGER_SELECTOR}`,
  hasNoNativeRole: true,
  matchesElement: isCombobox,
  getType: (field) => (isMultiSelect(field) ? 'multiselect' : 'select'),
  readValue(field) {
    const displayedValues = getDisplayedValues(field);
    return isMultiSelect(field) || displayedValues.length > 1 ? displayedValues : (displayedValues[0] ?? '');
  },
  getCaption,
  getHitTarget: getFieldContainer,
  getFallbackNames: (field) => [findHiddenNativeInput(field)?.getAttribute('name') ?? []].flat(),
  // A select-only combobox is often a read-only input.
  isReadOnly: (field) => field.matches('[aria-readonly=true]:not([inputmode=none])'),
  acceptsText: true,
  onTextTyped: (field) => recordSearchText(field as HTMLInputElement),
  hasNavigated: hasNavigatedAfterSelection,
  async fillValue(field, value, input) {
    clearOptionClick(field);
    const isQuery = input.isFollowedBySubmit && isSearchBox(field) && typeof value === 'string' && value !== '';
    if (isQuery && !(await isOptionSuggested(new Popup(field, input), field, value))) return;
    if (!hasSelectedValue(field, value))
      await new DropdownFiller(new Popup(field, input), value, () => getDisplayedValues(field)).fillDropdown();
    else await new Popup(field, input).closeList();
  },
  hasValue: (field, value) =>
    hasSelectedValue(field, value) || (value !== '' && findHiddenNativeInput(field)?.value === value),
};
