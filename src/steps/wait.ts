import { setTimeout as sleep } from 'node:timers/promises';
import { defineStep } from '../runner/step-definition.ts';
import { formatDuration } from '../shared/duration.ts';
import { durationSchema } from '../shared/schemas.ts';

export const waitStep = defineStep({
  verb: 'wait',
  synonymPattern: /^(sleep|pause)/i,
  description:
    'Waits for a fixed duration, such as `500ms`. Steps wait for the page by themselves, so it is seldom needed.',
  argument: durationSchema,
  formatTitle: formatDuration,
  getMaxDurationMs: (durationMs) => durationMs,
  async run({ session }, durationMs): Promise<void> {
    await session.runUntilFailure(() => sleep(durationMs));
  },
});
