// Finds and classifies the field that a click or key press belongs to.
import { containsElement, findClosest, getAncestors, queryAll } from '../../dom/tree.ts';
import { ACTION_SELECTOR } from '../../read/actions.ts';
import { findFields, getHitTarget, hasSensitiveValue, isField, resolveField } from '../../read/fields.ts';
import { findWidget } from '../../widgets/index.ts';

export const SECRET_NAME_PATTERN =
  /pass(word|code|phrase|wd)|\bpin\b|secret|token|api.?key|one-time-code|\botp\b|cc-(number|csc)|\bcv[cv]\b/i;
const POPUP_FIELD_TYPES = ['select', 'multiselect', 'date', 'datetime', 'time'];

const knownPasswordInputs = new WeakSet<Element>();

export function getFieldType(field: Element): string {
  return findWidget(field)?.getType(field) ?? 'text';
}

/** Returns true if `field` is filled from a list or a calendar that the page renders. */
export function hasPopup(field: Element): boolean {
  return POPUP_FIELD_TYPES.includes(getFieldType(field)) && !field.matches('fieldset,[role=listbox]');
}

/**
 * A "show password" button changes the input's type to text, so password fields are registered before each user input.
 */
export function trackPasswordInputs(): void {
  for (const input of queryAll('input[type=password]')) knownPasswordInputs.add(input);
}

export function isSecretField(field: Element, name: string): boolean {
  const hints = [name, field.getAttribute('name'), field.getAttribute('autocomplete')].join(' ');
  const isText = field.matches('input,textarea') && ['text', 'number', 'tel', 'textarea'].includes(getFieldType(field));
  return hasSensitiveValue(field) || knownPasswordInputs.has(field) || (isText && SECRET_NAME_PATTERN.test(hints));
}

const isGroupMember = (field: Element): boolean => findWidget(field)?.isGroupMember?.(field) ?? false;

/** Returns the group of a radio button that has one, and undefined for other group members. */
function getFillableField(field: Element): Element | undefined {
  if (!isGroupMember(field)) return field;
  if (getFieldType(field) !== 'radio') return undefined;
  return (
    getAncestors(field).find(
      (candidate) => isField(candidate) && !isGroupMember(candidate) && getFieldType(candidate) === 'radio',
    ) ?? field
  );
}

export function findEnclosingField(element: Element): Element | undefined {
  const label = findClosest(element, 'label') as HTMLLabelElement | undefined;
  const ancestorField = getAncestors(element).find((candidate) => isField(candidate) && getFillableField(candidate));
  const labelledField = label && (label.control && isField(label.control) ? label.control : resolveField(label));
  const field =
    (labelledField && (!ancestorField || containsElement(ancestorField, label)) ? labelledField : ancestorField) ??
    findFields().find((candidate) => !isGroupMember(candidate) && containsElement(getHitTarget(candidate), element));
  if (!field) return undefined;
  // A button in a label or beside the input is an action, unless it opens or clears the field's list.
  const action = findClosest(element, ACTION_SELECTOR);
  const isSeparateAction = action && action !== field && !containsElement(action, field) && !isField(action);
  return isSeparateAction && !hasPopup(field) && !field.matches('[role=listbox]') ? undefined : getFillableField(field);
}
