import type { ActionNode, NodeIdentifiers } from '../../model/page-contract.ts';
import { getVisibleText } from '../dom/text.ts';
import { findClosest, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { getIdentifiers } from './annotations.ts';
import { getAccessibleName, getFallbackNames } from './names.ts';
import { getStates } from './states.ts';

const ACTION_ROLES = ['button', 'link', 'tab', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'option', 'treeitem'];

/** A focusable element that expands or opens a popup, whatever its role. Fields and rows keep their own kind. */
const TRIGGER_SELECTOR =
  '[tabindex]:is([aria-expanded],[aria-haspopup]:not([aria-haspopup=false])):not(input,select,textarea,[contenteditable],[role=combobox],[role=textbox],[role=searchbox],[role=listbox],[role=dialog],tr,[role=row])';
/** The items that a trigger, a tree item or a menu item contains while it is expanded. */
const NESTED_ITEMS_SELECTOR =
  '[role=group],[role=menu],[role=listbox],[role=region],[role=treeitem],[role^=menuitem],[role=option],ul,ol';

export const DECLARED_ACTION_SELECTOR = '[data-ai-action],[data-ai-role=action],[data-ai-role=nav-item]';
export const SUBMIT_BUTTON_SELECTOR = 'button:not([type=button],[type=reset]),input[type=submit],input[type=image]';
const STANDARD_ACTION_SELECTOR = [
  DECLARED_ACTION_SELECTOR,
  'button:not([role=combobox],[role=checkbox],[role=switch],[role=radio]),a[href],area[href],summary',
  'input:is([type=submit],[type=button],[type=reset],[type=image])',
  ...ACTION_ROLES.map((role) => `[role=${role}]`),
].join();
export const ACTION_SELECTOR = `${STANDARD_ACTION_SELECTOR},${TRIGGER_SELECTOR}`;

/** Returns the accessible name of `action`, or its caption if that name would be empty or include nested items. */
export function getActionName(action: Element): string {
  const isNamedByCaption =
    !action.matches('[aria-label],[aria-labelledby]') &&
    (!action.matches(STANDARD_ACTION_SELECTOR) ||
      (action.matches('[role=treeitem],[role=menuitem]') && queryAll(NESTED_ITEMS_SELECTOR, action).some(isVisible)));
  return (isNamedByCaption && getVisibleText(action, NESTED_ITEMS_SELECTOR)) || getAccessibleName(action);
}

export function getActionNames(element: Element): NodeIdentifiers {
  const name = element.matches(ACTION_SELECTOR) ? getActionName(element) : getAccessibleName(element);
  return { ...getIdentifiers(element), name, fallbacks: getFallbackNames(element) };
}

export function getActionRole(element: Element): string {
  return element.role ?? (element.matches('a,area') ? 'link' : 'button');
}

export function isConfirmationRequired(element: Element): boolean {
  return findClosest(element, '[data-ai-confirm]') !== undefined;
}

export function getLinkHref(element: Element): string | undefined {
  const link = findClosest(element, 'a[href]');
  return link instanceof HTMLAnchorElement ? link.href : undefined;
}

export function readAction(element: Element): ActionNode {
  return {
    kind: 'action',
    ...getActionNames(element),
    role: getActionRole(element),
    states: getStates(element),
    confirm: isConfirmationRequired(element) || undefined,
    submits: (element.matches(SUBMIT_BUTTON_SELECTOR) && (element as HTMLButtonElement).form !== null) || undefined,
    opens:
      element.matches('summary,[aria-expanded],[aria-haspopup]:not([aria-haspopup=false]),[popovertarget]') ||
      undefined,
    href: getLinkHref(element),
  };
}

export function hasClickAffordance(element: Element): boolean {
  return (
    findClosest(element, `${ACTION_SELECTOR},label,[onclick]`) !== undefined ||
    getComputedStyle(element).cursor === 'pointer'
  );
}
