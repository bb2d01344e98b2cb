// Collects the evidence that a scenario has ended its login's session. It sends no request.

import { Deadline } from '../../driver/deadline.ts';
import { callWithEmptyStack } from '../../driver/empty-stack.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import type { LoginState } from '../../injected/tasks/login-state.ts';
import type { TimelineEvent } from '../../model/timeline.ts';
import type { Step } from '../../runner/step-definition.ts';
import { getRequestPattern, isLoginUrl, isMutatingRequest } from '../../shared/request-classification.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import type { StorageState } from '../internals/reusable-page.ts';
import { isLogoutTarget } from './logout-steps.ts';

export interface LogoutEvidence {
  /**
   * `logout`: a logout request succeeded. `removed` and `changed`: a cookie or storage entry of the login did.
   * `rejected`: a request got status 401. `session-request`: a mutating request concerned sessions or credentials.
   * `login-page` and `password-field`: the app showed one.
   * `failure`: the scenario failed. `own-login`: it logged in as the same user.
   */
  kind:
    | 'logout'
    | 'removed'
    | 'changed'
    | 'rejected'
    | 'session-request'
    | 'login-page'
    | 'password-field'
    | 'failure'
    | 'own-login';
  /** The name of the cookie or storage entry, the request pattern, or the page's path. */
  subject?: string;
}

const CREDENTIAL_NAME_PATTERN = /^(?!.*([cx]srf|forgery|state|nonce)).*(sess|auth(?!or\b)|token|jwt|(?<![a-z])sid\b)/i;
const SESSION_REQUEST_PATTERN = /^(?!GET )\w+ .*(session|auth(?!ors?\b)|token|revoke|password)/i;
const EVALUATION_TIMEOUT_MS = 1000;

/** True if `evidence` shows a logout, so that the login need not be probed. */
export function isConclusive({ kind, subject = '' }: LogoutEvidence): boolean {
  return kind === 'logout' || (kind === 'removed' && CREDENTIAL_NAME_PATTERN.test(subject));
}

/** Returns the patterns of the requests whose latest status is 401. A token refresh is followed by a success. */
export function listRejectedRequests(events: readonly TimelineEvent[]): string[] {
  const statusByPattern = new Map(
    events.flatMap((event) => (event.type === 'request' ? [[getRequestPattern(event), event.status] as const] : [])),
  );
  return [...statusByPattern].filter(([, status]) => status === 401).map(([pattern]) => pattern);
}

/** `events` and `steps` are those of the scenario. */
export function findRequestEvidence(events: readonly TimelineEvent[], steps: Step[]): LogoutEvidence[] {
  const requests = events.filter((event) => event.type === 'request');
  const requestLines = [
    ...requests.filter(isMutatingRequest).map(getRequestPattern),
    ...steps.filter(({ verb }) => getBuiltInTraits(verb).sendsRequest).map(({ argument }) => String(argument)),
  ];
  const evidence: LogoutEvidence[] = [
    ...listRejectedRequests(events).map((subject) => ({ kind: 'rejected' as const, subject })),
    ...[...new Set(requestLines)]
      .filter((requestLine) => SESSION_REQUEST_PATTERN.test(requestLine))
      .map((subject) => ({ kind: 'session-request' as const, subject })),
  ];
  if (requests.some(({ url, status = 400 }) => status < 400 && isLogoutTarget(url))) evidence.push({ kind: 'logout' });
  if (events.some((event) => event.type === 'route' && URL.canParse(event.url) && isLoginUrl(event.url)))
    evidence.push({ kind: 'login-page' });
  return evidence;
}

/** Apps change many values in ordinary use, so only the change of a possible credential is evidence. */
function compareEntry(
  { name, value, httpOnly }: { name: string; value: string; httpOnly?: boolean },
  currentValue: string | null | undefined,
): LogoutEvidence[] {
  if (currentValue === value || !value) return [];
  if (!currentValue) return [{ kind: 'removed', subject: name }];
  return httpOnly || CREDENTIAL_NAME_PATTERN.test(name) ? [{ kind: 'changed', subject: name }] : [];
}

/** Resolves to undefined if the page of `driver` has navigated, has crashed or does not respond. */
export async function readLoginState(driver: PageDriver, storageKeys: string[] = []): Promise<LoginState | undefined> {
  const deadline = new Deadline(EVALUATION_TIMEOUT_MS);
  return (await deadline.racePromise(driver.tryTask('readLoginState', storageKeys, deadline)))?.result;
}

export function listPasswordEvidence(hasPasswordField: boolean | undefined, url: string): LogoutEvidence[] {
  return hasPasswordField ? [{ kind: 'password-field', subject: new URL(url).pathname }] : [];
}

/** Compares the cookies of `driver`, and its page's local storage, with the login's `state`, and examines that page. */
export async function findBrowserEvidence(driver: PageDriver, state: StorageState): Promise<LogoutEvidence[]> {
  const { page } = driver;
  const storedEntries =
    state.origins.find(({ origin }) => origin === URL.parse(page.url())?.origin)?.localStorage ?? [];
  const storageKeys = storedEntries.map(({ name }) => name);
  const [cookies, loginState] = await driver.runUnreported(() =>
    Promise.all([
      state.cookies.length > 0 ? callWithEmptyStack(() => page.context().cookies()).catch(() => undefined) : undefined,
      readLoginState(driver, storageKeys),
    ]),
  );
  const cookieEvidence = state.cookies.flatMap((stored) => {
    const cookie = cookies?.find(
      ({ name, domain, path }) => name === stored.name && domain === stored.domain && path === stored.path,
    );
    return cookies ? compareEntry(stored, cookie?.value) : [];
  });
  return [
    ...listPasswordEvidence(loginState?.hasPasswordField, page.url()),
    ...cookieEvidence,
    ...storedEntries.flatMap((stored, index) =>
      loginState ? compareEntry(stored, loginState.storedValues[index]) : [],
    ),
  ];
}
