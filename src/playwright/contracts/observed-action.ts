import type { ObservedCheckpoint } from '../../contracts/observation.ts';
import { DATA_PLACEHOLDER, type SnapshotNode } from '../../contracts/snapshot-node.ts';
import { NameIndex } from '../../contracts/steps/name-index.ts';
import { normalizeRoute } from '../../contracts/steps/screen-graph.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { getTargetName } from '../../model/page-contract.ts';
import type { StepTraits } from '../../model/step-traits.ts';
import type { TimelineEvent, TimelineStep } from '../../model/timeline.ts';
import type { Step } from '../../runner/step-definition.ts';
import { isMutatingRequest } from '../../shared/request-classification.ts';
import { isRoutePattern } from '../../shared/route.ts';

/** An action step, with the view captured before it ran. */
export interface ObservedAction {
  step: Step;
  traits: StepTraits;
  record: TimelineStep;
  startView?: SnapshotNode;
}

function isErrorEvent(event: TimelineEvent): boolean {
  // A 4xx response to a non-mutating request, such as a missing resource, is not an error.
  if (event.type === 'request')
    return isMutatingRequest(event) ? (event.status ?? 500) >= 400 : (event.status ?? 0) >= 500;
  return event.type === 'invalid' || event.type === 'page-error' || (event.type === 'outcome' && !event.ok);
}

function findActionId({ traits, record, startView }: ObservedAction): string | undefined {
  const actionControl = record.touched?.find(({ kind }) => kind === 'action');
  if (!startView || !actionControl || traits.movesPointer || traits.pressesKey) return undefined;
  return new NameIndex([startView]).findNodes(getTargetName(actionControl), ['action'])[0]?.node.id;
}

/**
 * Returns true if the step resolved a control that is missing from `startView`, which means that the view was captured
 * before the page finished loading.
 */
export function isViewIncomplete({ record: { touched = [] }, startView }: ObservedAction): boolean {
  const [firstControl] = touched;
  return (
    firstControl !== undefined &&
    startView !== undefined &&
    new NameIndex([startView]).findNodes(getTargetName(firstControl), [firstControl.kind]).length === 0
  );
}

/** Returns the checkpoint fields that describe the effect of `observedAction`. */
export function createTransition(
  observedAction: ObservedAction,
  { timeline, secrets }: PageDriver,
): Partial<ObservedCheckpoint> {
  const {
    step: { argument },
    traits,
  } = observedAction;
  const redactedArgument = secrets.redactText(String(argument));
  const events = timeline.events.filter(({ step, background }) => step === observedAction.record.index && !background);
  const actionId = findActionId(observedAction);
  return {
    action: actionId,
    opened: traits.opensUrl
      ? isRoutePattern(redactedArgument)
        ? normalizeRoute(redactedArgument)
        : DATA_PLACEHOLDER
      : undefined,
    pressed: traits.pressesKey ? redactedArgument : undefined,
    writes:
      (actionId !== undefined && events.some((event) => event.type === 'request' && isMutatingRequest(event))) ||
      undefined,
    hasError: events.some(isErrorEvent) || undefined,
  };
}
