import { computeAccessibleName } from 'dom-accessibility-api';
import { normalizeWhitespace } from '../../shared/text.ts';
import { getMarkupText } from '../dom/text.ts';
import { getReferencedElements } from '../dom/tree.ts';
import { getAnnotation } from './annotations.ts';
import { runWithIndexedLabels } from './labels.ts';

const LABEL_EXCLUDE_SELECTOR =
  'input,select,textarea,button,[role=combobox],[role=listbox],[role=alert],[role=tooltip],[aria-hidden=true],[hidden]';

export function getAccessibleName(element: Element): string {
  const name = runWithIndexedLabels(element, () =>
    computeAccessibleName(element, {
      getComputedStyle,
      computedStyleSupportsPseudoElements: true,
      hidden: !element.checkVisibility(),
    }),
  );
  // Icon fonts use Unicode private-use characters, which are not part of the name.
  return normalizeWhitespace(name.replace(/\p{Co}/gu, '')) || (getAnnotation(element, 'label') ?? getTooltip(element));
}

function getTooltip(element: Element): string {
  return normalizeWhitespace(
    element.getAttribute('title') ?? element.querySelector('[title]')?.getAttribute('title') ?? '',
  );
}

export function getLabelText(label: Element): string {
  return stripRequiredIndicator(normalizeWhitespace(getMarkupText(label, LABEL_EXCLUDE_SELECTOR)));
}

/** Returns the name from `aria-labelledby` or `aria-label`, excluding the content of `element`, which is its value. */
export function getAriaName(element: Element): string {
  const labels = getReferencedElements(element, 'aria-labelledby').filter(
    (label) => !element.contains(label) || (label !== element && label.matches('label,legend')),
  );
  return (
    labels.map(getLabelText).join(' ').trim() ||
    stripRequiredIndicator(normalizeWhitespace(element.getAttribute('aria-label') ?? ''))
  );
}

export function getFallbackNames(element: Element): string[] {
  const attributes = ['placeholder', 'aria-placeholder', 'data-placeholder', 'name', 'id'];
  return attributes.flatMap((attribute) => element.getAttribute(attribute) || []);
}

export function stripRequiredIndicator(name: string): string {
  return name.replace(/^[*＊]\s*|(\s*([*＊:：]|\((required|optional)\)))+$/gi, '');
}
