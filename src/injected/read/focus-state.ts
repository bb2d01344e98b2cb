import type { TargetQuery } from '../../model/target-query.ts';
import { quoteText } from '../../shared/text.ts';
import { describeElement } from '../dom/describe.ts';
import { containsElement, findClosest, getFocusedElement, getReferencedElements } from '../dom/tree.ts';
import { findWidgetForQuery } from '../widgets/index.ts';
import { splitCodeWidget } from '../widgets/split-code.ts';
import { ACTION_SELECTOR } from './actions.ts';
import { getFieldName, getFocusTarget, getHitTarget, isField } from './fields.ts';
import { findCodeBoxes } from './split-codes.ts';

/** Returns undefined if `target` has the keyboard focus, or else a predicate that names the element that has it. */
export function describeFocusMismatch(target: Element, query: TargetQuery): string | undefined {
  // A frame keeps its active element while another document has the focus.
  if (window !== top && !document.hasFocus()) return 'is not focused: the focus is outside its frame';
  const focusedElement = getFocusedElement();
  if (!focusedElement || (focusedElement === document.body && !document.body.isContentEditable))
    return 'is not focused: no element has the focus';
  // A composite widget keeps the DOM focus, and names its focused item.
  const focusedElements = [focusedElement, ...getReferencedElements(focusedElement, 'aria-activedescendant')];
  if (focusedElements.some((element) => isPartOfTarget(element, target, query))) return undefined;
  const fieldName = isField(focusedElement) && getFieldName(focusedElement);
  return `is not focused: the focus is on ${fieldName ? `the field ${quoteText(fieldName)}` : describeElement(focusedElement)}`;
}

function isPartOfTarget(element: Element, target: Element, query: TargetQuery): boolean {
  if (isField(target)) {
    const codeBoxes = findWidgetForQuery(target, query) === splitCodeWidget ? findCodeBoxes(target) : undefined;
    const parts = [target, getFocusTarget(target), getHitTarget(target), ...(codeBoxes ?? [])];
    return parts.some((part) => containsElement(part, element));
  }
  const action = findClosest(target, ACTION_SELECTOR) ?? target;
  // A custom element delegates its focus to a control in its shadow root.
  return element === target || element === action || action.shadowRoot?.contains(element) === true;
}
