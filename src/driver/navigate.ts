import type { Page, Response } from '@playwright/test';
import { StepFailure } from '../shared/failure.ts';
import { ActionExecutor } from './action-executor.ts';
import { createUnreachableAppError } from './browser-errors.ts';
import { INTERNALS } from './driver-internals.ts';
import type { LoadedPage, LoginRenewal, PageDriver } from './page-driver.ts';
import { finishActions } from './page-waits.ts';

const UNREACHABLE_ERROR_PATTERN =
  /(ERR|NS_ERROR)_(CONNECTION_REFUSED|UNKNOWN_HOST|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED)/;

/**
 * Runs `startNavigation` as an action step. Waits for the earlier steps' work first, because the navigation would
 * discard it.
 */
export async function runNavigation(
  step: ConstructorParameters<typeof ActionExecutor>[0],
  startNavigation: (page: Page, options: { waitUntil: 'commit'; timeout: number }) => Promise<Response | null>,
  { waitForIdle = true, renewLogin }: { waitForIdle?: boolean; renewLogin?: LoginRenewal } = {},
): Promise<void> {
  const { session: driver, timeoutMs } = step;
  if (waitForIdle) await finishActions(driver, { isNavigation: true });
  const { actionRecord, taskContext } = new ActionExecutor(step);
  const { deadline } = taskContext;
  actionRecord.isNavigation = true;
  driver.beginAction(actionRecord);
  driver[INTERNALS].eventLog.beginNavigation();
  const loadPage = async (detectsLoginForm: boolean): Promise<LoadedPage> => {
    const response = await driver.runMonitoredOperation(deadline, () =>
      startNavigation(driver.page, { waitUntil: 'commit', timeout: timeoutMs }).catch((error: Error) =>
        handleNavigationError(error, driver),
      ),
    );
    const [url, status] = [response?.url() ?? '', response?.status() ?? 200];
    if (status >= 500) throw new StepFailure({ kind: 'navigation-failed', message: describeStatus({ url, status }) });
    if (status >= 400) driver.addWarning(describeStatus({ url, status }));
    return { url, status, hasPasswordField: await driver.runQuery('waitForPageLoad', { detectsLoginForm }, deadline) };
  };
  const loadedPage = await loadPage(renewLogin !== undefined);
  if (!(await renewLogin?.(loadedPage))) return;
  driver.removeWarning(describeStatus(loadedPage));
  deadline.restartTimer();
  await loadPage(false);
}

/** Throws if reloading the page would submit a form again. */
export function assertReloadIsRepeatable(driver: PageDriver): void {
  if (driver[INTERNALS].pageHealth.isPostResponse(driver.page))
    throw new StepFailure({
      kind: 'navigation-failed',
      message: 'The page is the response to a POST, so each reload would submit its form again',
      hint: 'Poll with `open` instead of `reload`.',
    });
}

function describeStatus({ url, status }: Pick<LoadedPage, 'url' | 'status'>): string {
  return `${url} responded with status ${status}`;
}

function handleNavigationError(error: Error, { baseURL }: PageDriver): null {
  const reason = (error.message.split('\n')[0] ?? '').replace(/^page\.\w+: /, '');
  if (/Download is starting|interrupted by another navigation/.test(reason)) return null;
  if (UNREACHABLE_ERROR_PATTERN.test(reason) && baseURL && reason.includes(new URL(baseURL).host)) {
    throw createUnreachableAppError(baseURL);
  }
  const hint =
    /invalid URL/.test(reason) && !baseURL
      ? 'A relative URL requires a base URL: pass --base-url, or set `use.baseURL`.'
      : undefined;
  throw new StepFailure({ kind: 'navigation-failed', message: `The page could not be loaded: ${reason}`, hint });
}
