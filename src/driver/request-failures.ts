// Decides whether a completed request failed, and whether a later request made up for that.
import type { Request } from '@playwright/test';
import type { RequestResult } from '../injected/protocol.ts';
import { getEndpointKey, isLoginUrl, isMutatingRequest } from '../shared/request-classification.ts';

export interface CompletedRequest extends RequestResult {
  /** True if the request was still pending at the end of the final wait. */
  isUnanswered?: boolean;
  /** True for a document request, such as a native form submission. */
  isNavigation?: boolean;
  /** The browser's error code, if there was no response. */
  networkError?: string;
  /** Set if the browser, and not the page, reported the result. */
  browserRequest?: Request;
}

/** Requests and actions after which the login page is the intended destination. */
const ENDS_AT_LOGIN_PATTERN = /(log|sign)[-_ ]?(out|off|up)|regist|password|create[-_ ]account|delete[-_ ]account/i;
/** Query parameters that select a record or an operation, unlike a token or an attempt number. */
const IDENTIFYING_PARAMETER_PATTERN =
  /(^|[-_.[])(ids?|uuid|key|name|slug|path|file|action|op|part|chunk|offset|index)(?![a-z])|[a-z](Ids?|Number|Index)$/;
/** The statuses after which clients repeat a request: expired credentials, a conflict or a rate limit. */
const RETRIED_CLIENT_STATUSES = [401, 403, 408, 409, 419, 425, 429];

/** Returns the cause of the failure as a predicate, such as `responded with status 403`, or undefined on success. */
export function describeRequestFailure(request: CompletedRequest, actionNames: string[] = []): string | undefined {
  const { status, errorProtocol, redirectUrl } = request;
  if (request.isUnanswered) return 'received no response';
  if (request.isAborted) return 'was aborted';
  if (status === undefined)
    return `failed with a network error${request.networkError ? ` (${request.networkError})` : ', or was blocked by CORS'}`;
  if (status >= 400) return `responded with status ${status}`;
  if (errorProtocol) return `responded with a ${errorProtocol} error`;
  const isLoginRedirect =
    redirectUrl !== undefined &&
    isMutatingRequest(request) &&
    isLoginUrl(redirectUrl) &&
    // A login may continue on another page, as with a second factor.
    (!isLoginUrl(request.url) || new URL(redirectUrl).pathname === new URL(request.url).pathname) &&
    ![new URL(request.url).pathname, ...actionNames].some((name) => ENDS_AT_LOGIN_PATTERN.test(name));
  return isLoginRedirect ? `was redirected to the login page ${new URL(redirectUrl).pathname}` : undefined;
}

/** True if the failed `request` leaves the page without data that exists. A 4xx status says that there is none. */
export function isServerOrNetworkFailure({ status, isAborted, isServerError }: CompletedRequest): boolean {
  return !isAborted && (status === undefined || status >= 500 || isServerError === true);
}

export function canBeRetried({ status, isNavigation, isUnanswered }: CompletedRequest): boolean {
  const isClientError = status !== undefined && status >= 400 && status < 500;
  return !isNavigation && !isUnanswered && (!isClientError || RETRIED_CLIENT_STATUSES.includes(status));
}

/** True if `laterRequest` is the successor of the aborted `failedRequest`, or a successful repeat of it. */
export function isSupersededBy(failedRequest: CompletedRequest, laterRequest: CompletedRequest): boolean {
  if (laterRequest === failedRequest || getEndpointKey(laterRequest) !== getEndpointKey(failedRequest)) return false;
  // Two aborted requests with equal timestamps must not supersede each other.
  if (failedRequest.isAborted)
    return (
      laterRequest.startedAtMs > failedRequest.startedAtMs ||
      (laterRequest.startedAtMs === failedRequest.startedAtMs && !laterRequest.isAborted)
    );
  // A retry may change the query, for a new token or attempt number. So does a loop over records, but that sends each
  // request directly after the previous response.
  const isSameTarget =
    laterRequest.url === failedRequest.url ||
    (getIdentifyingQuery(laterRequest) === getIdentifyingQuery(failedRequest) &&
      (failedRequest.status === 401 || !laterRequest.followsSameEndpoint));
  return (
    isSameTarget &&
    laterRequest.argumentsHash === failedRequest.argumentsHash &&
    laterRequest.startedAtMs >= failedRequest.endedAtMs &&
    describeRequestFailure(laterRequest) === undefined
  );
}

function getIdentifyingQuery({ url }: CompletedRequest): string {
  return String([...new URL(url).searchParams].filter(([name]) => IDENTIFYING_PARAMETER_PATTERN.test(name)));
}
