import type { TestInfo } from '@playwright/test';
import { Deadline } from '../../driver/deadline.ts';
import { finishActions } from '../../driver/page-waits.ts';
import type { Runner } from '../../runner/runner.ts';
import { StepInterruption } from '../../shared/failure.ts';
import { formatTestError } from '../format-test-error.ts';
import type { ActorLogin } from '../login/actor-login.ts';
import { AfterStepsRunner } from './after-steps.ts';
import type { ScenarioRun } from './scenario-run.ts';

/** Runs `scenario.steps`. Returns an array with the error that stopped them, or an empty array. */
async function runMainSteps({ scenario, variables }: ScenarioRun, runner: Runner): Promise<unknown[]> {
  try {
    await runner.runSteps(scenario.steps, variables);
    if (scenario.after.length > 0) for (const driver of runner.actors.drivers) await finishActions(driver);
    return [];
  } catch (error) {
    return [formatTestError(error, runner)];
  }
}

export async function runScenario(
  scenarioRun: ScenarioRun,
  runner: Runner,
  logins: ActorLogin[],
  testInfo: TestInfo,
): Promise<void> {
  const { driver } = runner;
  scenarioRun.driver = driver;
  if (logins.length > 0) {
    const { startLogins } = await import('../login/scenario-logins.ts');
    await startLogins(logins, scenarioRun, runner, testInfo).catch((error) => {
      throw formatTestError(error, runner);
    });
  }
  const afterStepsRunner = new AfterStepsRunner(scenarioRun, runner, testInfo);
  // The deadline is the maximum timer delay until `waitForCompletion` shortens it. It is required because a custom step
  // may ignore the interruption.
  const deadline = new Deadline(2 ** 31 - 1);
  let areMainStepsRunning = true;
  const completionPromise = deadline
    .racePromise(runMainSteps(scenarioRun, runner))
    .then(async (errors = [new StepInterruption()]) => {
      areMainStepsRunning = false;
      if (errors.length > 0) runner.recordFailure(errors[0]);
      await afterStepsRunner.runSteps(errors);
      return errors;
    });
  scenarioRun.waitForCompletion = async () => {
    if (areMainStepsRunning) {
      runner.interruptSteps();
      deadline.restartTimer(driver.settings.stepTimeout);
    }
    await completionPromise;
  };
  const errors = await completionPromise;
  // Playwright has already recorded the interruption or the timeout.
  if (errors.length > 0 && !(errors[0] instanceof StepInterruption)) throw errors[0];
}
