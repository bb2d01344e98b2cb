import { Deadline } from '../driver/deadline.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import { assertPageHealthy } from '../driver/page-waits.ts';
import { waitForEvents } from '../driver/wait-for-events.ts';
import type { SignalResult, TimelineEvent, TimelineStep } from '../model/timeline.ts';
import { StepFailure } from '../shared/failure.ts';
import type { TextMatch } from '../shared/text-match.ts';
import { getPartialMatchHint } from './partial-match.ts';
import { describeSignal, type Signal } from './schema.ts';
import type { SignalContext } from './signal.ts';

const MAX_UNMATCHED_EVENT_COUNT = 8;

/**
 * Waits until all `signals` have occurred since the last action began, and stores the matching events in
 * `context.record`.
 */
export async function waitForSignals(
  signals: Signal[],
  context: SignalContext & { record: TimelineStep; timeoutMs: number },
): Promise<void> {
  const { session: driver, record, timeoutMs } = context;
  const deadline = new Deadline(timeoutMs);
  const listCandidateEvents = ({ definition }: Signal): TimelineEvent[] =>
    (driver.events.signalWindow?.events ?? []).filter(({ type }) => type === definition.eventType);
  let matchedEvents: (TimelineEvent | undefined)[] = [];
  const matchAllSignals = async (): Promise<true | undefined> => {
    matchedEvents = await Promise.all(
      signals.map((signal) => signal.definition.findEvent(listCandidateEvents(signal), signal.args, context)),
    );
    return matchedEvents.every(Boolean) || undefined;
  };
  const matchSignalsWhenIdle = async (): Promise<true | undefined> => {
    if (!(await matchAllSignals())) return undefined;
    if (!signals.some(({ definition }) => definition.requiresIdlePage)) return true;
    await driver.waitForPageIdle(timeoutMs);
    return matchAllSignals();
  };
  if (signals.some(({ definition }) => definition.requiresFlush))
    await driver.runQuery('collectEvents', undefined, timeoutMs);
  await waitForEvents(driver, deadline, matchSignalsWhenIdle);
  const describeLatestEvents = (events: TimelineEvent[]): string[] =>
    [...new Set(events.map((event) => driver.events.describeEvent(event)))].slice(-MAX_UNMATCHED_EVENT_COUNT);
  record.signals = signals.map((signal, index): SignalResult => {
    const event = matchedEvents[index];
    if (event) driver.events.retainEvent(event);
    const unmatchedEvents = event ? undefined : describeLatestEvents(listCandidateEvents(signal));
    return { signal: describeSignal(signal), event: event?.seq, instead: unmatchedEvents };
  });
  const missingSignals = record.signals.filter(({ event }) => event === undefined);
  if (missingSignals.length === 0) return recordVerifiedSignals(signals, matchedEvents, driver);
  const windowDescription = driver.events.signalWindow
    ? `since ${driver.events.signalWindow.timelineStep.title}`
    : 'and no action step has run yet';
  const missingSignal = signals.find((_signal, index) => !matchedEvents[index]) as Signal;
  const { definition, args } = missingSignal;
  const mismatches = (await definition.listMismatches?.(listCandidateEvents(missingSignal), args, context)) ?? [];
  const summary = `No ${missingSignals.map(({ signal }) => signal).join(', and no ')} ${windowDescription}`;
  throw new StepFailure({
    kind: 'signal-missing',
    message: [summary, ...mismatches].join('\n  '),
    offered: missingSignals.flatMap(({ instead: unmatchedEvents = [] }) => unmatchedEvents),
    hint: await getPartialMatchHint(missingSignal, listCandidateEvents(missingSignal), context),
  });
}

/** Records whether the matched signals expect the action's failure, and verifies the page for those that assert absence. */
async function recordVerifiedSignals(
  signals: Signal[],
  matchedEvents: (TimelineEvent | undefined)[],
  driver: PageDriver,
): Promise<void> {
  for (const [index, event] of matchedEvents.entries()) {
    if (event?.type === 'request' && event.error) driver.currentAction?.evidence.expectFailedRequest(event);
    if (event?.type === 'invalid' || ((event?.type === 'outcome' || event?.type === 'message') && !event.ok))
      driver.expectActionFailure();
    if (event?.type === 'toast' && event.shown) driver.recordPresenceCheck(signals[index]?.args.text as TextMatch);
  }
  if (matchedEvents.some((event) => event?.type === 'entity' && !event.shown)) await assertPageHealthy(driver);
}
