import type { FieldNode, NodeIdentifiers } from '../../model/page-contract.ts';
import { containsElement, findClosest, getParent, queryAll } from '../dom/tree.ts';
import { getVisibility, isVisible, type Visibility } from '../dom/visibility.ts';
import { getOptionElements } from '../widgets/dropdown/caption.ts';
import { findDualListsAround, isDualList } from '../widgets/dual-list.ts';
import { FIELD_SELECTOR, findWidget } from '../widgets/index.ts';
import {
  buildFlagSelector,
  getAnnotation,
  getAnnotationList,
  getDeclaredStates,
  getIdentifiers,
} from './annotations.ts';
import { getFieldError } from './field-errors.ts';
import { getFieldLabels, hasRequiredIndicator } from './field-labels.ts';
import { findInheritedLabel, isHiddenTextInput } from './form-items.ts';
import { getLayoutLabels } from './inferred-labels.ts';
import { getNativeLabels } from './labels.ts';
import { getFallbackNames } from './names.ts';
import { findHiddenNativeInput } from './native-inputs.ts';
import { getStates } from './states.ts';

const DECLARED_FIELD_SELECTOR = '[data-ai-field],[data-ai-role=field]:not(td,th)';

export function isField(element: Element): boolean {
  return (element.matches(FIELD_SELECTOR) && findWidget(element) !== undefined) || isDualList(element);
}

export function findFields(root?: Element): Element[] {
  const fields = queryAll(FIELD_SELECTOR, root).filter(isField);
  const dualLists = findDualListsAround(fields).filter((list) => !root || containsElement(root, list));
  return [...new Set([...fields, ...dualLists])];
}

/** Returns `element` if it is a field, or else its only descendant field. */
export function resolveField(element: Element): Element | undefined {
  if (isField(element)) return element;
  const descendantFields = findFields(element).filter((field) => !findWidget(field)?.isGroupMember?.(field));
  return descendantFields.length === 1 ? descendantFields[0] : undefined;
}

/** Returns the element that has the `data-ai-*` annotations of `field`, which may be a wrapper. */
function getAnnotatedElement(field: Element): Element {
  const wrapper = findClosest(field, DECLARED_FIELD_SELECTOR);
  return wrapper && resolveField(wrapper) === field ? wrapper : field;
}

/** Returns the visible element that receives pointer input for `field`. */
export function getHitTarget(field: Element): Element {
  const hitTarget = findWidget(field)?.getHitTarget?.(field) ?? field;
  // A hidden textarea cannot be operated through its label, which belongs to the editor that replaces it.
  if (getVisibility(hitTarget) !== 'hidden' || field.matches('textarea') || hasReplacementField(field))
    return hitTarget;
  return getNativeLabels(field).find(isVisible) ?? hitTarget;
}

/** Returns true if a plugin has hidden `field` and inserted a replacement that takes over its label. */
function hasReplacementField(field: Element): boolean {
  const nextSibling = field.nextElementSibling;
  const replacementField = nextSibling && isHiddenTextInput(field) ? resolveField(nextSibling) : undefined;
  return (
    replacementField !== undefined &&
    findInheritedLabel(replacementField) !== undefined &&
    getFieldLabels(replacementField)[0] === getFieldLabels(field)[0]
  );
}

/** Returns the element that receives keyboard input for `field`. */
export function getFocusTarget(field: Element): HTMLElement {
  return (isField(field) && findWidget(field)?.getFocusTarget?.(field)) || (field as HTMLElement);
}

export function getFieldVisibility(field: Element): Visibility {
  const hitTarget = getHitTarget(field);
  const visibility = getVisibility(hitTarget);
  if (visibility !== 'transparent') return visibility;
  // A custom-styled control is a transparent native input on top of its visual representation.
  const isCustomStyledControl = hitTarget.matches(
    'select,input:is([type=checkbox],[type=radio],[type=range],[type=file])',
  );
  const parent = getParent(hitTarget);
  return (isCustomStyledControl && parent && isVisible(parent)) || getNativeLabels(field).some(isVisible)
    ? 'visible'
    : visibility;
}

