import { ACTION_STATES, type ActionState } from '../../model/page-contract.ts';
import { findClosest } from '../dom/tree.ts';
import { getDeclaredStates } from './annotations.ts';

const DISABLED_SELECTOR =
  'button:disabled,input:disabled,select:disabled,textarea:disabled,[aria-disabled=true],[data-ai-state*=disabled]';
const DISABLED_CLASS_SELECTOR = ':is(.disabled,.is-disabled,.ui-state-disabled)';
const DISABLED_BY_CLASS_SELECTOR = `:is(a,button,[role=button],.dropdown)${DISABLED_CLASS_SELECTOR},li${DISABLED_CLASS_SELECTOR} > a`;
const SELECTED_CLASS_SELECTOR = ':is(.active,.selected,.is-active,.is-selected)';
const SELECTED_BY_CLASS_SELECTOR = `:is(${SELECTED_CLASS_SELECTOR},li${SELECTED_CLASS_SELECTOR} > a):not([aria-selected],[aria-pressed],[aria-checked],[aria-current],input)`;

const STATE_PREDICATES: Partial<Record<ActionState, (element: Element) => boolean>> = {
  disabled: isDisabled,
  loading: (element) => element.matches('[aria-busy=true],[data-loading]:not([data-loading=false])'),
  selected: (element) =>
    element.matches(
      '[aria-selected=true],[aria-pressed=true],[aria-checked=true],[aria-current]:not([aria-current=false]),:checked',
    ) || element.matches(SELECTED_BY_CLASS_SELECTOR),
  expanded: (element) => element.matches('[aria-expanded=true],details[open] > summary'),
};

export function isDisabled(element: Element): boolean {
  // `:disabled` does not match a custom element that has the `disabled` attribute.
  return (
    findClosest(element, DISABLED_SELECTOR) !== undefined ||
    (element.localName.includes('-') && element.hasAttribute('disabled')) ||
    isDisabledByClass(element)
  );
}

/**
 * Links have no `disabled` attribute, so apps use a class. On a control that still appears clickable, the class only
 * denotes an inactive toggle.
 */
function isDisabledByClass(element: Element): boolean {
  const control = element.closest(DISABLED_BY_CLASS_SELECTOR);
  if (!control) return false;
  const { cursor, pointerEvents } = getComputedStyle(control);
  return pointerEvents === 'none' || cursor === 'not-allowed' || (cursor !== 'pointer' && control.matches('a[href]'));
}

export function getStates(element: Element): ActionState[] {
  const declaredStates = getDeclaredStates(element);
  return ACTION_STATES.filter((state) => declaredStates.includes(state) || STATE_PREDICATES[state]?.(element));
}
