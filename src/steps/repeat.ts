import { defineStep } from '../runner/step-definition.ts';
import { nestedStepListSchema } from '../runner/step-schema.ts';
import { type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { integerSchema, variableNameSchema } from '../shared/schemas.ts';

const MAX_ITERATION_COUNT = 1000;
const MAX_EXECUTED_STEP_COUNT = 100_000;

export const iterationCountSchema = integerSchema.refine(
  (iterationCount) => iterationCount >= 0 && iterationCount <= MAX_ITERATION_COUNT,
  `Expected a count from 0 to ${MAX_ITERATION_COUNT}`,
);

/** Throws a UsageError at `position` if `stepCount` exceeds `MAX_EXECUTED_STEP_COUNT`. */
export function assertExecutedStepCount(stepCount: number, position?: SourcePosition): void {
  if (stepCount <= MAX_EXECUTED_STEP_COUNT) return;
  throw new UsageError({
    message: `Counting every iteration of repeat, the scenario runs at least ${stepCount} steps, and the limit is ${MAX_EXECUTED_STEP_COUNT}`,
    hint: 'The counts of nested repeat steps multiply. Reduce a count, or split the scenario.',
    position,
  });
}

export const repeatStep = defineStep({
  verb: 'repeat',
  description: 'Runs steps a number of times.',
  argument: iterationCountSchema,
  options: {
    steps: nestedStepListSchema.describe('The steps of one iteration'),
    as: variableNameSchema.optional().describe('A variable that gets the iteration number, from 1'),
  },
  traits: { repeatsSteps: true },
  async run({ step, record, run, variables }, iterationCount, { steps, as: variableName }): Promise<void> {
    // The loader cannot validate an `iterationCount` that is known only at runtime.
    assertExecutedStepCount(record.index + 1 + iterationCount * steps.length, step.source);
    for (let iteration = 1; iteration <= iterationCount; iteration++) {
      if (variableName) variables.set(variableName, iteration);
      await run(steps);
    }
  },
});
