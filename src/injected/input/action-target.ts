import { listNodeNames } from '../../model/page-contract.ts';
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { getVisibleText } from '../dom/text.ts';
import { findClosest, getAncestors, queryAll } from '../dom/tree.ts';
import type { ActionTarget } from '../protocol.ts';
import {
  ACTION_SELECTOR,
  getActionNames,
  getLinkHref,
  isConfirmationRequired,
  SUBMIT_BUTTON_SELECTOR,
} from '../read/actions.ts';
import { findForm, listContainerNames } from '../read/containers.ts';
import { getFieldNames, isField } from '../read/fields.ts';
import { readScreen } from '../read/screen.ts';

/** Returns the action that a click on `element` triggers. */
export function getActionTarget(element: Element): ActionTarget {
  const labelledControl = (findClosest(element, 'label') as HTMLLabelElement | undefined)?.control;
  const clickedElement = labelledControl?.matches(ACTION_SELECTOR) ? labelledControl : element;
  const ancestorActions = getAncestors(clickedElement).filter((candidate) => candidate.matches(ACTION_SELECTOR));
  const descendantActions = ancestorActions.length === 0 ? queryAll(ACTION_SELECTOR, clickedElement) : [];
  const actions = descendantActions.length === 1 ? descendantActions : ancestorActions;
  const fallbackAction = isField(clickedElement)
    ? getFieldNames(clickedElement)
    : { ...getActionNames(clickedElement), name: deferTruncation(getVisibleText(clickedElement)) };
  const [action = fallbackAction, ...outerActions] = actions.map(getActionNames);
  const form = findForm(actions[0] ?? clickedElement);
  return {
    action,
    names: [action, ...outerActions].flatMap(listNodeNames),
    formNames: form ? listContainerNames(form) : [],
    confirm: [clickedElement, ...actions].some(isConfirmationRequired),
    screen: readScreen(),
    href: getLinkHref(clickedElement),
  };
}

/** Returns the button that Enter activates in `form`. */
export function findDefaultButton(form: Element): Element | undefined {
  if (form instanceof HTMLFormElement)
    return (
      [...form.elements].find((candidate) => candidate.matches(SUBMIT_BUTTON_SELECTOR)) ??
      queryAll('[type=submit]', form)[0]
    );
  const actions = queryAll(ACTION_SELECTOR, form);
  return (
    actions.find((candidate) => candidate.matches('[type=submit]')) ?? (actions.length === 1 ? actions[0] : undefined)
  );
}

/** Returns the action that `key` triggers: Enter or Space on a control, Enter in a form, or an access key. */
export function getKeyActionTarget(key: string, focusedElement: Element): ActionTarget | undefined {
  const accessKey = /Alt\+(?:.*\+)?(?:Key|Digit)?(.)$/.exec(key)?.[1]?.toLowerCase();
  const accessKeyElement =
    accessKey &&
    queryAll('[accesskey]').find((candidate) => candidate.getAttribute('accesskey')?.toLowerCase() === accessKey);
  if (accessKeyElement) return getActionTarget(accessKeyElement);
  const isEnter = /(^|\+)(Enter|NumpadEnter|\n|\r)$/.test(key);
  if (!isEnter && !/(^|\+)(Space| )$/.test(key)) return undefined;
  const canSubmit = isEnter && (focusedElement.matches('input,select') || key.includes('+'));
  const form = canSubmit && !focusedElement.matches(ACTION_SELECTOR) ? findForm(focusedElement) : undefined;
  if (form) return getActionTarget(findDefaultButton(form) ?? focusedElement);
  if (findClosest(focusedElement, ACTION_SELECTOR)) return getActionTarget(focusedElement);
  const isTyping = focusedElement.matches(':read-write') && !(isEnter && isConfirmationRequired(focusedElement));
  return isTyping || focusedElement.matches('html,body') ? undefined : getActionTarget(focusedElement);
}
