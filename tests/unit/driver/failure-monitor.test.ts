import { describe, expect, test } from 'vitest';
import { ExceptionMonitor } from '../../../src/driver/exception-monitor.ts';
import type { CompletedRequest } from '../../../src/driver/request-failures.ts';
import type { PageEvent } from '../../../src/model/page-events.ts';
import { APP_URL, createEventPipeline } from './fakes.ts';

const createOutcomeEvent = (names: string[], outcomeSource: 'event' | 'state' = 'event'): PageEvent => ({
  type: 'outcome',
  ok: false,
  names,
  via: outcomeSource,
});

describe('failure attribution', () => {
  test('a late outcome fails the earlier action that it names', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('save');
    beginAction('close');
    eventLog.addEvent(createOutcomeEvent(['save']));
    expect(await takeFailure()).toMatchObject({ kind: 'action-failed', step: 0 });
  });

  test('of two actions with one name, the origin selects the owner, and the latest is the default', () => {
    const { failureMonitor, beginAction } = createEventPipeline();
    const [firstAction, secondAction] = [beginAction('save'), beginAction('save')];
    expect(failureMonitor.findOwningAction(createOutcomeEvent(['save']), { actionId: 0 })).toBe(firstAction);
    expect(failureMonitor.findOwningAction(createOutcomeEvent(['save']))).toBe(secondAction);
  });

  test('an outcome without a name belongs to the latest named action', () => {
    const { failureMonitor, beginAction } = createEventPipeline();
    const namedAction = beginAction('save');
    beginAction('', { names: [] });
    expect(failureMonitor.findOwningAction(createOutcomeEvent([]))).toBe(namedAction);
  });

  test('an outcome with another id fails a declared action only if its handlers reported it', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('save', { hasDeclaredId: true });
    eventLog.addEvent(createOutcomeEvent(['sync']));
    eventLog.addEvent(createOutcomeEvent(['sync'], 'state'), { origin: { actionId: 0 } });
    expect(await takeFailure()).toBeUndefined();
    eventLog.addEvent(createOutcomeEvent(['sync']), { origin: { actionId: 0 } });
    expect(await takeFailure()).toMatchObject({ step: 0 });
  });

  test('`outcome: error` stores the failure on the action and does not report it', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    const actionRecord = beginAction('save', {}, { outcome: 'error' });
    eventLog.addEvent(createOutcomeEvent(['save']));
    expect(actionRecord.evidence.getFailure()?.kind).toBe('action-failed');
    expect(await takeFailure()).toBeUndefined();
  });

  test('a failure is thrown once', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('save');
    eventLog.addEvent(createOutcomeEvent(['save']));
    expect(await takeFailure()).toMatchObject({ step: 0 });
    expect(await takeFailure()).toBeUndefined();
  });
});

describe('an uncaught error', () => {
  const VENDOR_URL = 'https://cdn.example.org/bundle.js';
  const throwInScript = (exceptionMonitor: ExceptionMonitor, url: string, message = 'boom') =>
    exceptionMonitor.evaluateException({ name: 'Error', message, stack: `Error\n    at run (${url}:1:2)` }, url);

  test('in a third-party script fails the step that is dispatching input, unless that step loaded the script', async () => {
    const { failureMonitor, beginAction, takeFailure } = createEventPipeline();
    const exceptionMonitor = new ExceptionMonitor(failureMonitor);
    beginAction('refresh');
    exceptionMonitor.recordScriptLoad('https://ads.example.org/tag.js');
    throwInScript(exceptionMonitor, 'https://ads.example.org/tag.js');
    expect(await takeFailure()).toBeUndefined();
    throwInScript(exceptionMonitor, VENDOR_URL);
    expect(await takeFailure()).toMatchObject({ kind: 'page-error', step: 0 });
  });

  test('in a third-party script fails a finished step only if the script handled an input', async () => {
    const { failureMonitor, beginAction, takeFailure } = createEventPipeline();
    const exceptionMonitor = new ExceptionMonitor(failureMonitor);
    beginAction('refresh').timelineStep.status = 'passed';
    exceptionMonitor.recordHandlerScript(VENDOR_URL);
    throwInScript(exceptionMonitor, 'https://ads.example.org/tag.js');
    expect(await takeFailure()).toBeUndefined();
    throwInScript(exceptionMonitor, VENDOR_URL);
    expect(await takeFailure()).toMatchObject({ kind: 'page-error', step: 0 });
  });

  test.each([
    ['a first-party script', `${APP_URL}/main.js`, 'boom', 'page-error'],
    ['a script without a URL', '', 'boom', 'page-error'],
    ['a third-party script', 'https://ads.example.org/tag.js', 'boom', undefined],
    ['an ignored message', `${APP_URL}/main.js`, 'ResizeObserver loop', undefined],
  ])('during a page load, in %s', async (_title, url, message, expectedKind) => {
    const { failureMonitor, takeFailure } = createEventPipeline({ ignore: { errors: ['Resize*loop'] } });
    throwInScript(new ExceptionMonitor(failureMonitor), url, message);
    expect((await takeFailure())?.kind).toBe(expectedKind);
  });
});

