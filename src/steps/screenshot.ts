import { takeScreenshot } from '../driver/screenshot.ts';
import { defineStep } from '../runner/step-definition.ts';
import { nameSchema } from '../shared/schemas.ts';

export const screenshotStep = defineStep({
  verb: 'screenshot',
  description: "Saves a screenshot of the idle page under this name, among the test's attachments.",
  argument: nameSchema,
  traits: { isDeniedToModels: true },
  async run({ session, timeoutMs, attachImage }, title): Promise<Buffer> {
    await session.waitForPageIdle(timeoutMs);
    const pngBuffer = await takeScreenshot(session, timeoutMs);
    await attachImage?.(session.secrets.redactText(title), pngBuffer);
    return pngBuffer;
  },
});
