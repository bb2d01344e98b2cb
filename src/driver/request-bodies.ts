// Reads what a page sent and received, only when a signal asks for it. The page reports small bodies with the request's
// result, and the browser has the others until the document is replaced.
import type { Request } from '@playwright/test';
import type { TimelineEvent } from '../model/timeline.ts';
import { FormFields, parseJsonBody } from '../shared/body-comparison.ts';
import { Deadline } from './deadline.ts';
import { INTERNALS } from './driver-internals.ts';
import type { PageDriver } from './page-driver.ts';
import type { CompletedRequest } from './request-failures.ts';

export type BodyResult = { body: unknown } | { unavailableReason: string };

const FORM_ENCODING_PATTERN = /^[^\s=&]+=/;

/** The page and the browser share no request id, so this is the request to the same URL that started closest in time. */
async function findBrowserRequest(request: CompletedRequest, driver: PageDriver): Promise<Request | undefined> {
  if (request.browserRequest) return request.browserRequest;
  const recentRequests = await Promise.all(driver.tabs.map((tab) => tab.requests()));
  const getDistanceMs = (candidate: Request): number => Math.abs(candidate.timing().startTime - request.startedAtMs);
  const candidates = recentRequests
    .flat()
    .filter((candidate) => candidate.method() === request.method && candidate.url() === request.url);
  const sameBodyCandidates = candidates.filter((candidate) => (candidate.postData() ?? undefined) === request.sentBody);
  return (sameBodyCandidates.length > 0 ? sameBodyCandidates : candidates)
    .toSorted((left, right) => getDistanceMs(left) - getDistanceMs(right))
    .at(0);
}

function parseSentText(text: string): unknown {
  const body = parseJsonBody(text);
  return body === text && FORM_ENCODING_PATTERN.test(text) ? new FormFields(new URLSearchParams(text)) : body;
}

async function readSentBody(request: CompletedRequest, driver: PageDriver): Promise<BodyResult> {
  if (request.sentBody !== undefined) return { body: parseSentText(request.sentBody) };
  const browserRequest = await findBrowserRequest(request, driver);
  const [buffer, contentType] = [browserRequest?.postDataBuffer(), browserRequest?.headers()['content-type']];
  if (!buffer && browserRequest && !contentType) return { unavailableReason: 'the request has none' };
  if (!buffer) return { unavailableReason: 'the browser does not expose it, as for a form that posts a file' };
  if (!contentType?.startsWith('multipart/')) return { body: parseSentText(buffer.toString()) };
  return new Response(new Uint8Array(buffer), { headers: { 'content-type': contentType } }).formData().then(
    (formData) => ({ body: new FormFields(formData) }),
    () => ({ unavailableReason: 'it is not valid form data' }),
  );
}

async function readReceivedBody(request: CompletedRequest, driver: PageDriver): Promise<BodyResult> {
  if (request.receivedBody !== undefined) return { body: parseJsonBody(request.receivedBody) };
  let browserRequest = await findBrowserRequest(request, driver);
  while (request.redirectUrl && browserRequest?.redirectedTo())
    browserRequest = browserRequest.redirectedTo() as Request;
  const deadline = new Deadline(driver.settings.stepTimeout);
  const readText = async (finalRequest: Request): Promise<string | undefined> => {
    if (!finalRequest.serviceWorker())
      await driver.runFrameTask(finalRequest.frame(), 'drainResponses', finalRequest.url(), deadline);
    return (await finalRequest.response())?.text();
  };
  const text = browserRequest && (await deadline.racePromise(readText(browserRequest).catch(() => undefined)));
  return text === undefined
    ? { unavailableReason: 'it is a redirect or a stream, or the browser discarded it when the page navigated' }
    : { body: parseJsonBody(text) };
}

const READERS = { body: readSentBody, response: readReceivedBody };
const resultsByEvent = new WeakMap<TimelineEvent, Partial<Record<keyof typeof READERS, Promise<BodyResult>>>>();

/** Returns the parsed `body` or `response` of the request that `event` reports. */
export function readRequestBody(
  driver: PageDriver,
  event: TimelineEvent,
  part: keyof typeof READERS,
): Promise<BodyResult> {
  const results = resultsByEvent.getOrInsert(event, {});
  results[part] ??= READERS[part](driver[INTERNALS].eventLog.requestsByEvent.get(event) as CompletedRequest, driver);
  return results[part];
}
