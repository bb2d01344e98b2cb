import { type Cookie, request, type TestInfo } from '@playwright/test';
import { Deadline } from '../../driver/deadline.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { requireCompletedActions, waitForPendingWork } from '../../driver/page-waits.ts';
import type { Runner } from '../../runner/runner.ts';
import type { Step } from '../../runner/step-definition.ts';
import { StepFailure } from '../../shared/failure.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import { formatTestError } from '../format-test-error.ts';
import { attachFailureScreenshot } from '../test-runner.ts';
import type { ScenarioRun } from './scenario-run.ts';

function summarizeError(error: unknown): string {
  if (error instanceof StepFailure) return error.failure.message;
  return (error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '';
}

function closeTabs({ tabs }: PageDriver): Promise<unknown> {
  return Promise.allSettled(tabs.map((tab) => tab.close()));
}

/** Runs a scenario's `after` steps. Their `request` steps are sent even if the page or the browser has crashed. */
export class AfterStepsRunner {
  /** Each actor's cookies as of the latest step, saved because they cannot be read after a browser crash. */
  private readonly cookiesByDriver = new Map<PageDriver, Cookie[]>();
  private readonly driversWithLostPage = new Set<PageDriver>();

  /** Must be called before the scenario's first step, so that cookies are saved before each step. */
  constructor(
    private readonly scenarioRun: ScenarioRun,
    private readonly runner: Runner,
    private readonly testInfo: TestInfo,
  ) {
    if (scenarioRun.scenario.after.length > 0)
      runner.onBeforeStep = async () => void (await this.saveCookies(runner.driver));
  }

  /**
   * `errors` holds the main steps' error, if any. Failures are appended to it; `errors[0]` remains the test's failure,
   * and later ones become warnings.
   */
  async runSteps(errors: unknown[]): Promise<void> {
    const { runner, scenarioRun } = this;
    runner.recoverFromFailure = (error) => this.recoverFromPageFailure(error, errors);
    for (const steps of scenarioRun.scenario.after) {
      if (errors.length > 0) await this.recoverDrivers();
      await this.runStepList(steps).catch((error) => this.recordFailure(error, errors));
    }
    for (const driver of runner.actors.drivers) await driver.fallbackRequestContext?.dispose();
  }

  /** The next list starts as the first actor, and must neither race this list nor be skipped for its failure. */
  private async runStepList(steps: Step[]): Promise<void> {
    const { runner, scenarioRun } = this;
    await runner.runSteps(steps, scenarioRun.variables);
    if (runner.actors.activeName !== scenarioRun.actors[0].name) await requireCompletedActions(runner.driver);
  }

  private recordFailure(error: unknown, errors: unknown[]): void {
    const testError = formatTestError(error, this.runner);
    if (errors.push(testError) === 1) this.runner.recordFailure(testError);
    else this.runner.driver.addWarning(`An "after" step also failed: ${summarizeError(testError)}`);
  }

  /**
   * Resolves to true if `error` was caused by a crashed, unresponsive or closed page, in which case the remaining
   * `request` steps still run.
   */
  private async recoverFromPageFailure(error: unknown, errors: unknown[]): Promise<boolean> {
    const latestStep = this.runner.timeline.steps.at(-1);
    if (latestStep?.status === 'failed' && getBuiltInTraits(latestStep.verb).sendsRequest) return false;
    const { driver } = this.runner;
    if (!this.driversWithLostPage.has(driver)) await this.recoverDrivers();
    if (!this.driversWithLostPage.has(driver)) return false;
    this.recordFailure(error, errors);
    // With the tabs closed, the remaining page steps fail immediately instead of running against an unexpected state.
    await closeTabs(driver);
    this.runner.resumeSteps();
    return true;
  }

  /** Stores the cookies of the context of `driver`. Returns false if that context is closed. */
  private async saveCookies(driver: PageDriver): Promise<boolean> {
    const cookies = await driver.page
      .context()
      .cookies()
      .catch(() => undefined);
    if (cookies) this.cookiesByDriver.set(driver, cookies);
    return cookies !== undefined;
  }

  private async recoverDrivers(): Promise<void> {
    await attachFailureScreenshot(this.runner.failedDriver, this.testInfo);
    this.runner.resumeSteps();
    await Promise.all(this.runner.actors.drivers.map((driver) => this.recoverDriver(driver)));
  }

  /**
   * Replaces a crashed, unresponsive or closed tab. If the browser context is closed, creates a fallback request
   * context.
   */
  private async recoverDriver(driver: PageDriver): Promise<void> {
    // Limits a pending navigation to `stepTimeout`. Waiting for mutating requests would restart its full navigation
    // timeout.
    const pendingNavigation = driver.pendingNavigation?.then(() => true);
    if (pendingNavigation && !(await new Deadline(driver.settings.stepTimeout).racePromise(pendingNavigation)))
      await closeTabs(driver);
    await waitForPendingWork(driver, 'idle').catch(() => closeTabs(driver));
    const isContextOpen = await this.saveCookies(driver);
    if (isContextOpen && driver.tabs.length > 0) return;
    this.driversWithLostPage.add(driver);
    if (isContextOpen)
      await driver.page
        .context()
        .newPage()
        .catch(() => {});
    // Playwright applies the running test's options to the new context.
    else
      driver.fallbackRequestContext ??= await request.newContext({
        baseURL: driver.baseURL,
        storageState: { cookies: this.cookiesByDriver.get(driver) ?? [], origins: [] },
      });
  }
}
