import type { TestInfo } from '@playwright/test';
import { SCREENSHOT_ATTACHMENT, type Timeline } from '../../model/timeline.ts';
import type { Runner } from '../../runner/runner.ts';
import type { Step } from '../../runner/step-definition.ts';
import { EnvironmentError } from '../../shared/diagnostics.ts';
import { StepFailure } from '../../shared/failure.ts';
import type { Variables } from '../../shared/variables.ts';
import { formatTestError, getRedactedTimeline } from '../format-test-error.ts';
import { ReusablePage, type StorageState } from '../internals/reusable-page.ts';
import { startRunner, type TestSetup, takeFailureScreenshot } from '../test-runner.ts';
import type { LoginConfig } from './login-config.ts';
import { type PageSummary, summarizePage } from './login-probe.ts';

export interface SuccessfulLogin {
  state: StorageState;
  /** The page on which the flow ended. */
  landingPage?: PageSummary;
}

export type LoginResult = SuccessfulLogin | { timeline: Timeline; message: string; screenshot?: string };

/** Runs the login `steps` and returns the resulting storage state: cookies, local storage and IndexedDB. */
export async function runLoginSteps(runner: Runner, steps: Step[], variables: Variables): Promise<StorageState> {
  await runner.runSteps(steps, variables);
  // The request that sets the cookie or token may still be pending after the last step.
  await runner.driver.waitForPageIdle();
  await runner.finishTest(true);
  return runner.driver.page.context().storageState({ indexedDB: true });
}

/** Runs the login on `testSetup.page`. `isPageReusable` is true if the page can be reset for the next scenario. */
export async function performLogin(
  loginConfig: LoginConfig,
  testSetup: TestSetup,
  testInfo: TestInfo,
): Promise<{ result: LoginResult; isPageReusable: boolean }> {
  // Which test performs the login is nondeterministic, so the login is excluded from that test's contract observations.
  const runner = await startRunner(testSetup, testInfo, { shouldObserveContracts: false });
  const { driver } = runner;
  try {
    const state = await runLoginSteps(runner, [loginConfig.step], loginConfig.variables);
    const landingPage = await summarizePage(driver).catch(() => undefined);
    return { result: { state, landingPage }, isPageReusable: !driver.hasPersistentState };
  } catch (error) {
    runner.recordFailure(error);
    const { message } = formatTestError(error, runner) as Error;
    const screenshot = (await takeFailureScreenshot(driver))?.toString('base64');
    return { result: { timeline: getRedactedTimeline(runner), message, screenshot }, isPageReusable: false };
  } finally {
    runner.stopDrivers();
  }
}

/** Applies the login's storage state to the context of `runner`. Rethrows a failed login as this test's failure. */
export async function applyLoginResult(result: LoginResult, runner: Runner, testInfo: TestInfo): Promise<void> {
  const context = runner.driver.page.context();
  if ('state' in result)
    return ReusablePage.applyStorageState(context, result.state, Boolean(testInfo.project.use.storageState));
  const { timeline, message, screenshot } = result;
  runner.replaceTimeline(timeline);
  const screenshotBuffer = screenshot && Buffer.from(screenshot, 'base64');
  if (screenshotBuffer)
    testInfo.attachments.push({ name: SCREENSHOT_ATTACHMENT, contentType: 'image/png', body: screenshotBuffer });
  if (timeline.environmentError) throw new EnvironmentError(timeline.environmentError);
  throw timeline.failure ? new StepFailure(timeline.failure) : new Error(message);
}
