import { assertPageHealthy, requireIdlePage } from '../driver/page-waits.ts';
import { defineStep } from '../runner/step-definition.ts';
import { nestedStepListSchema, nestedStepSchema } from '../runner/step-schema.ts';

export const conditionSchema = nestedStepSchema
  .refine(({ verb }) => verb === '' || verb.startsWith('expect'), 'Expected a check, such as { expectText: Welcome }')
  .meta({ nested: 'step', description: 'One `expect…` step' });

export const ifStep = defineStep({
  verb: 'if',
  description: 'Evaluates a check once, when the page is idle, and runs the matching branch.',
  argument: conditionSchema,
  options: {
    // biome-ignore lint/suspicious/noThenProperty: `then` is a scenario key, and its value is never a function
    then: nestedStepListSchema.optional().describe('The steps to run if the check passes'),
    else: nestedStepListSchema.optional().describe('The steps to run if the check fails'),
  },
  requiredOptionAlternatives: ['then', 'else'],
  traits: { isConditional: true },
  formatTitle: ({ verb, argument }) =>
    `${verb} ${typeof argument === 'object' ? JSON.stringify(argument) : (argument ?? '')}`,
  async run({ session, record, timeoutMs, holds: evaluateCondition, run }, condition, options): Promise<void> {
    await requireIdlePage(session, 'the condition', timeoutMs);
    const isConditionMet = await evaluateCondition(condition);
    if (!isConditionMet) await assertPageHealthy(session);
    record.notes = [isConditionMet ? 'The condition was true.' : 'The condition was false.'];
    await run((isConditionMet ? options.then : options.else) ?? []);
  },
});
