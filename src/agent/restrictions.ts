import type { Route } from '@playwright/test';
import { createOriginDeniedFailure, isUrlAllowed } from '../driver/agent-restrictions.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import { createPolicyFailure, evaluatePolicy } from '../driver/policy.ts';
import type { ActionNode, Screen } from '../model/page-contract.ts';
import type { TimelineStep } from '../model/timeline.ts';
import { type Failure, StepFailure } from '../shared/failure.ts';
import { createPolicyTarget } from './capabilities.ts';

/** Returns the origins of `baseURL`, the current page and `settings.planner.origins`. */
export function getAllowedOrigins({ baseURL = '', page, settings }: PageDriver): Set<string> {
  const urls = [baseURL, page.url(), ...settings.planner.origins].filter((url) => /^(https?|file):/.test(url));
  return new Set(urls.map((url) => new URL(url).origin));
}

/**
 * Calls `runOperation` with the agent restrictions for `goal` applied. Signals are matched against all events since
 * `timelineStep` started.
 */
export async function runWithRestrictions<Result>(
  { session: driver, record: timelineStep }: { session: PageDriver; record?: TimelineStep },
  { goal, approve = false }: { goal: string; approve?: boolean },
  runOperation: () => Promise<Result>,
): Promise<Result> {
  const { services } = driver;
  const goalTokens = goal.split(/[\s"'“”`,;()]+/).flatMap((token) => [token, token.replace(/\.$/, '')]);
  const canUploadFile = (path: string): boolean =>
    goalTokens.includes(path) || (/\s/.test(path) && goal.includes(path));
  const { presenter } = services;
  if (services.isHeaded && presenter === undefined)
    services.presenter = (await import('./presenter.ts')).createPresenter();
  driver.agentRestrictions = { origins: getAllowedOrigins(driver), approve, canUploadFile };
  const endCompositeStep = timelineStep && driver.events.beginCompositeStep(timelineStep);
  try {
    const result = await runOperation();
    const url = driver.page.url();
    if (!isUrlAllowed(driver.agentRestrictions, url)) throw new StepFailure(createOriginDeniedFailure(url));
    return result;
  } finally {
    driver.agentRestrictions = undefined;
    services.presenter = presenter;
    endCompositeStep?.();
  }
}

/**
 * Blocks cross-origin top-level navigations before the request is sent, including those started by scripts. Routing
 * disables the HTTP cache, so use it only while a model selects steps. Returns a function that removes the route.
 */
export async function blockCrossOriginNavigation(driver: PageDriver): Promise<() => Promise<void>> {
  const context = driver.page.context();
  const isCrossOrigin = (url: URL): boolean => !isUrlAllowed(driver.agentRestrictions, url.href);
  const handleRoute = (route: Route): Promise<void> => {
    const request = route.request();
    if (!request.isNavigationRequest() || isSubframeRequest(route)) return route.fallback();
    driver.reportFailure(createOriginDeniedFailure(request.url()));
    // A 204 response cancels the navigation and keeps the current document.
    return route.fulfill({ status: 204 });
  };
  await context.route(isCrossOrigin, handleRoute);
  return () => context.unroute(isCrossOrigin, handleRoute).catch(() => {});
}

function isSubframeRequest(route: Route): boolean {
  try {
    return route.request().frame().parentFrame() !== null;
  } catch {
    // `frame()` throws for the first request of a new tab, which precedes its frame.
    return false;
  }
}

/**
 * Returns the failure that `action` would cause under the policy and the current restrictions, as far as can be
 * determined before execution.
 */
export function precheckAction(driver: PageDriver, action: ActionNode, screen: Screen): Failure | undefined {
  const { services } = driver;
  if (action.href?.startsWith('http') && !isUrlAllowed(driver.agentRestrictions, action.href))
    return createOriginDeniedFailure(action.href);
  const policyTarget = createPolicyTarget(action, screen);
  const decision = evaluatePolicy(driver, policyTarget);
  if (decision === 'allow') return undefined;
  const canProceed = {
    deny: false,
    confirm: driver.agentRestrictions?.approve || services.confirmAction,
    handoff: services.handOffAction,
  }[decision];
  return canProceed ? undefined : createPolicyFailure(decision, policyTarget, true);
}