describe('a request', () => {
  let lastTimeMs = 0;
  const createRequest = (requestLine: string, status?: number, details = {}): CompletedRequest => {
    const [method, url] = requestLine.split(' ');
    return {
      method,
      url: new URL(url, APP_URL).href,
      status,
      startedAtMs: ++lastTimeMs,
      endedAtMs: ++lastTimeMs,
      ...details,
    };
  };
  const evaluateRequests = async (requests: CompletedRequest[], actionName = 'save') => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline({
      ignore: { requests: ['POST /metrics/*', /draft$/] },
      firstPartyOrigins: ['https://backend.example.net'],
    });
    beginAction(actionName);
    const frame = { url: () => APP_URL };
    for (const request of requests) eventLog.addRequest(request, { origin: { actionId: 0 }, frame });
    return (await takeFailure())?.message;
  };

  test.each([
    ['POST /api', 500, {}, 'POST /api responded with status 500'],
    ['POST /api', 422, { errorMessages: ['Name is taken'] }, 'POST /api responded with status 422: "Name is taken"'],
    ['PUT /api', undefined, {}, 'PUT /api failed with a network error, or was blocked by CORS'],
    ['PUT /api', undefined, { isAborted: true }, 'PUT /api was aborted'],
    ['PUT /api', undefined, { isUnanswered: true }, 'PUT /api received no response'],
    [
      'POST /api',
      200,
      { errorProtocol: 'GraphQL', operation: 'Save' },
      'POST /api (Save) responded with a GraphQL error',
    ],
    ['POST /api', 200, { redirectUrl: `${APP_URL}/login?next=/` }, 'POST /api was redirected to the login page /login'],
    ['POST https://api.example.com/api', 403, {}, 'POST /api responded with status 403'],
    ['POST https://backend.example.net/api', 403, {}, 'POST /api responded with status 403'],
    ['POST /api', 201, {}, undefined],
    ['POST /api', 200, { redirectUrl: `${APP_URL}/posts/why-login-forms-matter` }, undefined],
    ['POST /login', 200, { redirectUrl: `${APP_URL}/login/otp` }, undefined],
    ['POST /logout', 200, { redirectUrl: `${APP_URL}/login` }, undefined],
    ['DELETE https://other.example.org/api', 503, {}, undefined],
    ['GET /api', 500, {}, undefined],
    ['POST /graphql', 500, { isQuery: true }, undefined],
    ['POST /metrics/1', 500, {}, undefined],
    ['PATCH /draft', undefined, {}, undefined],
  ])('%s with status %s and %j: %s', async (requestLine, status, details, expectedMessage) => {
    expect(await evaluateRequests([createRequest(requestLine, status, details)])).toBe(expectedMessage);
  });

  test('may lead to the login page if its action signs out', async () => {
    const request = createRequest('DELETE /session', 200, { redirectUrl: `${APP_URL}/session/new` });
    expect(await evaluateRequests([request], 'Sign out')).toBeUndefined();
    expect(await evaluateRequests([request], 'Save')).toContain('login page');
  });

  test('is first-party once the page has read data from its site', async () => {
    const failedRequest = createRequest('PUT https://api.example.org/tasks', 500);
    expect(await evaluateRequests([createRequest('GET https://api.example.org/tasks', 200), failedRequest])).toContain(
      '500',
    );
    expect(await evaluateRequests([createRequest('GET https://api.example.org/tasks'), failedRequest])).toBeUndefined();
  });

  test.each([
    ['a successful repeat', 'POST /api?id=1', 200, {}, false],
    ['a repeat with another query after a delay', 'POST /api?id=1&attempt=2', 200, {}, false],
    ['the next record of a loop', 'POST /api?id=1&row=2', 200, { followsSameEndpoint: true }, true],
    ['another record after a delay', 'POST /api?id=2', 200, {}, true],
    ['a request with other arguments', 'POST /api?id=1', 200, { argumentsHash: 7 }, true],
    ['another operation of the endpoint', 'POST /api?id=1', 200, { operation: 'Other' }, true],
    ['a concurrent request', 'POST /api?id=1', 200, { startedAtMs: 0 }, true],
    ['a failed repeat', 'POST /api?id=1', 503, {}, true],
  ])(
    'that failed is evaluated with %s, in either order of reporting',
    async (_title, requestLine, status, details, isFailed) => {
      const requests = [createRequest('POST /api?id=1', 503), createRequest(requestLine, status, details)];
      for (const reportedRequests of [requests, requests.toReversed()])
        expect((await evaluateRequests(reportedRequests)) !== undefined).toBe(isFailed);
    },
  );

  test('that a check expects does not excuse another one', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    const { evidence } = beginAction('save');
    const requests = [createRequest('PUT /draft', 404), createRequest('POST /save', 500)];
    for (const request of requests) eventLog.addRequest(request, { origin: { actionId: 0 } });
    evidence.expectFailedRequest(requests[0]);
    expect((await takeFailure())?.message).toBe('POST /save responded with status 500');
  });

  test('that was aborted is superseded by the next one to its endpoint', async () => {
    const abortedRequest = createRequest('PUT /note', undefined, { isAborted: true, argumentsHash: 1 });
    expect(
      await evaluateRequests([abortedRequest, createRequest('PUT /note', 200, { argumentsHash: 2 })]),
    ).toBeUndefined();
    expect(await evaluateRequests([abortedRequest, { ...abortedRequest }])).toBe('PUT /note was aborted');
  });

  test('fails the action that started it, unless polling or a page load sent it', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('save');
    beginAction('close');
    for (const origin of [{ actionId: 0, isBackground: true }, { actionId: 0, isPageLoad: true }, {}])
      eventLog.addRequest(createRequest('POST /api', 500), { origin });
    expect(await takeFailure()).toBeUndefined();
    eventLog.addRequest(createRequest('POST /api', 500), { origin: { actionId: 0 } });
    expect(await takeFailure()).toMatchObject({ step: 0, hint: expect.stringMatching(/outcome: error.*"POST \/api"/) });
  });
});

