import type { StepContext } from '../../runner/step-definition.ts';
import { StepFailure } from '../../shared/failure.ts';
import { isMutatingRequest } from '../../shared/request-classification.ts';
import type { Signal } from '../../signals/schema.ts';
import { waitForSignals } from '../../signals/wait-for-signals.ts';

/**
 * Waits for the `success` signals, matched against all events since the goal started. Throws `signal-missing`
 * otherwise.
 */
export async function verifyGoalSignals(
  success: Signal[],
  context: Pick<StepContext, 'session' | 'record' | 'variables' | 'timeoutMs'>,
): Promise<void> {
  await waitForSignals(success, context);
  const events = context.session.events.signalWindow?.events ?? [];
  const hasMutation = events.some(
    (event) =>
      (event.type === 'request' && isMutatingRequest(event)) || event.type === 'submit' || event.type === 'outcome',
  );
  // Every screen change adds and removes entities, so navigation alone could satisfy an entity signal.
  const navigationStepIndexes = new Set(events.flatMap(({ type, step }) => (type === 'route' ? step : [])));
  const navigationOnlySignal = context.record.signals?.find(({ event: sequenceNumber }) =>
    events.some(
      (event) => event.seq === sequenceNumber && event.type === 'entity' && navigationStepIndexes.has(event.step),
    ),
  );
  if (hasMutation || !navigationOnlySignal) return;
  navigationOnlySignal.event = undefined;
  throw new StepFailure({
    kind: 'signal-missing',
    message: `No ${navigationOnlySignal.signal}: the steps only navigated to another screen`,
  });
}
