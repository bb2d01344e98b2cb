import type { FieldValue } from '../../../model/target-query.ts';
import { getVisibleText } from '../../dom/text.ts';
import { queryAll } from '../../dom/tree.ts';
import { OPTION_SELECTOR } from '../../widgets/dropdown/options.ts';
import { splitAtCommas } from '../../widgets/dropdown/selection-state.ts';
import { findWidget } from '../../widgets/index.ts';

/** The option labels that were rendered while each field was being edited. */
const optionLabelsByField = new WeakMap<Element, Set<string>>();

/** Splits a comma-separated `displayedValue` if every part is a known option label. */
function splitJoinedChoices(field: Element, displayedValue: FieldValue): FieldValue {
  const labels = optionLabelsByField.get(field) ?? new Set();
  optionLabelsByField.set(field, labels);
  for (const option of queryAll(OPTION_SELECTOR)) labels.add(getVisibleText(option));
  const texts = [displayedValue].flat();
  const parts = splitAtCommas(texts);
  const isJoined = !texts.some((text) => labels.has(text)) && parts.every((part) => labels.has(part));
  return parts.length > 1 && isJoined ? parts : displayedValue;
}

/** Returns the `fillForm` value that reproduces the current value of `field`. */
export function getFillValue(field: Element): FieldValue {
  // A radio button without a group is recorded as true or false.
  if (field.matches(':is(input[type=radio],[role=radio]):not([name])'))
    return String(field.matches(':checked,[aria-checked=true]'));
  const widget = findWidget(field);
  const displayedValue = (widget?.readValuePassively ?? widget?.readValue)?.(field) ?? '';
  return widget?.getType(field).endsWith('select') ? splitJoinedChoices(field, displayedValue) : displayedValue;
}
