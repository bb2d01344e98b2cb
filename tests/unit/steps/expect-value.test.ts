import { expect, test } from 'vitest';
import type { StepContext } from '../../../src/runner/step-definition.ts';
import { expectValueStep } from '../../../src/steps/expect-value.ts';

test('a JSON null satisfies no text match', async () => {
  const context = { session: {}, step: { argument: '${order.id}', options: {} } } as StepContext;
  const options = { matches: { regex: '\\w+' } };
  await expect(expectValueStep.run(context, 'null', options)).resolves.toBeUndefined();
  await expect(expectValueStep.run(context, null, options)).rejects.toThrow('but it was null');
});
