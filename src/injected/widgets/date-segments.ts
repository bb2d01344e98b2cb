import { normalizeWhitespace } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { findClosest, queryAll } from '../dom/tree.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { createIsoDate } from './dates/date-text.ts';
import { insertTextAtSelection, selectContent } from './text-editing.ts';
import { convertToLocalDateTime, requireSingleValue } from './values.ts';
import type { InputActions, Widget } from './widget.ts';

const SEGMENT_SELECTOR = '[role=spinbutton]';
const UNITS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'meridiem'] as const;
const ISO_DATE_TIME_PATTERN = /^(?:(\d{4})-(\d\d)(?:-(\d\d))?)?[T ]?(?:(\d\d):(\d\d)(?::(\d\d))?)?$/;

type Unit = (typeof UNITS)[number];

/** Identifies the unit from the segment's English name, else from its `aria-valuemax`. */
function getSegmentUnit(segment: Element): Unit | undefined {
  const name = `${segment.getAttribute('data-type')} ${segment.ariaLabel}`.toLowerCase();
  if (/period|meridiem|am\/pm/.test(name)) return 'meridiem';
  const maxValue = Number(segment.ariaValueMax);
  const unitFromRange =
    maxValue === 12 ? 'month' : maxValue >= 28 && maxValue <= 31 ? 'day' : maxValue > 2000 ? 'year' : undefined;
  return UNITS.find((unit) => new RegExp(`\\b${unit}s?\\b`).test(name)) ?? unitFromRange;
}

function getSegments(field: Element): Map<Unit | undefined, Element> {
  return new Map(queryAll(SEGMENT_SELECTOR, field).map((segment) => [getSegmentUnit(segment), segment]));
}

function isSegmentedField(group: Element): boolean {
  const segmentCount = group.querySelectorAll(SEGMENT_SELECTOR).length;
  if (segmentCount < 2 || group.querySelector(`input${SEGMENT_SELECTOR},[role=group]`)) return false;
  const segments = getSegments(group);
  return (
    segments.size === segmentCount && !segments.has(undefined) && (segments.has('month') || segments.has('minute'))
  );
}

export function isSegment(element: Element): boolean {
  const group = element.role === 'spinbutton' ? findClosest(element, '[role=group]') : undefined;
  return group !== undefined && isSegmentedField(group);
}

/** Maps each segment to its part of the ISO date or time `value`. Undefined if the units differ. */
function parseIsoSegmentValues(field: Element, value: string): Map<Element, string> | undefined {
  const segments = getSegments(field);
  const match = ISO_DATE_TIME_PATTERN.exec(convertToLocalDateTime(value, segments.has('second')));
  if (!match) return undefined;
  const valuesByUnit = new Map<Unit | undefined, string | undefined>(
    UNITS.map((unit, index) => [unit, match[index + 1]]),
  );
  const hour = Number(valuesByUnit.get('hour'));
  if (segments.has('meridiem') && hour >= 0) {
    valuesByUnit.set('meridiem', hour < 12 ? 'A' : 'P').set('hour', String(hour % 12 || 12).padStart(2, '0'));
  }
  if (hour >= 0 && segments.has('second')) valuesByUnit.set('second', valuesByUnit.get('second') ?? '00');
  const hasSameUnits = UNITS.every((unit) => segments.has(unit) === (valuesByUnit.get(unit) !== undefined));
  return hasSameUnits
    ? new Map([...segments].map(([unit, segment]) => [segment, valuesByUnit.get(unit) as string]))
    : undefined;
}

function hasSegmentValue(segment: Element, segmentValue: string): boolean {
  const displayedText = normalizeWhitespace(segment.textContent).replace(/\p{Cf}/gu, '');
  if (!/\d/.test(segmentValue)) return displayedText.toUpperCase().startsWith(segmentValue);
  return (
    Number(/^\d+$/.test(displayedText) ? displayedText : (segment.ariaValueNow ?? Number.NaN)) === Number(segmentValue)
  );
}