describe('an error message', () => {
  const errorMessage = { type: 'message', ok: false, text: 'Error\nProfile could not be saved.' } as const;

  test.each([
    ['profile could not be saved', false],
    [{ regex: 'Profile .* saved' }, false],
    ['saved', true],
    [{ contains: 'could not' }, true],
  ])('with the passed check %j fails the action: %s', async (checkedText, isFailed) => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('save').evidence.checkedTexts.push(checkedText);
    eventLog.addEvent(errorMessage, { origin: { actionId: 0 } });
    expect((await takeFailure()) !== undefined).toBe(isFailed);
  });

  test('that an opened page already showed is not the outcome of a later page load', async () => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('open', { isNavigation: true });
    eventLog.addEvent(errorMessage, { origin: { actionId: 0, isPageLoad: true } });
    beginAction('save');
    eventLog.addEvent(errorMessage, { origin: { actionId: 1, isPageLoad: true } });
    expect(await takeFailure()).toBeUndefined();
  });

  test.each([
    [[{ type: 'dialog', shown: true, names: [] }], false],
    [
      [
        { type: 'submit', names: [] },
        { type: 'route', url: APP_URL },
      ],
      true,
    ],
    [[], true],
  ])('that is only a caution, beside the events %j, fails the action: %s', async (events, isFailed) => {
    const { eventLog, beginAction, takeFailure } = createEventPipeline();
    beginAction('delete');
    eventLog.addEvent({ ...errorMessage, isCaution: true }, { origin: { actionId: 0 } });
    for (const event of events) eventLog.addEvent(event);
    expect((await takeFailure()) !== undefined).toBe(isFailed);
  });
});
