import { normalizeWhitespace } from '../../shared/text.ts';
import { memoizeQuery } from '../dom/query-cache.ts';
import { getMarkupText, getVisibleText } from '../dom/text.ts';
import { getReferencedElements } from '../dom/tree.ts';
import { getAnnotation } from './annotations.ts';
import { getEditorLabels, isGenericEditorName } from './editor-labels.ts';
import { findFormItemLabel, findInheritedLabel } from './form-items.ts';
import { findExplicitLabel, getNativeLabels } from './labels.ts';
import { getAriaName, getLabelText } from './names.ts';
import { findNameBeforeValue } from './select-triggers.ts';
import { getCodeGroupLabel } from './split-codes.ts';

const countNativeControls = memoizeQuery((tree: ShadowRoot) => tree.querySelectorAll('input,select,textarea').length);

/** Returns the labels of `field` in priority order. Adjacent text that is not associated with it is excluded. */
export function getFieldLabels(field: Element): string[] {
  const legend = field.querySelector(':scope > legend');
  const isNamedByContent = field.matches('[role=checkbox],[role=switch],[role=radio]');
  const host = (field.getRootNode() as ShadowRoot).host;
  const associatedLabels = getAssociatedLabels(field);
  // In ARIA 1.1 the name of a combobox may be on the wrapper around its input.
  const wrapper = field.matches('input') ? field.parentElement?.closest('[role=combobox]') : undefined;
  const isNamedByOption = getReferencedElements(field, 'aria-labelledby').some((element) => element.role === 'option');
  const labels = [
    findNameBeforeValue(field),
    !isNamedByOption && getAriaName(field),
    ...associatedLabels.map(getLabelText),
    wrapper && getFieldLabels(wrapper)[0],
    legend && getLabelText(legend),
    isNamedByContent && getVisibleText(field),
    getAnnotation(field, 'label'),
    normalizeWhitespace(field.getAttribute('title') ?? ''),
    // A web component that wraps a single input is labelled on its shadow host.
    host?.shadowRoot && countNativeControls(host.shadowRoot) === 1 && getFieldLabels(host)[0],
    ...getEditorLabels(field),
    getCodeGroupLabel(field),
  ];
  const directLabels = labels.filter((label): label is string => !!label && !isGenericEditorName(field, label));
  const formItemLabel =
    directLabels.length === 0 || field.role === 'radiogroup'
      ? (findInheritedLabel(field) ?? findFormItemLabel(field))
      : undefined;
  return formItemLabel ? [getLabelText(formItemLabel), ...directLabels].filter(Boolean) : directLabels;
}

/** False if `field` has no label, or one that only assistive technology presents. */
export function hasVisibleLabel(field: Element): boolean {
  const labels = [
    ...getAssociatedLabels(field),
    ...getReferencedElements(field, 'aria-labelledby').filter((label) => !field.contains(label)),
    findInheritedLabel(field) ?? findFormItemLabel(field),
  ];
  return labels.some((label) => label && getVisibleText(label, 'select') !== '');
}

/** Returns true if a label of `field` has an asterisk, "(required)" or a `required` class name. */
export function hasRequiredIndicator(field: Element): boolean {
  const associatedLabels = [
    ...getAssociatedLabels(field),
    ...getReferencedElements(field, 'aria-labelledby'),
    ...field.querySelectorAll(':scope > legend'),
  ];
  const hasIndicator = (label: Element): boolean =>
    /^[*＊]|([*＊]|\(required\))\s*:?$/i.test(
      normalizeWhitespace(getMarkupText(label, 'select,textarea,[role=combobox]')),
    ) || [...label.classList].some((className) => /(^|[-_])(?<!not-)required$/.test(className));
  return (associatedLabels.length > 0 ? associatedLabels : [findFormItemLabel(field) ?? []].flat()).some(
    (label) => label !== field && hasIndicator(label),
  );
}

function getAssociatedLabels(field: Element): Element[] {
  return [...getNativeLabels(field), ...findCustomWidgetLabels(field)];
}

/** Browsers associate labels only with native controls, but apps also use `label` with custom widgets. */
function findCustomWidgetLabels(field: Element): Element[] {
  if ('labels' in field) return [];
  const label = findExplicitLabel(field) ?? field.closest('label');
  return label ? [label] : [];
}
