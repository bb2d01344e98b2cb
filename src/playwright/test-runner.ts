import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Page, type TestInfo, test } from '@playwright/test';
import { findActiveProject } from '../config/active-project.ts';
import { addConfiguredOverlays } from '../config/configured-overlays.ts';
import { hasUserReporter } from '../config/entry-points.ts';
import { getRunConfig } from '../config/run-config.ts';
import { clearClipboard } from '../driver/clipboard.ts';
import { LongPolls } from '../driver/long-polls.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import { takeScreenshot } from '../driver/screenshot.ts';
import { registerSensitiveTexts } from '../driver/sensitive-texts.ts';
import { SCREENSHOT_ATTACHMENT, TIMELINE_ATTACHMENT } from '../model/timeline.ts';
import type { ActorProvider } from '../runner/actors.ts';
import type { Overlay } from '../runner/overlays.ts';
import { createRunner, type Runner } from '../runner/runner.ts';
import type { Secrets } from '../shared/secrets.ts';
import type { Settings } from '../shared/settings.ts';
import type { Variables } from '../shared/variables.ts';
import type { StepSource } from './contracts/contract-observer.ts';
import { createContractObservers } from './contracts/create-observers.ts';
import { formatTestError, getRedactedTimeline } from './format-test-error.ts';
import { createStepReporting, type TraceOption } from './internals/step-reporting.ts';
import { createTestRunServices } from './run-services.ts';

const SCREENSHOT_TIMEOUT_MS = 3000;

export interface TestSetup extends StepSource {
  page: Page;
  baseURL?: string;
  settings: Settings;
  secrets: Secrets;
  trace: TraceOption;
  testIdAttribute: string;
  skipsInferredRowEvents?: boolean;
  /** The overlays of a scenario, with its variables. */
  scenarioOverlays?: { overlays: Overlay[]; variables: Variables };
  actorProvider?: ActorProvider;
  /** Called before each step with the step's maximum duration. */
  extendTimeout?(durationMs: number): void;
}

/**
 * Playwright steps add overhead, and only traces, headed runs and other reporters use them. The cortex-test reporter
 * reads the timeline.
 */
function shouldReportSteps({ config, project }: TestInfo): boolean {
  const { isTraced, headed } = getRunConfig();
  return Boolean(isTraced || headed || project.use.trace || hasUserReporter(config));
}

/**
 * Creates a runner that reports its steps and screenshots to `testInfo`. Must be called during the setup of a boxed
 * fixture.
 */
export async function startRunner(
  testSetup: TestSetup,
  testInfo: TestInfo,
  { shouldObserveContracts = true }: { shouldObserveContracts?: boolean } = {},
): Promise<Runner> {
  const isStepReportingEnabled = shouldReportSteps(testInfo);
  const runner: Runner = await createRunner({
    ...testSetup,
    longPolls: new LongPolls(join(getRunConfig().tempDir, 'long-polls')),
    services: {
      compareScreenshot: async (request) =>
        (await import('./screenshots/compare-screenshot.ts')).compareScreenshot(request, testInfo),
      ...createTestRunServices(testSetup, testInfo),
      ...(await createStepReporting(testSetup.trace, testInfo)),
    },
    wrapStep({ title, source, actor }, runStep, maxTimeoutMs) {
      // A step may wait `maxTimeoutMs` for its target and for its outcome, and five times as long for pending work.
      testSetup.extendTimeout?.(7 * maxTimeoutMs);
      // Playwright's reporters print each step's error, so it is redacted inside the step.
      const runStepWithFormattedError = (): ReturnType<typeof runStep> =>
        runStep().catch((error) => Promise.reject(formatTestError(error, runner)));
      return isStepReportingEnabled
        ? test.step(actor ? `${actor}: ${title}` : title, runStepWithFormattedError, { location: source })
        : runStepWithFormattedError();
    },
    async attachImage(name, pngBuffer) {
      const path = testInfo.outputPath(
        `${testInfo.attachments.length + 1}-${name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60)}.png`,
      );
      await writeFile(path, pngBuffer);
      testInfo.attachments.push({ name, contentType: 'image/png', path });
    },
  });
  const { scenarioOverlays, registry } = testSetup;
  if (scenarioOverlays) runner.overlays.addOverlays(scenarioOverlays.overlays, { ...scenarioOverlays, registry });
  addConfiguredOverlays(runner, findActiveProject());
  if (shouldObserveContracts) runner.addObservers(await createContractObservers(runner, testInfo, testSetup));
  return runner;
}

/**
 * Calls `useRunner` with a new runner, then waits for asynchronous failures, and attaches the timeline and any failure
 * screenshot.
 */
export async function runWithRunner(
  testSetup: TestSetup,
  testInfo: TestInfo,
  useRunner: (runner: Runner) => Promise<void>,
): Promise<void> {
  await clearClipboard(testSetup.page);
  const runner = await startRunner(testSetup, testInfo);
  await useRunner(runner);
  let hasPassed = testInfo.errors.length === 0 && testInfo.status === 'passed';
  try {
    await runner.finishTest(hasPassed);
  } catch (error) {
    if (!hasPassed) return;
    hasPassed = false;
    runner.recordFailure(error);
    throw formatTestError(error, runner);
  } finally {
    // Interrupts any step of a TypeScript test that is still running.
    runner.interruptSteps();
    runner.stopDrivers();
    if (!hasPassed && testInfo.status !== 'skipped') await attachFailureScreenshot(runner.failedDriver, testInfo);
    // ANSI codes are stripped before redaction, because diff highlighting can split a secret.
    const thrownErrorMessages = testInfo.errors.map((testError) =>
      stripVTControlCharacters(testError.message ?? testError.value ?? ''),
    );
    const body = Buffer.from(JSON.stringify(getRedactedTimeline(runner, { thrown: thrownErrorMessages })));
    testInfo.attachments.push({ name: TIMELINE_ATTACHMENT, contentType: 'application/json', body });
  }
}

/** Returns undefined if the page has crashed or does not respond within `SCREENSHOT_TIMEOUT_MS`. */
export function takeFailureScreenshot(driver: PageDriver): Promise<Buffer | undefined> {
  return driver.runUnreported(() => takeScreenshot(driver, SCREENSHOT_TIMEOUT_MS)).catch(() => undefined);
}

/** Attaches a screenshot unless the test already has one, since the first is closest in time to the failure. */
export async function attachFailureScreenshot(driver: PageDriver, testInfo: TestInfo): Promise<void> {
  if (testInfo.attachments.some(({ name }) => name === SCREENSHOT_ATTACHMENT)) return;
  // A failure outside a step can quote the page too, and Playwright writes a snapshot of it unless there is a secret.
  const [body] = await Promise.all([takeFailureScreenshot(driver), registerSensitiveTexts(driver)]);
  if (body) testInfo.attachments.push({ name: SCREENSHOT_ATTACHMENT, contentType: 'image/png', body });
}
