// The app's clock, which runs ahead of the real one by the time that was skipped. `Date` also includes the offset
// that `setClock` and `advanceClock` give to every document of the scenario.
import { interceptMethod } from '../intercept.ts';
import { getTimestampMs } from '../natives.ts';
import { CLOCK_OFFSET_GLOBAL } from '../protocol.ts';

/** The method of `Temporal.ZonedDateTime` that converts to the result of each method of `Temporal.Now`. */
const TEMPORAL_CONVERSIONS = {
  instant: 'toInstant',
  zonedDateTimeISO: undefined,
  plainDateTimeISO: 'toPlainDateTime',
  plainDateISO: 'toPlainDate',
  plainTimeISO: 'toPlainTime',
};
const NativeDate = Date;
const getNativeDateNow = Date.now;
/** A fake clock may imitate the source text of the native class, but not its prototype's `constructor`. */
const isInitialClockFake =
  Date.prototype.constructor !== Date || !Function.prototype.toString.call(Date).includes('[native code]');

/** The time skipped in this document. */
let offsetMs = 0;
/** The time skipped in the tab's previous documents. `Date` includes it, so that it does not run backwards. */
let inheritedOffsetMs = 0;
/** The value of `offsetMs` from each real timestamp on. */
const offsetHistory: { timestampMs: number; offsetMs: number }[] = [];
let shiftedDate: DateConstructor | undefined;

/** Returns the app's `performance.now()`. */
export function getClockTimeMs(): number {
  return getTimestampMs() + offsetMs;
}

export function getClockOffsetMs(): number {
  return offsetMs;
}

/** Returns the time skipped in this tab that the scenario's offset does not include. */
export function getTabOffsetMs(): number {
  return offsetMs + inheritedOffsetMs;
}

/** Returns the app's `Date.now()` minus the real time. */
export function getDateOffsetMs(): number {
  return getTabOffsetMs() + (Reflect.get(window, CLOCK_OFFSET_GLOBAL) ?? 0);
}

export function getDateNow(): number {
  return getNativeDateNow() + getDateOffsetMs();
}

/** Sets `Date` to the real time plus `dateOffsetMs`. Timers and `performance.now()` are unaffected. */
export function setDateOffset(dateOffsetMs: number): void {
  inheritedOffsetMs = -offsetMs;
  Object.defineProperty(window, CLOCK_OFFSET_GLOBAL, { value: dateOffsetMs, configurable: true });
}

export function inheritDateOffset(previousOffsetMs: number): void {
  inheritedOffsetMs = previousOffsetMs;
}

/** `durationMs` must be an integer, because `Date` has no fractions. */
export function shiftClock(durationMs: number): void {
  offsetMs += durationMs;
  offsetHistory.push({ timestampMs: getTimestampMs(), offsetMs });
}

/** True if the test or the app has installed a fake clock, whose time must not be changed. */
export function isClockReplaced(): boolean {
  return window.Date !== shiftedDate || isInitialClockFake;
}

/** Must run before the app's scripts, which may keep references to these functions. */
export function installClock(): void {
  interceptMethod(Date, 'now', getDateNow);
  shiftedDate = new Proxy(NativeDate, {
    apply: () => String(new NativeDate(getDateNow())),
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [getDateNow()], newTarget),
  });
  window.Date = Date.prototype.constructor = shiftedDate;
  interceptMethod(Performance.prototype, 'now', (callOriginal) => callOriginal() + offsetMs);
  // Libraries compare these values with `performance.now()`, or derive them from it.
  // An event that the app has kept retains the offset of its own time.
  shiftProperty(
    Event.prototype,
    'timeStamp',
    (timeStamp) => offsetHistory.findLast(({ timestampMs }) => timestampMs <= timeStamp)?.offsetMs ?? 0,
  );
  shiftProperty(AnimationTimeline.prototype, 'currentTime');
  shiftProperty(Animation.prototype, 'startTime');
  shiftProperty(Performance.prototype, 'timeOrigin', () => getDateOffsetMs() - offsetMs);
  shiftDateTimeFormat();
  shiftTemporalNow();
}

/** Without an argument, these methods format the current time. */
function shiftDateTimeFormat(): void {
  const { prototype } = Intl.DateTimeFormat;
  interceptMethod(prototype, 'formatToParts', (callOriginal, [date = getDateNow()]) => callOriginal(date));
  const getFormatFunction = Object.getOwnPropertyDescriptor(prototype, 'format')?.get;
  Object.defineProperty(prototype, 'format', {
    get() {
      const formatDate = getFormatFunction?.call(this);
      return (date: unknown = getDateNow()) => formatDate(date);
    },
  });
}

function shiftTemporalNow(): void {
  const temporalNow = Reflect.get(window, 'Temporal')?.Now as unknown as
    | Record<string, (timeZone?: unknown) => { add(duration: object): Record<string, () => unknown> }>
    | undefined;
  const getZonedDateTime = temporalNow?.zonedDateTimeISO?.bind(temporalNow);
  if (!temporalNow || !getZonedDateTime) return;
  for (const [method, conversion] of Object.entries(TEMPORAL_CONVERSIONS)) {
    interceptMethod(temporalNow, method, (_callOriginal, [timeZone]) => {
      // The offset is added to a zoned time, because it may span a change of the zone's UTC offset.
      const zonedDateTime = getZonedDateTime(timeZone).add({ milliseconds: getDateOffsetMs() });
      return (conversion ? zonedDateTime[conversion]?.() : zonedDateTime) as never;
    });
  }
}

function shiftProperty(prototype: object, key: string, getOffsetMs = (_value: number): number => offsetMs): void {
  const { get: getValue, set: setValue } = Object.getOwnPropertyDescriptor(prototype, key) ?? {};
  const shiftValue = (value: unknown, sign: number): unknown =>
    typeof value === 'number' ? value + sign * getOffsetMs(value) : value;
  Object.defineProperty(prototype, key, {
    get() {
      return shiftValue(getValue?.call(this), 1);
    },
    set:
      setValue &&
      function (this: unknown, value) {
        setValue.call(this, shiftValue(value, -1));
      },
  });
}
