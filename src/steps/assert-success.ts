import { defineStep } from '../runner/step-definition.ts';
import { describeSignal, signalListSchema } from '../signals/schema.ts';
import { waitForSignals } from '../signals/wait-for-signals.ts';

export const assertSuccessStep = defineStep({
  verb: 'assertSuccess',
  description: 'Checks that each signal has occurred since the last action step began.',
  argument: signalListSchema.describe('A list of signals, all required'),
  role: 'asserts',
  traits: { checksSignals: true },
  formatTitle: (expectedSignals) => expectedSignals.map(describeSignal).join(', '),
  references: (expectedSignals) =>
    expectedSignals.flatMap(({ definition, args }) => definition.getReferences?.(args) ?? []),
  run: (context, expectedSignals) => waitForSignals(expectedSignals, context),
});