const isBlankField = (field: Element): boolean => !/\d/.test(getVisibleText(field, '[aria-hidden=true],button'));
const getDisplayedValue = (field: Element): string =>
  isBlankField(field)
    ? ''
    : getVisibleText(field, '[aria-hidden=true],button')
        .replace(/\p{Cf}/gu, '')
        .replace(/ ?([/.:-]) ?/g, '$1');

function hasDateTimeValue(field: Element, value: string): boolean {
  const segmentValues = parseIsoSegmentValues(field, value);
  return segmentValues
    ? [...segmentValues].every(([segment, segmentValue]) => hasSegmentValue(segment, segmentValue))
    : getDisplayedValue(field) === value;
}

/** Maps the tokens of a `value` in the field's display format to the segments, in DOM order. */
function parseDisplayedSegmentValues(field: Element, value: string): Map<Element, string> | undefined {
  const [segments, tokens] = [queryAll(SEGMENT_SELECTOR, field), value.match(/\d+|[AP](?=M)/gi) ?? []];
  if (ISO_DATE_TIME_PATTERN.test(value) || segments.length !== tokens.length) return undefined;
  return new Map(segments.map((segment, index) => [segment, tokens[index]?.toUpperCase() ?? '']));
}

async function focusSegment(segment: Element): Promise<void> {
  (segment as HTMLElement).focus();
  await flushRendering();
}

async function clearSegments(field: Element, input: InputActions): Promise<void> {
  for (const segment of queryAll(SEGMENT_SELECTOR, field).reverse()) {
    for (let pressCount = 0; pressCount < 4 && /\d/.test(segment.textContent); pressCount++) {
      await focusSegment(segment);
      await input.pressKey('Backspace');
    }
  }
}

/** Date and time fields with one spin button per unit. They accept ISO text, in whatever order they display it. */
export const dateSegmentsWidget: Widget = {
  selector: '[role=group]',
  matchesElement: isSegmentedField,
  getType: (field) =>
    !getSegments(field).has('month') ? 'time' : getSegments(field).has('hour') ? 'datetime' : 'date',
  readValue: getDisplayedValue,
  isReadOnly: (field) => field.querySelector(`${SEGMENT_SELECTOR}[aria-readonly=true]`) !== null,
  async fillValue(field, value, input) {
    const expectedValue = requireSingleValue(value, input);
    if (expectedValue === '') return clearSegments(field, input);
    const [, year, month, day] = ISO_DATE_TIME_PATTERN.exec(expectedValue) ?? [];
    if (day && !createIsoDate(Number(year), Number(month), Number(day)))
      input.failStep(`does not accept ${expectedValue}: invalid calendar date`);
    const exampleValue = { date: '2027-01-31', time: '14:30' }[dateSegmentsWidget.getType(field)] ?? '2027-01-31T14:30';
    const segmentValues =
      parseIsoSegmentValues(field, expectedValue) ??
      parseDisplayedSegmentValues(field, expectedValue) ??
      input.failStep(`requires a value such as ${exampleValue}`);
    // The keyboard iterations fix segments that in-page editing did not set, and a day that was clamped to the previous
    // month's length.
    for (const shouldUseKeyboard of [false, true, true]) {
      for (const [segment, segmentValue] of segmentValues) {
        if (
          hasSegmentValue(segment, segmentValue) ||
          !(shouldUseKeyboard || (segment as HTMLElement).isContentEditable)
        )
          continue;
        await focusSegment(segment);
        if (shouldUseKeyboard) await input.typeText(segmentValue);
        else await insertSegmentValue(segment, segmentValue);
      }
    }
  },
  hasValue: (field, value) => hasDateTimeValue(field, String(value)),
  equalsValue: (field, value) => hasDateTimeValue(field, String(value)),
};

async function insertSegmentValue(segment: Element, segmentValue: string): Promise<void> {
  for (const character of segmentValue) {
    if (!segment.matches(':focus')) return;
    selectContent(segment);
    insertTextAtSelection(character);
    await flushRendering();
  }
}
