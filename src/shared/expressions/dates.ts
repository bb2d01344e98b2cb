// The dates of expressions: calendar arithmetic in the page's time zone, and formatting.
import { TZDate } from '@date-fns/tz';
import { format } from 'date-fns/format';
import { enUS } from 'date-fns/locale/en-US';
import { UsageError } from '../diagnostics.ts';
import type { PageTime } from '../page-time.ts';
import { quoteText } from '../text.ts';

/** Without `hasTime`, `time` is the start of a day. */
export interface DateValue {
  type: 'date';
  time: Temporal.ZonedDateTime;
  hasTime: boolean;
}

/** Days are separate, because a day on which daylight saving time starts or ends does not have 24 hours. */
export interface DurationValue {
  type: 'duration';
  days: number;
  milliseconds: number;
}

export const MS_PER_DAY = 86_400_000;
const ISO_DATE_PATTERN = /^\d{4}-\d\d-\d\d(?<time>[T ]\d\d:\d\d[\d:.]*(?<offset>Z|[-+][\d:]+)?)?$/;
const INTL_WIDTHS = { narrow: 'narrow', short: 'short', abbreviated: 'short', wide: 'long', any: 'long' } as const;

export function getCurrentDate(name: 'today' | 'now', { epochMs, timeZone }: PageTime): DateValue {
  const time = Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(timeZone);
  return { type: 'date', time: name === 'now' ? time : time.startOfDay(), hasTime: name === 'now' };
}

export function isIsoDate(value: unknown): value is string {
  return typeof value === 'string' && ISO_DATE_PATTERN.test(value);
}

/** Reads an ISO date as a date in `timeZone`. Throws a RangeError for an impossible date. */
export function parseIsoDate(text: string, timeZone: string): DateValue {
  const { time: timeText, offset } = ISO_DATE_PATTERN.exec(text)?.groups ?? {};
  const time = offset
    ? Temporal.Instant.from(text).toZonedDateTimeISO(timeZone)
    : Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone);
  return { type: 'date', time, hasTime: timeText !== undefined };
}

export function addDuration({ time, hasTime }: DateValue, { days, milliseconds }: DurationValue): DateValue {
  const wholeDays = Math.trunc(days);
  const remainderMs = Math.round(milliseconds + (days - wholeDays) * MS_PER_DAY);
  return {
    type: 'date',
    time: time.add({ days: wholeDays }).add({ milliseconds: remainderMs }),
    hasTime: hasTime || remainderMs !== 0,
  };
}

export function formatIsoDate({ time, hasTime }: DateValue): string {
  return hasTime ? time.toString({ smallestUnit: 'second', timeZoneName: 'never' }) : time.toPlainDate().toString();
}

/** Takes the month and weekday names of `time` from Intl, because the locales of date-fns would double the install size. */
function createLocale(time: Temporal.ZonedDateTime, localeName: string): typeof enUS {
  const getName = (type: 'month' | 'weekday', options: Intl.DateTimeFormatOptions): string =>
    new Intl.DateTimeFormat(localeName, { ...options, calendar: 'gregory', timeZone: time.timeZoneId })
      .formatToParts(time.epochMilliseconds)
      .find((part) => part.type === type)?.value ?? '';
  return {
    ...enUS,
    localize: {
      ...enUS.localize,
      // Some languages inflect a month that follows a day.
      month: (_month, { width = 'wide', context } = {}) =>
        getName('month', { month: INTL_WIDTHS[width], day: context === 'standalone' ? undefined : 'numeric' }),
      day: (_day, { width = 'wide' } = {}) => getName('weekday', { weekday: INTL_WIDTHS[width] }),
    },
  };
}

/** Formats `date` with a Unicode pattern, such as `d MMM yyyy`. */
export function formatDate({ time }: DateValue, pattern: string, localeName: string): string {
  // date-fns would accept some of these, which are the day of the year and the year of the week.
  if (/[DY]/.test(pattern.replace(/'[^']*'/g, '')))
    throw new UsageError({
      message: `The date pattern ${quoteText(pattern)} contains D or Y`,
      hint: 'Write d for the day of the month and y for the year, as in dd/MM/yyyy.',
    });
  return format(new TZDate(time.epochMilliseconds, time.timeZoneId), pattern, {
    locale: createLocale(time, localeName),
  });
}
