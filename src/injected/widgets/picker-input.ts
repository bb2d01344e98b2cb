import { getParent } from '../dom/tree.ts';
import { getVisibility } from '../dom/visibility.ts';
import { dispatchChangeEvents } from './text-editing.ts';
import { convertToLocalDateTime, requireSingleValue } from './values.ts';
import type { Widget } from './widget.ts';

const EXAMPLE_VALUES: Record<string, string> = {
  date: '2027-01-31',
  'datetime-local': '2027-01-31T14:30',
  time: '14:30',
  month: '2027-01',
  week: '2027-W05',
  color: '#336699',
  range: '7',
};

const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set;

/** Returns `value` as the browser serializes it, or '' if it is invalid for `field`. */
function normalizeInputValue(field: Element, value: string): string {
  const { type, step } = field as HTMLInputElement;
  if (type === 'range') return value.trim() && Number.isFinite(Number(value)) ? String(Number(value)) : '';
  if (type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '';
  const localValue = convertToLocalDateTime(value, step === 'any' || Number(step) % 60 !== 0);
  return Object.assign(document.createElement('input'), { type, value: localValue }).value;
}

/** Native inputs whose value is set by the browser's picker: dates, times, colors and ranges. */
export const pickerInputWidget: Widget = {
  selector: Object.keys(EXAMPLE_VALUES)
    .map((type) => `input[type=${type}]`)
    .join(),
  getType: (field) => (field as HTMLInputElement).type.replace('-local', ''),
  readValue: (field) => (field as HTMLInputElement).value,
  // A custom slider keeps its input inside its thumb, clipped to zero size.
  getHitTarget: (field) =>
    field.matches('[type=range]') && field.checkVisibility() && getVisibility(field) === 'hidden'
      ? (getParent(field) ?? field)
      : field,
  async fillValue(field, value, input) {
    const { type } = field as HTMLInputElement;
    const expectedValue = requireSingleValue(value, input);
    if (expectedValue !== '' && normalizeInputValue(field, expectedValue) === '')
      input.failStep(`requires a value such as ${EXAMPLE_VALUES[type]}`);
    // React overrides the instance's `value` setter, and fires no change handler for a value set through it.
    setValue?.call(field, normalizeInputValue(field, expectedValue));
    dispatchChangeEvents(field);
  },
  equalsValue: (field, value) =>
    (field as HTMLInputElement).value === (normalizeInputValue(field, String(value)) || String(value)),
  hasValue: (field, value) => (field as HTMLInputElement).value === normalizeInputValue(field, String(value)),
};
