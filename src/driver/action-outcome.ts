import { describeEvent } from '../model/page-events.ts';
import type { TimelineEvent } from '../model/timeline.ts';
import { applyTruncation } from '../shared/deferred-truncation.ts';
import { StepFailure } from '../shared/failure.ts';
import { isMutatingRequest } from '../shared/request-classification.ts';
import { runCheckUntilActionFailure } from './action-failures.ts';
import type { ActionRecord } from './action-record.ts';
import type { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import type { PageDriver } from './page-driver.ts';
import { waitForEvents } from './wait-for-events.ts';

export interface ActionResult {
  actionId: string;
  /** The outcome that the app reported for the action, or undefined if it reported none. */
  result?: 'success' | 'error';
  message?: string;
  durationMs: number;
}

/** Finds the first event after the action's input that reports `expectedOutcome`. A validation error counts as `error`. */
function findOutcomeEvent(actionRecord: ActionRecord, expectedOutcome: 'success' | 'error'): TimelineEvent | undefined {
  return actionRecord.events.slice(actionRecord.eventCountBeforeInput).find((event) => {
    if (event.step !== actionRecord.timelineStep.index || event.background) return false;
    if (event.type === 'outcome')
      return (
        event.ok === (expectedOutcome === 'success') &&
        (event.names.length === 0 ||
          actionRecord.names.some((name) => event.names.includes(name)) ||
          !actionRecord.hasDeclaredId)
      );
    return expectedOutcome === 'success' ? event.type === 'message' && event.ok : event.type === 'invalid';
  });
}

function describeOutcomeEvent(event: TimelineEvent): string | undefined {
  return event.type === 'outcome' ? event.message : event.type === 'message' ? event.text : describeEvent(event);
}

export function buildActionResult(driver: PageDriver, actionRecord: ActionRecord): ActionResult {
  const failure = actionRecord.evidence.getFailure();
  const failureEvent =
    failure || actionRecord.options.outcome === 'error' ? findOutcomeEvent(actionRecord, 'error') : undefined;
  const outcomeEvent = failureEvent ?? (failure ? undefined : findOutcomeEvent(actionRecord, 'success'));
  const message = outcomeEvent ? describeOutcomeEvent(outcomeEvent) : failure?.message;
  return {
    actionId: applyTruncation(actionRecord.names[0] ?? ''),
    result: failure || failureEvent ? 'error' : outcomeEvent && 'success',
    message: message && applyTruncation(message),
    durationMs: driver[INTERNALS].eventLog.getElapsedMs() - actionRecord.timelineStep.startMs,
  };
}

/** Throws if the failed request that satisfied a step's `outcome: error` has since been repeated with success. */
export function assertExpectedErrorsRemain(driver: PageDriver): void {
  const recoveredAction = driver[INTERNALS].actionsWithFailedRequests
    .splice(0)
    .find(({ evidence }) => !evidence.getFailure());
  if (!recoveredAction) return;
  throw new StepFailure({
    kind: 'signal-missing',
    message: 'The step expects a failure, but the app repeated the failed request and it succeeded',
    step: recoveredAction.timelineStep.index,
  });
}

/** Waits for the native dialog and the outcome that `actionRecord.options` specifies. */
export async function waitForExpectedOutcome(
  driver: PageDriver,
  actionRecord: ActionRecord,
  deadline: Deadline,
): Promise<void> {
  const { outcome, dialog } = actionRecord.options;
  const requireEvent = async (findEvent: () => unknown, message: string, hint?: string): Promise<void> => {
    if (await runCheckUntilActionFailure(driver, () => waitForEvents(driver, deadline, findEvent))) return;
    const observedEvents = actionRecord.events
      .filter(({ type, background }) => !background && type !== 'entity' && type !== 'delta')
      .slice(-10)
      .map((event) => driver.events.describeEvent(event));
    const hasFailedRequest = actionRecord.events.some(
      (event) => event.type === 'request' && event.error && isMutatingRequest(event),
    );
    throw new StepFailure({
      kind: 'signal-missing',
      message,
      offered: observedEvents,
      hint: hasFailedRequest ? hint : undefined,
    });
  };
  if (dialog)
    await requireEvent(
      () => actionRecord.events.find(({ type }) => type === 'native-dialog'),
      'The step expected a native dialog, but no dialog opened',
    );
  if (outcome === 'success')
    await requireEvent(
      () => findOutcomeEvent(actionRecord, outcome),
      'The app reported no success: no event, banner or state of this action',
    );
  if (outcome !== 'error') return;
  await requireEvent(
    () => actionRecord.evidence.getFailure() ?? findOutcomeEvent(actionRecord, outcome),
    'The app reported no failure: no failure event or state, error message, failed mutating request or failed validation',
    'A third-party request does not count. If its site is part of the app, add it to `firstPartyOrigins`.',
  );
  if (!findOutcomeEvent(actionRecord, outcome)) driver[INTERNALS].actionsWithFailedRequests.push(actionRecord);
}
