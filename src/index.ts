export { type AttachedCortex, attach } from './playwright/attach.ts';
export { expect } from './playwright/contracts/expect.ts';
export type { Cortex } from './playwright/cortex.ts';
export { defineConfig } from './playwright/define-config.ts';
export { test } from './playwright/fixture.ts';
export { defineStep } from './runner/step-definition.ts';
export { StepFailure } from './shared/failure.ts';
export type { SettingsInput as CortexOptions } from './shared/settings.ts';
export { z } from './shared/zod-subset.ts';
