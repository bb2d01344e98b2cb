import { isSameValue } from '../../shared/text.ts';
import { getAncestors, getReferencedElements } from '../dom/tree.ts';
import { getNativeLabels } from '../read/labels.ts';
import { Calendar, getPageLocale } from './dates/calendar.ts';
import {
  createIsoDate,
  findDateFormat,
  formatDate,
  getLocaleDateFormat,
  isIsoDateText,
  parsePossibleDates,
  splitIsoDate,
} from './dates/date-text.ts';
import { textWidget } from './text.ts';
import { replaceText } from './text-editing.ts';
import { requireSingleValue } from './values.ts';
import { pollUntilIdle } from './waiting.ts';
import type { InputActions, Widget } from './widget.ts';

const PICKER_CLASS_PATTERN = /date-?(time)?-?picker|flatpickr|calendar|\bant-picker/i;
/** Matches a `pattern` attribute of three digit groups, such as `\d{2}/\d{2}/\d{4}`. */
const DATE_CONSTRAINT_PATTERN = /^(?=.*\{4\})(\\d\{[\d,]+\}\\?[-./]?){3}$/;

/** The text that each field displayed after a calendar selection. It disambiguates a value such as 03/04/2027. */
const calendarSelections = new WeakMap<Element, { isoDate: string; displayedValue: string }>();

const getInputValue = (field: Element): string => (field as HTMLInputElement).value;

function getDateFormat(field: Element): string | undefined {
  const attributes = ['placeholder', 'data-date-format', 'data-format', 'aria-label', 'title'];
  const hints = [...getReferencedElements(field, 'aria-describedby'), ...getNativeLabels(field)].map(
    (element) => element.textContent,
  );
  return findDateFormat([...attributes.map((name) => field.getAttribute(name)), ...hints].join(' | '));
}

function hasDateConstraint(field: Element): boolean {
  return DATE_CONSTRAINT_PATTERN.test(field.getAttribute('pattern') ?? '');
}

/** Returns the ISO format if the `pattern` of `field` starts with the year, or else the format of the page's locale. */
function getConstraintFormat(field: Element): string {
  return field.getAttribute('pattern')?.startsWith('\\d{4}') ? 'yyyy-mm-dd' : getLocaleDateFormat(getPageLocale());
}

function hasPicker(field: Element): boolean {
  const hasPickerClass = getAncestors(field)
    .slice(0, 3)
    .some(
      (element) =>
        PICKER_CLASS_PATTERN.test(element.getAttribute('class') ?? '') && element.querySelectorAll('input').length < 3,
    );
  const getNameText = (): string =>
    [
      field.ariaLabel,
      field.getAttribute('placeholder'),
      ...getNativeLabels(field).map((element) => element.textContent),
    ].join();
  const hasDatePopup =
    field.matches('[aria-haspopup=dialog],[aria-haspopup=grid]') &&
    (/\b(date|day|birthday)\b/i.test(getNameText()) || hasDateConstraint(field));
  return (
    hasPickerClass ||
    hasDatePopup ||
    Boolean(field.nextElementSibling?.matches('button:is([aria-label*=calendar i],[aria-label*=" date" i])'))
  );
}

function displaysDate(field: Element, isoDate: string): boolean {
  const candidateDates = parsePossibleDates(getInputValue(field), getPageLocale(), getDateFormat(field));
  const selection = calendarSelections.get(field);
  return (
    candidateDates.includes(isoDate) &&
    (candidateDates.length === 1 ||
      (selection?.isoDate === isoDate && selection.displayedValue === getInputValue(field)))
  );
}

async function fillDate(field: Element, isoDate: string, input: InputActions): Promise<void> {
  if (!createIsoDate(...splitIsoDate(isoDate))) input.failStep(`does not accept ${isoDate}: invalid calendar date`);
  const calendar = new Calendar(field, input);
  if (displaysDate(field, isoDate)) return calendar.blurFieldAndClosePopup();
  if (field.matches(':read-write') && (await typeDate(field, isoDate, calendar, input))) return;
  if (!hasPicker(field) || !(await calendar.openPopup())) return;
  await calendar.selectDate(isoDate);
  await calendar.blurFieldAndClosePopup();
  calendarSelections.set(field, { isoDate, displayedValue: getInputValue(field) });
}

/** Resolves to true if the field accepted `isoDate`. */
async function typeDate(field: Element, isoDate: string, calendar: Calendar, input: InputActions): Promise<boolean> {
  const format = getDateFormat(field);
  if (format) await textWidget.fillValue(field, formatDate(isoDate, format, getPageLocale()), input);
  else {
    replaceText(
      field,
      hasDateConstraint(field) ? formatDate(isoDate, getConstraintFormat(field), getPageLocale()) : isoDate,
    );
    await pollUntilIdle(input, () => calendar.findPopup(), 300);
    // Without a known format, only the calendar's selection confirms that the text was parsed correctly.
    if ((await calendar.openPopup()) && !(await pollUntilIdle(input, () => calendar.isDateSelected(isoDate), 100)))
      return false;
    if (calendar.findPopup()) calendarSelections.set(field, { isoDate, displayedValue: getInputValue(field) });
  }
  await calendar.blurFieldAndClosePopup();
  return displaysDate(field, isoDate);
}

/** Text inputs for a date, with or without a calendar. They accept an ISO date, in whatever format they display it. */
export const dateInputWidget: Widget = {
  selector: 'input:is([type=text],[type=tel],:not([type]))',
  matchesElement: (element) =>
    getDateFormat(element) !== undefined || (element.ariaHasPopup !== 'listbox' && hasPicker(element)),
  getType: () => 'date',
  readValue: getInputValue,
  acceptsText: true,
  isReadOnly: (field) => field.matches('[readonly]') && !hasPicker(field),
  async fillValue(field, value, input) {
    const expectedValue = requireSingleValue(value, input);
    if (isIsoDateText(expectedValue)) return fillDate(field, expectedValue, input);
    if (field.matches('[readonly]'))
      input.failStep('is filled through its calendar, and requires an ISO date such as 2027-01-31');
    await textWidget.fillValue(field, expectedValue, input);
    await new Calendar(field, input).blurFieldAndClosePopup();
  },
  hasValue: (field, value, previousValue) =>
    isIsoDateText(String(value))
      ? displaysDate(field, String(value))
      : textWidget.hasValue(field, value, previousValue),
  equalsValue: (field, value) => isSameValue(getInputValue(field), String(value)) || displaysDate(field, String(value)),
};
