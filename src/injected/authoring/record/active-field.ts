// Tracks the field that the user is editing, and records its value on each change.
import { containsElement, findClosest, getAncestors, queryAll } from '../../dom/tree.ts';
import { invalidateLayoutCache, isVisible } from '../../dom/visibility.ts';
import { ACTION_SELECTOR } from '../../read/actions.ts';
import { isField } from '../../read/fields.ts';
import { findFloatingLayer } from '../click-target.ts';
import { getElementNames } from '../generate-query.ts';
import type { RecordedFill } from '../protocol.ts';
import { getFillValue } from './field-value.ts';
import { getFieldType, hasPopup, isSecretField } from './target-field.ts';
import { createRecordedTarget, recordUserInput } from './user-input.ts';

const CHOICE_SELECTOR =
  '[role=option],[role=listbox],[role=grid],[role=treeitem],[class*=option i],[class*=picker i],[class*=calendar i]';

interface FieldEditState {
  field: Element;
  metadata: Omit<RecordedFill, 'value' | 'previousValueJson' | 'isSearchText'>;
  /** The last recorded value, as JSON. */
  recordedValueJson: string;
  searchText?: string;
  /** The elements visible when the edit started, used to detect the field's popup. */
  initiallyVisibleElements: WeakSet<Element>;
  /** True if text was typed and no option has been selected since. */
  isTyping: boolean;
}

let editState: FieldEditState | undefined;

export function getActiveField(): Element | undefined {
  return editState?.field;
}

export function isTypingInField(): boolean {
  return editState?.isTyping ?? false;
}

/** `isUnchanged` is false if the value has already changed when the edit is first detected. */
export function startFieldEdit(field: Element, isUnchanged = true): void {
  if (editState?.field === field) return;
  stopFieldEdit();
  const { name, declaredId, fallbacks = [] } = getElementNames(field);
  const label = name || (declaredId ?? fallbacks[0] ?? '');
  const metadata = {
    type: 'fill',
    target: createRecordedTarget(field, 'field'),
    fieldType: getFieldType(field),
    name: label,
    isSecret: isSecretField(field, label),
  } as const;
  const recordedValueJson = isUnchanged ? JSON.stringify(getFillValue(field)) : '';
  const initiallyVisibleElements = new WeakSet(
    queryAll('body *').filter((candidate) => candidate.checkVisibility({ visibilityProperty: true })),
  );
  editState = { field, metadata, recordedValueJson, initiallyVisibleElements, isTyping: false };
}

export function stopFieldEdit(): void {
  // A text field's value was recorded after each key, so a later change comes from the page and not the user.
  if (editState && (hasPopup(editState.field) || !editState.field.matches(':read-write'))) recordFieldValue();
  editState = undefined;
}

export function setTypingState(isTypingText: boolean): void {
  if (editState) editState.isTyping = isTypingText;
}

export function recordFieldValue(): void {
  if (!editState) return;
  invalidateLayoutCache();
  const { field, metadata, recordedValueJson: previousValueJson, isTyping: isTypingInField } = editState;
  const isSearchText =
    isTypingInField && /select/.test(metadata.fieldType) && field instanceof HTMLInputElement && field.value !== '';
  // A detached dropdown reads as empty, which is not the selected value.
  if (!field.isConnected && hasPopup(field) && !field.matches('select')) return;
  const value = isSearchText ? field.value : getFillValue(field);
  const searchText = isSearchText ? field.value : undefined;
  if (!isSearchText) editState.recordedValueJson = JSON.stringify(value);
  if (editState.recordedValueJson !== previousValueJson || searchText !== editState.searchText)
    recordUserInput({ ...metadata, isSearchText, value, previousValueJson });
  editState.searchText = searchText;
}

/** Returns true if `element` appeared during the edit, as an option or in a floating layer. */
export function hasAppearedDuringEdit(element: Element): boolean {
  if (!editState || editState.initiallyVisibleElements.has(element)) return false;
  const layer = findFloatingLayer(element);
  return (
    findClosest(element, '[role=option],[role=listbox]') !== undefined ||
    (layer !== undefined && !containsElement(layer, editState.field))
  );
}

/** Returns the active field if its open list or calendar contains `element`. */
export function findPopupOwner(element: Element): Element | undefined {
  if (!editState || !hasPopup(editState.field) || !hasAppearedDuringEdit(element)) return undefined;
  const { field, initiallyVisibleElements } = editState;
  const containsChoices = (candidate: Element): boolean =>
    candidate.matches(CHOICE_SELECTOR) || candidate.querySelector(CHOICE_SELECTOR) !== null;
  return getAncestors(element).some(
    (candidate) => !initiallyVisibleElements.has(candidate) && containsChoices(candidate),
  )
    ? field
    : undefined;
}

export function isPopupOpen(): boolean {
  if (!editState || !hasPopup(editState.field)) return false;
  return (
    editState.field.closest('[aria-expanded=true]') !== null ||
    queryAll(CHOICE_SELECTOR).some((candidate) => isVisible(candidate) && hasAppearedDuringEdit(candidate))
  );
}

/** Returns the field whose popup is opened by the adjacent button `element`, such as a calendar button. */
export function findFieldOpenedByButton(element: Element): Element | undefined {
  const button = element.closest(ACTION_SELECTOR);
  if (!button?.matches('[aria-haspopup],[aria-expanded],[tabindex="-1"],[aria-label*=date i],[aria-label*=calendar i]'))
    return undefined;
  const fields = queryAll('*', button.parentElement ?? button).filter(isField);
  return fields.length === 1 && button.textContent.trim() === '' ? fields.find(hasPopup) : undefined;
}
