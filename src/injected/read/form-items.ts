// Form libraries wrap each field with its label and error message, often with no other association between them.
import { RICH_TEXT_EDITOR_SELECTOR } from '../dom/editors.ts';
import { memoizeQuery } from '../dom/query-cache.ts';
import { containsElement, getAncestors } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { findExplicitLabel } from './labels.ts';

const FORM_ITEM_CLASS_PATTERN = /(^|[-_])(form-?item|form-?group|form-?control|form-?field|form-?row|field)(-root)?$/i;
const FORM_ITEM_SELECTOR = '[class*=form i],[class*=field i]';
export const CONTROL_SELECTOR =
  ':is(input:not([type=hidden]),select,textarea,[role=combobox],[role=slider],[role=switch],[role=checkbox]):not([aria-hidden=true])';
const MAX_WRAPPER_DEPTH = 10;
const MAX_PLUGIN_DEPTH = 4;

const listControls = memoizeQuery((wrapper: Element) => [...wrapper.querySelectorAll(CONTROL_SELECTOR)]);
const listEditors = memoizeQuery((wrapper: Element) =>
  [...wrapper.querySelectorAll(RICH_TEXT_EDITOR_SELECTOR)].filter(isVisible),
);

/** Returns `field` followed by the ancestors that contain no other field. */
export function getFieldWrappers(field: Element): Element[] {
  const ancestors = getAncestors(field).slice(0, MAX_WRAPPER_DEPTH);
  const isOtherControl = (control: Element): boolean => !field.contains(control) && !control.contains(field);
  const isSharedWrapper = (wrapper: Element): boolean =>
    wrapper.matches('form,body,main,tr,dialog,[role=dialog]') || listControls(wrapper).some(isOtherControl);
  const endIndex = ancestors.findIndex((wrapper) => wrapper !== field && isSharedWrapper(wrapper));
  return endIndex < 0 ? ancestors : ancestors.slice(0, endIndex);
}

/** Returns true if `container` displays a control that is not a part of `field`, its `hitTarget` or its radio group. */
export function hasOtherControl(
  container: Element,
  field: Element,
  hitTarget: Element,
  isCounted = (_control: Element): boolean => true,
): boolean {
  // Other listboxes are usually popups, so they count only beside an inline one.
  if (field.role === 'listbox' && container.querySelectorAll('[role=listbox]').length > 1) return true;
  const editors = listEditors(container);
  const isFieldEditor = (editor: Element): boolean => containsElement(field, editor) || containsElement(editor, field);
  if (editors.some((editor) => !isFieldEditor(editor) && isCounted(editor))) return true;
  const groupName = field.matches('[type=radio]') ? field.getAttribute('name') : null;
  // The controls around a rich text editor are its toolbar, which does not compete for its label.
  const isOtherControl = editors.some(isFieldEditor)
    ? (control: Element): boolean => control.matches('input[type=text],textarea') && isVisible(control)
    : (control: Element): boolean =>
        ![field, hitTarget].some((part) => part.contains(control) || containsElement(control, part)) &&
        !(groupName && control.getAttribute('name') === groupName) &&
        !control.matches('[type=submit],[type=button],[type=reset]') &&
        control.checkVisibility();
  return listControls(container).some((control) => isOtherControl(control) && isCounted(control));
}

export function isFormItem(element: Element): boolean {
  return [...element.classList].some((className) => FORM_ITEM_CLASS_PATTERN.test(className));
}

/** Returns the label of the form item that contains `field`, unless it is associated with an accessible control. */
export function findFormItemLabel(field: Element): Element | undefined {
  if (!field.parentElement?.closest(FORM_ITEM_SELECTOR)) return undefined;
  const formItem = getFieldWrappers(field).slice(1).find(isFormItem);
  const labels = [...(formItem?.querySelectorAll('label') ?? [])].filter((label) => !field.contains(label));
  const [label] = labels;
  return labels.length === 1 && (!label?.control || label.control.ariaHidden === 'true') ? label : undefined;
}

export function isHiddenTextInput(input: Element | null): boolean {
  const isTextInput = input?.matches(':is(input,textarea)[id]:not([type=checkbox],[type=radio],[type=file])');
  return Boolean(isTextInput && !input?.checkVisibility());
}

/** Returns the label of a hidden input that precedes `field`, for plugins that replace an input with a custom field. */
export function findInheritedLabel(field: Element): Element | undefined {
  const widget = getAncestors(field)
    .slice(0, MAX_PLUGIN_DEPTH)
    .find((ancestor) => isHiddenTextInput(ancestor.previousElementSibling));
  if (!widget || !getFieldWrappers(field).includes(widget)) return undefined;
  const label = findExplicitLabel(widget.previousElementSibling as Element);
  return label && isVisible(label) ? label : undefined;
}
