// Custom widgets that replace a native control, which remains hidden in the DOM for form submission.
import { isSameName } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { isVisible } from '../dom/visibility.ts';
import { getNativeLabels } from './labels.ts';
import { LIBRARY_REPLACEMENT_SELECTOR } from './select-libraries.ts';

const HIDDEN_NATIVE_INPUT_SELECTOR = ':is(input,select,textarea)[aria-hidden=true][tabindex="-1"]';
const POPUP_TRIGGER_SELECTOR = '[role=combobox],[aria-haspopup]';
const WRAPPER_SELECTOR = `${POPUP_TRIGGER_SELECTOR},${LIBRARY_REPLACEMENT_SELECTOR}`;
const TRIGGER_CONTAINER_SELECTOR = `${WRAPPER_SELECTOR},:has(${POPUP_TRIGGER_SELECTOR})`;
const UNLABELLED_TRIGGER_SELECTOR = `:is(${TRIGGER_CONTAINER_SELECTOR}):not(label,:has(label,select),select + *)`;
const CUSTOM_SELECT_SELECTOR = `${POPUP_TRIGGER_SELECTOR},[class*=select i],[class*=chosen i],[class*=dropdown i],[class*=choices i]`;

/** Returns true for the `aria-hidden` native input that a library keeps in sync with a custom widget. */
export function isHiddenNativeInput(element: Element): boolean {
  return element.ariaHidden === 'true' && element.getAttribute('tabindex') === '-1' && !findCustomSelect(element);
}

export function findHiddenNativeInput(field: Element): HTMLInputElement | undefined {
  const nextSibling = field.nextElementSibling;
  const nativeInput = nextSibling?.matches(`${HIDDEN_NATIVE_INPUT_SELECTOR},input[type=hidden]`)
    ? nextSibling
    : field.querySelector(`:scope > ${HIDDEN_NATIVE_INPUT_SELECTOR}`);
  return (nativeInput as HTMLInputElement | null) ?? undefined;
}

/** Returns the visible custom widget that replaces a hidden `select`. Without a label, only a known library's is found. */
export function findCustomSelect(select: Element): Element | undefined {
  if (!(select instanceof HTMLSelectElement)) return undefined;
  const isLabelled = getNativeLabels(select).length > 0 || Boolean(select.ariaLabel);
  const { previousElementSibling: previousSibling, nextElementSibling: nextSibling } = select;
  const widget =
    select.parentElement?.closest(WRAPPER_SELECTOR) ??
    (!nextSibling?.matches(TRIGGER_CONTAINER_SELECTOR) && previousSibling?.matches(UNLABELLED_TRIGGER_SELECTOR)
      ? previousSibling
      : nextSibling);
  if (!widget || widget.matches('select,label,input')) return undefined;
  const isLibraryWidget =
    widget.matches(LIBRARY_REPLACEMENT_SELECTOR) && (widget.contains(select) || !widget.querySelector('select'));
  if (!(isLabelled || isLibraryWidget) || isVisible(select) || !isVisible(widget)) return undefined;
  if (isLibraryWidget) return widget;
  const isShowingSelectedOption = isSameName(getVisibleText(widget), select.selectedOptions[0]?.label ?? '');
  const isUnannotatedWidget =
    widget.matches('div,span') && (isShowingSelectedOption || getComputedStyle(widget).cursor === 'pointer');
  return widget.matches(CUSTOM_SELECT_SELECTOR) || widget.querySelector(POPUP_TRIGGER_SELECTOR) || isUnannotatedWidget
    ? widget
    : undefined;
}

/** Returns true if `element` is part of a custom select, and therefore not a separate field. */
export function isInCustomSelect(element: Element): boolean {
  for (
    let ancestor: Element | null = element, depth = 0;
    ancestor && depth < 6;
    ancestor = ancestor.parentElement, depth++
  ) {
    const innerSelect = ancestor.matches(WRAPPER_SELECTOR) ? ancestor.querySelector('select') : null;
    const selects = [innerSelect, ancestor.previousElementSibling, ancestor.nextElementSibling];
    if (selects.some((select) => select && select !== element && findCustomSelect(select) === ancestor)) return true;
  }
  return false;
}
