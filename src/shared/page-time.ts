/** The clock, time zone and locale that expressions and comparisons follow. */
export interface PageTime {
  epochMs: number;
  timeZone: string;
  locale: string;
}

/** Returns the values of the calling realm: a page, or Node where there is no page. */
export function getLocalTime(): PageTime {
  const { timeZone, locale } = new Intl.DateTimeFormat().resolvedOptions();
  return { epochMs: Date.now(), timeZone, locale: globalThis.document ? navigator.language : locale };
}
