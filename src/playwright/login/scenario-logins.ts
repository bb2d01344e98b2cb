// Connects the logins of a scenario's actors to its runner.
import type { TestInfo } from '@playwright/test';
import type { LoadedPage, PageDriver } from '../../driver/page-driver.ts';
import type { Runner } from '../../runner/runner.ts';
import type { Failure } from '../../shared/failure.ts';
import { isLoginUrl } from '../../shared/request-classification.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import { ReusablePage } from '../internals/reusable-page.ts';
import type { ScenarioRun } from '../scenarios/scenario-run.ts';
import type { ActorLogin } from './actor-login.ts';
import {
  findBrowserEvidence,
  findRequestEvidence,
  type LogoutEvidence,
  listPasswordEvidence,
} from './logout-evidence.ts';
import { listScenarioSteps } from './logout-steps.ts';
import { applyLoginResult } from './run-login.ts';

/** Applies the first actor's login, and monitors all `logins` for a logout. Throws if one of them has failed. */
export async function startLogins(
  logins: ActorLogin[],
  scenarioRun: ScenarioRun,
  runner: Runner,
  testInfo: TestInfo,
): Promise<void> {
  const { driver } = runner;
  const firstLogin = logins.find(({ actor }) => actor === scenarioRun.actors[0]);
  const login = logins.find(({ result }) => !('state' in result)) ?? firstLogin;
  try {
    if (login) await applyLoginResult(login.result, runner, testInfo);
  } finally {
    for (const warning of logins.flatMap(({ warnings }) => warnings.splice(0))) driver.addWarning(warning);
  }
  if (firstLogin?.isShared)
    driver.getLoginRenewal = (url) =>
      isLoginUrl(url) || !isFirstInteraction(runner)
        ? undefined
        : (loadedPage) => driver.runUnreported(() => renewLogin(firstLogin, driver, loadedPage));
  runner.addObservers([
    {
      async handleTestEnd(_driver, hasPassed) {
        for (const actorLogin of logins) await reportLogout(actorLogin, scenarioRun, runner, hasPassed);
        if (testInfo.status === 'failed') await explainFailure(logins, runner);
      },
    },
  ]);
}

/**
 * Replaces `login` if the scenario's first step was refused and the login is invalid. After any other step, the lost
 * session could be that step's effect, which the scenario must see.
 */
async function renewLogin(login: ActorLogin, driver: PageDriver, loadedPage: LoadedPage): Promise<boolean> {
  const { url, status, hasPasswordField } = loadedPage;
  if (!url) return false;
  const evidence: LogoutEvidence[] =
    status === 401 || isLoginUrl(url) ? [{ kind: 'login-page' }] : listPasswordEvidence(hasPasswordField, url);
  if (evidence.length === 0) return false;
  login.reportEvidence(evidence, false);
  if (!(await login.findInvalidation())) return false;
  await login.acquireLogin(false);
  for (const warning of login.warnings.splice(0)) driver.addWarning(warning);
  if (!('state' in login.result)) return false;
  await ReusablePage.applyStorageState(driver.page.context(), login.result.state, true);
  return true;
}

/** True if the steps before the running one cannot have ended the session, as `setClock` and `mock` cannot. */
function isFirstInteraction({ timeline }: Runner): boolean {
  return timeline.steps.slice(0, -1).every(({ verb }) => {
    const { runsFlow, switchesActor, affectsLaterPages, sendsRequest } = getBuiltInTraits(verb);
    return runsFlow || switchesActor || (affectsLaterPages && !sendsRequest);
  });
}

async function reportLogout(
  login: ActorLogin,
  { scenario }: ScenarioRun,
  runner: Runner,
  hasPassed: boolean,
): Promise<void> {
  const { actor, result, isShared } = login;
  const { steps, events, failure } = runner.timeline;
  if (!isShared || !('state' in result)) return login.reportEvidence([], hasPassed);
  const actorEvents = events.filter((event) => steps[event.step ?? -1]?.actor === actor.name);
  const driver = runner.actors.findDriver(actor.name);
  // A lost login does not cause a server error, so that failure is not worth a probe.
  const isServerError = actorEvents.some(
    (event) => event.type === 'request' && event.step === failure?.step && (event.status ?? 0) >= 500,
  );
  login.reportEvidence(
    [
      ...findRequestEvidence(actorEvents, listScenarioSteps(scenario)),
      ...(driver ? await findBrowserEvidence(driver, result.state) : []),
      ...(hasPassed || isServerError ? [] : [{ kind: 'failure' as const }]),
    ],
    hasPassed,
  );
}

/** Adds to the failure's hint that the failing actor's login is invalid, if it is. */
async function explainFailure(logins: ActorLogin[], { timeline }: Runner): Promise<void> {
  const failure = timeline.failure as Failure | undefined;
  const login = logins.find(({ actor }) => actor.name === timeline.steps[failure?.step ?? -1]?.actor);
  const explanation = failure && (await login?.findInvalidation());
  if (explanation) failure.hint = [explanation, failure.hint].filter(Boolean).join('\n');
}
