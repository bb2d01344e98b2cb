import type { Locator } from '@playwright/test';
import * as z from 'zod';
import { Deadline } from '../driver/deadline.ts';
import { listLoadedFrames } from '../driver/loaded-frames.ts';
import type { ScreenshotComparison } from '../driver/run-services.ts';
import { captureWithMasks } from '../driver/screenshot.ts';
import { type ScopeElement, waitForStableScope } from '../driver/visual-state.ts';
import { MASK_ATTRIBUTE } from '../injected/protocol.ts';
import { defineStep } from '../runner/step-definition.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import { nameSchema, scopeOptionsShape, scopeSchema } from '../shared/schemas.ts';

const SCOPE_ATTRIBUTE = 'data-cortex-scope';

/** Playwright compares only locators, so the element has an attribute until the result is disposed. */
async function createScopeLocator({ frame, element }: ScopeElement): Promise<{ locator: Locator } & AsyncDisposable> {
  const toggleAttribute = (): Promise<unknown> =>
    element.evaluate((node, name) => node.toggleAttribute(name), SCOPE_ATTRIBUTE);
  await toggleAttribute();
  return {
    locator: frame.locator(`[${SCOPE_ATTRIBUTE}]`),
    // The document may have been replaced.
    [Symbol.asyncDispose]: async () => void (await toggleAttribute().catch(() => {})),
  };
}

export const expectScreenshotStep = defineStep({
  verb: 'expectScreenshot',
  description: 'Compares the idle viewport, or a scope, with a baseline image that `--update-snapshots` writes.',
  argument: nameSchema
    .refine(
      (name) => !/[\\/]/.test(name) && /[\p{L}\p{N}]/u.test(name),
      'Expected a name that has a letter or a digit, and no / or \\',
    )
    .describe("The baseline's name"),
  options: {
    ...scopeOptionsShape,
    mask: z
      .union([scopeSchema, z.array(scopeSchema)], 'Expected a target, a scope or a list of these')
      .optional()
      .describe('The targets or scopes to cover, because their content varies'),
  },
  role: 'asserts',
  traits: { isDeniedToModels: true },
  references: (_name, { mask = [] }) =>
    [mask].flat().flatMap((target) => (typeof target === 'string' ? { kind: 'element', target } : [])),
  async run({ session: driver, timeoutMs, record }, name, { mask = [], ...scopeOptions }) {
    const { compareScreenshot } = driver.services;
    if (!compareScreenshot)
      throw new UsageError({
        message: 'expectScreenshot runs only in a test, because its baseline belongs to a test file',
        hint: 'Run the scenario with `cortex-test`, or use the `cortex` fixture.',
      });
    // A condition has no timeout, which Playwright would take as an unlimited one.
    const captureTimeoutMs = timeoutMs || driver.settings.stepTimeout;
    const scope = await waitForStableScope(driver, 'the screenshot', scopeOptions, timeoutMs);
    await using scopeLocator = scope && (await createScopeLocator(scope));
    const masks = [mask].flat();
    const maskedFrames = masks.length > 0 ? listLoadedFrames(driver.page) : [];
    let comparison: ScreenshotComparison | undefined;
    try {
      for (const maskScope of masks) await driver.runQuery('maskMatches', maskScope, timeoutMs);
      await captureWithMasks(driver, captureTimeoutMs, [], async (secretMasks) => {
        comparison?.discardImages();
        comparison = await compareScreenshot({
          name: driver.secrets.redactText(name),
          subject: scopeLocator?.locator ?? driver.page,
          masks: [...secretMasks, ...maskedFrames.map((frame) => frame.locator(`[${MASK_ATTRIBUTE}]`))],
          timeoutMs: captureTimeoutMs,
          stepLocation: `${record.source?.file}:${record.source?.line}`,
        });
      });
    } finally {
      const deadline = new Deadline(captureTimeoutMs);
      await Promise.allSettled(
        maskedFrames.map((frame) => driver.runFrameTask(frame, 'clearMaskAttributes', null, deadline)),
      );
    }
    if (comparison?.warning) driver.addWarning(comparison.warning);
    if (comparison?.failure) throw new StepFailure(comparison.failure);
  },
});
