// Functions shared by checkboxes, switches and radio buttons.
import { getVisibility, isVisible } from '../dom/visibility.ts';
import { findToggleLabel } from '../read/adjacent-labels.ts';
import { getFieldLabels } from '../read/field-labels.ts';
import { getNativeLabels } from '../read/labels.ts';
import type { Choice } from './values.ts';

export type Toggle = Choice & { element: Element };

export function isChecked(element: Element): boolean {
  return element instanceof HTMLInputElement ? element.checked : element.ariaChecked === 'true';
}

/** A styled toggle hides its input, so its label is clicked instead. */
export function getToggleHitTarget(element: Element): Element {
  if (isVisible(element)) return element;
  const graphic = findToggleGraphic(element);
  if (graphic) return graphic;
  const isUnderPointer = getVisibility(element) === 'transparent' && getComputedStyle(element).pointerEvents !== 'none';
  return isUnderPointer && getNativeLabels(element).length === 0
    ? element
    : (getNativeLabels(element).find(isVisible) ?? element);
}

/** Returns the sibling that draws a hidden input and handles its clicks by script: an unassociated label, or a track. */
function findToggleGraphic(input: Element): Element | undefined {
  const sibling = input.nextElementSibling;
  if (!sibling || !input.checkVisibility() || !isVisible(sibling)) return undefined;
  const isGraphic = sibling.matches('label')
    ? Number(getComputedStyle(input).zIndex) < 0 && getNativeLabels(input).length === 0
    : input.role === 'switch' && getVisibility(input) === 'hidden' && getComputedStyle(sibling).cursor === 'pointer';
  return isGraphic ? sibling : undefined;
}

export function createToggle(element: Element): Toggle {
  const value = element.getAttribute('value') ?? undefined;
  return { element, value, label: getFieldLabels(element)[0] ?? findToggleLabel(element) ?? value ?? '' };
}
