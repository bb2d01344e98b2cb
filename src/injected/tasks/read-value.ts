import type { FieldValue, Target, TargetQuery } from '../../model/target-query.ts';
import { getReportBox } from '../dom/describe.ts';
import { getVisibleText } from '../dom/text.ts';
import { findClosest } from '../dom/tree.ts';
import { recordEvent } from '../event-buffer.ts';
import { describeQuery } from '../locate/diagnostics.ts';
import { hasLabelText } from '../locate/value-strategies.ts';
import { hasSensitiveValue, isField, resolveField } from '../read/fields.ts';
import { findValueNodes, getValueText, LABEL_SELECTOR } from '../read/labelled-values.ts';
import { RetryResult } from '../retry.ts';
import { findWidgetForQuery } from '../widgets/index.ts';

/** Returns the label at `element` whose text is `target`, if `element` is not a field. */
export function findNamedLabel(element: Element, target: Target): Element | undefined {
  const label = findClosest(element, LABEL_SELECTOR) ?? element;
  return !isField(element) && typeof target === 'string' && hasLabelText(label, target) ? label : undefined;
}

/** Returns the value or text of `element`. If `query` names it as a label, returns the value that it labels. */
export function readElementValue(element: Element, query: TargetQuery): FieldValue | RetryResult {
  const label = findNamedLabel(element, query.target);
  const valueNodes = label ? findValueNodes(label) : [];
  if (valueNodes.length === 0 && label?.matches(LABEL_SELECTOR)) {
    return new RetryResult(() => ({
      kind: 'locate-failed',
      message: `The ${describeQuery(query)} is a label that has no value`,
      hint: "To read the label's own text, select it with { css: … }.",
      box: getReportBox(label),
    }));
  }
  const sourceElements = valueNodes.length > 0 ? valueNodes.filter((node) => node instanceof Element) : [element];
  const text = valueNodes.length > 0 ? getValueText(valueNodes) : getVisibleText(element);
  const [sourceElement] = sourceElements;
  const field = sourceElement && (text === '' || isField(sourceElement)) ? resolveField(sourceElement) : undefined;
  const value = (field && findWidgetForQuery(field, query)?.readValue(field)) ?? text;
  if ([field ?? element, ...sourceElements].some(hasSensitiveValue))
    recordEvent({ type: 'secret', value: String(value) });
  return value;
}
