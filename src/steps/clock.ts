import * as z from 'zod';
import { advanceClock, getAdvanceLimitMs } from '../driver/advance-clock.ts';
import { waitForPendingWork } from '../driver/page-waits.ts';
import { defineStep } from '../runner/step-definition.ts';
import { parseDuration } from '../shared/duration.ts';
import { actionOptionsShape } from './action-options.ts';

const { approve: _approve, ...advanceOptionsShape } = actionOptionsShape;

const DATE_TIME_PATTERN =
  /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?) ?(Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?)?$/;
const DATE_TIME_ERROR =
  'Expected an existing date and time, such as 2027-03-01, 2027-03-01T09:00 or 2027-03-01T09:00:30+01:00';
const DURATION_ERROR = 'Expected a duration such as 90s, 30m, 2h or 14d, of at most 36500d';
const MAX_ADVANCE_MS = 36_500 * 86_400_000;

/**
 * Converts `text` to ECMAScript's date time format, in which a time without an offset is local. Returns undefined if it
 * is malformed, or if the date does not exist.
 */
export function normalizeDateTime(text: string): string | undefined {
  const [, date, time = '00:00', offset = ''] = DATE_TIME_PATTERN.exec(text.trim()) ?? [];
  if (!date || !new Date(date).toJSON()?.startsWith(date)) return undefined;
  return `${date}T${time}${offset.length > 1 ? `${offset.slice(0, 3)}:${offset.slice(3).replace(':', '') || '00'}` : offset}`;
}

const convertToMs = (duration: number | string): number =>
  typeof duration === 'number' ? duration : (parseDuration(duration) ?? -1);

export const setClockStep = defineStep({
  verb: 'setClock',
  synonymPattern: /^(set|freeze|mock)(system)?(time|date)/i,
  description: "Sets the page's date and time, which then keep running. No timer fires.",
  argument: z
    .string(DATE_TIME_ERROR)
    .refine((text) => normalizeDateTime(text) !== undefined, DATE_TIME_ERROR)
    .describe("Such as `2027-03-01T09:00`. Without an offset, it is in the page's time zone"),
  traits: { affectsLaterPages: true },
  async run({ session: driver, timeoutMs }, text): Promise<void> {
    // The earlier steps' work must observe the earlier time.
    await waitForPendingWork(driver, 'action');
    await driver.clock.setOffset(
      await driver.runQuery('getClockOffset', { dateTime: normalizeDateTime(text) }, timeoutMs),
    );
  },
});

export const advanceClockStep = defineStep({
  verb: 'advanceClock',
  synonymPattern: /^(tick|fastForward|advanceTime)/i,
  description: "Advances the page's clock, and runs the timers that fall due, in order.",
  // `durationSchema` is limited to the longest delay of a timer, about 24 days.
  argument: z
    .union([z.number(), z.string()], DURATION_ERROR)
    .refine((duration) => convertToMs(duration) >= 0 && convertToMs(duration) <= MAX_ADVANCE_MS, DURATION_ERROR)
    .describe('A duration, such as `30m` or `14d`'),
  options: advanceOptionsShape,
  role: 'acts',
  traits: { isTimeSensitive: true },
  getMaxDurationMs: (_duration, timeoutMs) => getAdvanceLimitMs(timeoutMs),
  run: (context, duration, options) => advanceClock(context, convertToMs(duration), options),
});
