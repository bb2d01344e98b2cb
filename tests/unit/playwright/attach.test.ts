import { expect, test } from 'vitest';
import * as z from 'zod';
import { attach } from '../../../src/playwright/attach.ts';
import { defineStep } from '../../../src/runner/step-definition.ts';
import { createFakePage } from '../driver/fakes.ts';

test('attach exposes the custom steps of the `steps` setting', async () => {
  const greetStep = defineStep({
    verb: 'greet',
    description: 'Greets.',
    argument: z.string(),
    run: async (_context, name) => `Hello, ${name}`,
  });
  const cortex = await attach(createFakePage(), { steps: [greetStep] });
  expect(await Object(cortex).greet('Kim')).toBe('Hello, Kim');
  await cortex.detach();
});
