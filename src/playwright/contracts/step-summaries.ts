import type { StepSummary } from '../../contracts/steps/step-summary.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { getTargetName } from '../../model/page-contract.ts';
import type { TimelineStep } from '../../model/timeline.ts';
import type { StepRegistry } from '../../runner/step-definition.ts';
import { summarizeSteps } from '../../runner/summarize-steps.ts';
import type { SourcePosition } from '../../shared/diagnostics.ts';
import type { ObservedAction } from './observed-action.ts';

const PASSWORD_FIELD_PATTERN = /pass(?:word|phrase|code)|secret|token|\bpin\b/i;
const UNREDACTED_KEYS = ['verb', 'role', 'kind', 'file', 'outcome', 'state'];

/** Returns a copy of `data` without the values of password fields, which are registered as secrets only once typed. */
export function removePasswords<Data>(data: Data): Data {
  function omitPasswordValue(this: { field?: unknown; target?: unknown }, key: string, value: unknown): unknown {
    return key === 'value' && PASSWORD_FIELD_PATTERN.test(JSON.stringify(this.field ?? this.target) ?? '')
      ? undefined
      : value;
  }
  return JSON.parse(JSON.stringify(data, omitPasswordValue));
}

const isSamePosition = (leftPosition?: SourcePosition, rightPosition?: SourcePosition): boolean =>
  leftPosition?.file === rightPosition?.file &&
  leftPosition?.line === rightPosition?.line &&
  leftPosition?.column === rightPosition?.column;

/** Summarizes a step that no scenario declares, such as one from a TypeScript test or the planner. */
function summarizeUndeclaredStep(
  timelineEntry: TimelineStep,
  observedAction: ObservedAction | undefined,
  registry: StepRegistry,
): StepSummary {
  const { verb, source, touched = [] } = timelineEntry;
  const [actionSummary] = observedAction ? summarizeSteps([observedAction.step], registry) : [];
  const references = touched.map((control) => ({ kind: control.kind, target: getTargetName(control) }));
  const { role, traits = {} } = registry.get(verb) ?? {};
  return actionSummary ?? { verb, role, traits, source, references };
}

/**
 * Merges the executed steps, each with its screen ID if captured, with the items of `declaredSteps` that did not run.
 */
export function summarizeRunSteps(
  { timeline, secrets }: PageDriver,
  observedActions: ObservedAction[],
  registry: StepRegistry,
  declaredSteps: StepSummary[] = [],
): StepSummary[] {
  const actionByStepIndex = new Map(
    observedActions.map((observedAction) => [observedAction.record.index, observedAction]),
  );
  const stepSummaries: StepSummary[] = [];
  let nextIndex = 0;
  for (const timelineEntry of timeline.steps.filter(({ isRepeat, isOverlay }) => !isRepeat && !isOverlay)) {
    const outcomeEntry =
      timelineEntry.status === 'retried' ? timeline.steps[timelineEntry.parent ?? -1] : timelineEntry;
    const observedAction = actionByStepIndex.get(timelineEntry.index);
    const declaredIndex = declaredSteps.findIndex(
      (step, index) =>
        index >= nextIndex && step.verb === timelineEntry.verb && isSamePosition(step.source, timelineEntry.source),
    );
    const step = declaredSteps[declaredIndex] ?? summarizeUndeclaredStep(timelineEntry, observedAction, registry);
    if (declaredIndex >= 0) {
      stepSummaries.push(...declaredSteps.slice(nextIndex, declaredIndex));
      nextIndex = declaredIndex + 1;
    }
    stepSummaries.push({
      ...step,
      actor: timelineEntry.actor,
      hasPassed: outcomeEntry?.status === 'passed',
      screen: observedAction?.startView?.id,
    });
  }
  return secrets.redactData(removePasswords([...stepSummaries, ...declaredSteps.slice(nextIndex)]), UNREDACTED_KEYS);
}
