import { setTimeout as sleep } from 'node:timers/promises';
import { runCheckUntilIdle } from '../driver/action-failures.ts';
import { assertReloadIsRepeatable } from '../driver/navigate.ts';
import type { TimelineStep } from '../model/timeline.ts';
import { defineStep, type Step, type StepContext } from '../runner/step-definition.ts';
import { nestedStepListSchema } from '../runner/step-schema.ts';
import { formatDuration } from '../shared/duration.ts';
import { type FailureKind, StepFailure } from '../shared/failure.ts';
import { durationSchema } from '../shared/schemas.ts';
import { reloadStep } from './history.ts';
import { openStep } from './open.ts';
import { requestStep } from './request.ts';

/** The failures that mean "not yet". An exception or a failed mutating request is a fault of the app in any attempt. */
const RETRIED_KINDS: FailureKind[] = [
  'expectation-failed',
  'signal-missing',
  'locate-failed',
  'ambiguous-target',
  'not-actionable',
  'invalid-value',
  'navigation-failed',
];
const NAVIGATION_KEYWORDS: string[] = [openStep.verb, reloadStep.verb];
const MIN_PAUSE_MS = 100;
const MAX_PAUSE_MS = 2000;
const MIN_GRACE_MS = 200;

/** Returns the step that failed with `error`, if it is one of `retryStep` and another attempt can succeed. */
function findRetriedStep(error: unknown, { session, record: retryStep }: StepContext): TimelineStep | undefined {
  if (!(error instanceof StepFailure)) return undefined;
  const failedStep = session.timeline.steps[error.failure.step ?? -1];
  const isRetriedKind = RETRIED_KINDS.includes(error.kind) || failedStep?.verb === requestStep.verb;
  return isRetriedKind && failedStep?.parent === retryStep.index ? failedStep : undefined;
}

export const retryStep = defineStep({
  verb: 'retry',
  synonymPattern: /^(poll|eventually|waitUntil|toPass)/i,
  description: 'Repeats steps until they all pass, for at most this duration. At the timeout, the last failure stands.',
  argument: durationSchema,
  options: {
    steps: nestedStepListSchema.describe('Checks, `read`, `extract`, `open`, `reload` and non-mutating requests'),
  },
  traits: { retriesSteps: true },
  formatTitle: formatDuration,
  getMaxDurationMs: (durationMs) => durationMs,
  async run(context, durationMs, { steps }): Promise<unknown> {
    const { session: driver, record, run } = context;
    const startMs = performance.now();
    const startedSteps = new Set<Step>();
    // A check that waited for its whole timeout would delay the next attempt. It does so only in the last one.
    const runStep = (step: Step, graceMs: number | undefined): Promise<unknown> => {
      if (step.verb === reloadStep.verb) assertReloadIsRepeatable(driver);
      const runOnce = (): Promise<unknown> => run([{ ...step, isRepeat: startedSteps.has(step) || undefined }]);
      const canEndEarly =
        graceMs !== undefined && step.options.timeout === undefined && !NAVIGATION_KEYWORDS.includes(step.verb);
      return (canEndEarly ? runCheckUntilIdle(driver, graceMs, runOnce) : runOnce()).finally(() =>
        startedSteps.add(step),
      );
    };
    for (let attemptNumber = 1; ; attemptNumber++) {
      const elapsedMs = performance.now() - startMs;
      const isLastAttempt = elapsedMs >= durationMs;
      record.notes = [`${attemptNumber} ${attemptNumber === 1 ? 'attempt' : 'attempts'}`];
      try {
        let result: unknown;
        for (const step of steps)
          result = await runStep(step, isLastAttempt ? undefined : Math.max(MIN_GRACE_MS, elapsedMs / 4));
        return result;
      } catch (error) {
        const failedStep = findRetriedStep(error, context);
        if (!failedStep || isLastAttempt) throw error;
        failedStep.status = 'retried';
        record.status = 'interrupted';
      }
      const pauseMs = Math.min(Math.max(MIN_PAUSE_MS, elapsedMs / 10), MAX_PAUSE_MS);
      await driver.runUntilFailure(() =>
        sleep(Math.max(0, Math.min(pauseMs, startMs + durationMs - performance.now()))),
      );
    }
  },
});