/** Returns the names that a user infers for `field` from its position and its content, in priority order. */
export function getInferredLabels(field: Element): string[] {
  const widget = findWidget(field);
  // A group has a legend of its own, and the other buttons of a radio group are named through the first one.
  if (widget?.isGroupMember?.(field)) return [];
  const isPositionedToggle = field.matches('[type=checkbox],[type=radio]') && getVisibility(field) !== 'hidden';
  const hitTarget = field.matches('select,input') && !isPositionedToggle ? getHitTarget(field) : field;
  return [...getLayoutLabels(field, hitTarget), widget?.getCaption?.(field) ?? []].flat();
}

/** Returns the inferred label for the contract, which must not contain data. */
function getInferredLabel(field: Element): string | undefined {
  const [label] = getInferredLabels(field);
  // The text after the checkbox of a row is the record's data.
  const isRowText =
    label && field.matches('[type=checkbox]') && findClosest(field, 'li,tr')?.textContent.includes(label);
  // Without options to compare it with, a caption may be the current value.
  const mayBeValue = label === findWidget(field)?.getCaption?.(field) && getOptionElements(field).length === 0;
  return isRowText || mayBeValue ? undefined : label;
}

export function getFieldName(field: Element): string {
  return getFieldLabels(field)[0] ?? getAnnotation(getAnnotatedElement(field), 'label') ?? '';
}

export function getFieldNames(field: Element): NodeIdentifiers {
  const annotatedElement = getAnnotatedElement(field);
  const name = getFieldName(field);
  const widget = findWidget(field);
  const widgetFallbackNames = name
    ? (widget?.getAliases?.(field) ?? []).filter((alias) => alias !== name)
    : (widget?.getFallbackNames?.(field) ?? []);
  return {
    ...getIdentifiers(annotatedElement),
    name,
    inferredLabel: name ? undefined : getInferredLabel(field),
    fallbacks: [...getFallbackNames(field), ...widgetFallbackNames],
  };
}

export function hasSensitiveValue(field: Element): boolean {
  return (
    field.matches('[type=password],[data-ai-field-type=password]') ||
    findClosest(field, buildFlagSelector('sensitive')) !== undefined
  );
}

export function isRequiredField(field: Element): boolean {
  const requiredAnnotation = getAnnotation(getAnnotatedElement(field), 'required');
  if (requiredAnnotation) return requiredAnnotation === 'true';
  if (field.ariaRequired === 'false' && !field.matches('[required]')) return false;
  return (
    field.matches('[required],[aria-required=true],[role=combobox][aria-required=true] *') ||
    Boolean(findHiddenNativeInput(field)?.required || findWidget(field)?.isRequired?.(field)) ||
    hasRequiredIndicator(field)
  );
}

export function readField(field: Element): FieldNode {
  const widget = findWidget(field);
  const annotatedElement = getAnnotatedElement(field);
  const isSensitiveField = hasSensitiveValue(field);
  const declaredOptions = getAnnotationList(annotatedElement, 'options');
  return {
    kind: 'field',
    ...getFieldNames(field),
    type:
      getAnnotation(annotatedElement, 'field-type') ??
      getAnnotation(annotatedElement, 'type') ??
      widget?.getType(field) ??
      'text',
    required: isRequiredField(field),
    states: [...new Set([...getStates(field), ...getDeclaredStates(annotatedElement)])],
    value: isSensitiveField ? undefined : (widget?.readValuePassively ?? widget?.readValue)?.(field),
    options: widget?.getOptionLabels?.(field) ?? (declaredOptions.length > 0 ? declaredOptions : undefined),
    error: getFieldError(field),
    sensitive: isSensitiveField || undefined,
  };
}
