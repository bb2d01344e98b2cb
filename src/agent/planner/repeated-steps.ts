import type { Step } from '../../runner/step-definition.ts';
import { isMutatingRequest } from '../../shared/request-classification.ts';
import type { GoalProgress } from './goal-progress.ts';
import { createPlanFailure } from './plan-schema.ts';
import { serializeStep } from './plan-steps.ts';

/**
 * Returns the number of leading `steps` of a retry plan that are already completed, matching from the start of the goal
 * or from `lastPlanStartIndex`. Throws if a later step would repeat a mutation, or if all steps are completed.
 */
export function countRepeatedSteps(
  steps: Step[],
  { completedSteps, driver }: GoalProgress,
  lastPlanStartIndex: number,
): number {
  const [plannedTexts, completedTexts] = [
    steps.map(serializeStep),
    completedSteps.map(({ step }) => serializeStep(step)),
  ];
  const getCommonPrefixLength = (earlierTexts: string[]): number =>
    [...plannedTexts, ''].findIndex((text, index) => text !== earlierTexts[index]);
  const repeatedCount = Math.max(
    getCommonPrefixLength(completedTexts),
    getCommonPrefixLength(completedTexts.slice(lastPlanStartIndex)),
  );
  const mutatingStepIndexes = new Set(
    driver.timeline.events.flatMap((event) => {
      const isSuccessfulMutation =
        event.type === 'request'
          ? isMutatingRequest(event) && (event.status === undefined || !event.error)
          : event.type === 'outcome' && event.ok;
      return isSuccessfulMutation && !event.background ? event.step : [];
    }),
  );
  const repeatedMutation = completedSteps.find(
    ({ step, index }) => mutatingStepIndexes.has(index) && plannedTexts.includes(serializeStep(step), repeatedCount),
  );
  if (repeatedMutation)
    throw createPlanFailure(
      `The step ${serializeStep(repeatedMutation.step)} is already completed, and would repeat a mutation`,
    );
  if (repeatedCount === steps.length) throw createPlanFailure('Every step of the plan is already completed');
  return repeatedCount;
}
