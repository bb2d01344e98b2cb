import type { PageDriver } from '../driver/page-driver.ts';
import type { Inspection } from '../injected/authoring/protocol.ts';
import type { AuthoringTaskArguments, AuthoringTaskName, AuthoringTaskResult } from '../injected/authoring/tasks.ts';
import type { Runner } from '../runner/runner.ts';
import type { Step } from '../runner/step-definition.ts';
import { EnvironmentError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import { PAGE_LOAD_TIMEOUT_MS } from '../shared/settings.ts';
import type { AuthoringBrowser } from './authoring-browser.ts';

const MAX_ATTEMPT_COUNT = 10;

/**
 * Calls `runOperation` and retries it after each application error, which is added to `pageErrors`. Only scenarios fail
 * on application errors; authoring commands report them.
 */
export async function retryOnPageError<Result>(
  pageErrors: Set<string>,
  runOperation: () => Promise<Result>,
): Promise<Result> {
  for (let attemptCount = 1; ; attemptCount++) {
    try {
      return await runOperation();
    } catch (error) {
      const isApplicationError =
        error instanceof StepFailure && /^(action-failed|unexpected-dialog|page-error)$/.test(error.kind);
      if (
        !isApplicationError ||
        attemptCount === MAX_ATTEMPT_COUNT ||
        /stopped responding|closed|crashed/.test(error.message)
      )
        throw error;
      pageErrors.add(error.message);
    }
  }
}

/** Runs `step` exactly once and waits until the page is idle. Application errors are added to `pageErrors`. */
export async function runStepUntilIdle(runner: Runner, step: Step, pageErrors: Set<string>): Promise<void> {
  let hasRun = false;
  await retryOnPageError(pageErrors, async () => {
    if (!hasRun) {
      await runner.driver.throwIfFailed().catch((error: Error) => pageErrors.add(error.message));
      hasRun = true;
      await runner.runSteps([step]);
    }
    await runner.driver.waitForPageIdle();
  });
}

/**
 * Returns a rejection handler that rethrows a StepFailure as an EnvironmentError, because outside a scenario a page
 * that fails to load or respond is not a test failure.
 */
export function createEnvironmentErrorHandler({ secrets }: AuthoringBrowser): (error: unknown) => never {
  return (error) => {
    throw error instanceof StepFailure ? new EnvironmentError(secrets.redactText(error.message)) : error;
  };
}

/** Opens `authoringBrowser.url` and returns the page's errors and warnings. */
export async function openStartPage(authoringBrowser: AuthoringBrowser, runner: Runner): Promise<Set<string>> {
  const pageErrors = new Set<string>();
  await runStepUntilIdle(runner, { verb: 'open', argument: authoringBrowser.url.href, options: {} }, pageErrors).catch(
    createEnvironmentErrorHandler(authoringBrowser),
  );
  for (const warning of runner.takeWarnings()) pageErrors.add(warning);
  return pageErrors;
}

/** Like `driver.runQuery`, for the tasks that only the authoring script registers and `driver` therefore has no type for. */
export function runAuthoringQuery<Name extends AuthoringTaskName>(
  driver: PageDriver,
  task: Name,
  args: AuthoringTaskArguments<Name>,
  timeoutMs: number,
): Promise<AuthoringTaskResult<Name>> {
  return driver.runQuery(task as never, args as never, timeoutMs);
}

export function inspectPage(
  driver: PageDriver,
  collapseOptions: AuthoringTaskArguments<'inspectPage'>,
  pageErrors: Set<string>,
): Promise<Inspection> {
  return retryOnPageError(pageErrors, () =>
    runAuthoringQuery(driver, 'inspectPage', collapseOptions, PAGE_LOAD_TIMEOUT_MS),
  );
}
