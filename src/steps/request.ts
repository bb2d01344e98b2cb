import type { APIResponse } from '@playwright/test';
import * as z from 'zod';
import { createUnreachableAppError } from '../driver/browser-errors.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import { defineStep } from '../runner/step-definition.ts';
import { listBodyDifferences, parseJsonBody } from '../shared/body-comparison.ts';
import { deferTruncation } from '../shared/deferred-truncation.ts';
import { StepFailure } from '../shared/failure.ts';
import { identifyRequest, isMutatingRequest } from '../shared/request-classification.ts';
import { parseRequestLine } from '../shared/route.ts';
import { httpStatusSchema, requestLineSchema, textSchema, variableNameSchema } from '../shared/schemas.ts';
import { normalizeWhitespace } from '../shared/text.ts';
import { stringifyValue } from '../shared/variables.ts';

function throwRequestError(error: Error, requestLine: string, { baseURL }: PageDriver): never {
  // Uses only the first line of `error.message`, because the remaining lines contain the request headers, including
  // cookies.
  const reason = (error.message.split('\n', 1)[0] ?? '').replace(/^apiRequestContext\.\w+: /, '');
  const isAppRequest = baseURL && parseRequestLine(requestLine).pattern.startsWith('/');
  if (isAppRequest && /ECONNREFUSED|ENOTFOUND/.test(reason)) throw createUnreachableAppError(baseURL);
  throw new StepFailure({ kind: 'action-failed', message: `${requestLine} received no response: ${reason}` });
}

export const requestStep = defineStep({
  verb: 'request',
  description: "Sends an HTTP request with the page's cookies, as in `POST /api/customers`.",
  argument: requestLineSchema,
  options: {
    body: z.unknown().optional().describe('A map or list is sent as JSON, and text as it is'),
    headers: z.record(z.string(), textSchema).optional().describe('Request headers'),
    status: httpStatusSchema.optional().describe('The expected response status; by default any 2xx'),
    expect: z.unknown().optional().describe('What the JSON response contains: maps by subset, lists item by item'),
    as: variableNameSchema.optional().describe('A variable that gets the response body, as in `${name.items[0].id}`'),
  },
  traits: { sendsRequest: true, affectsLaterPages: true, verifiesResult: true, isDeniedToModels: true },
  canRepeat({ argument, options: { body } }) {
    const { method = 'GET', pattern: url } = parseRequestLine(String(argument));
    const hasVariableMethod = /^\$\{[^}]*\}(\s|$)/.test(String(argument));
    return !hasVariableMethod && !isMutatingRequest(identifyRequest(method, url, stringifyValue(body ?? '')));
  },
  async run(
    { session, timeoutMs, variables },
    requestLine,
    { body, headers, status, expect: expectedBody, as: variableName },
  ): Promise<unknown> {
    const { method = 'GET', pattern } = parseRequestLine(requestLine);
    const url = URL.parse(pattern, session.baseURL)?.href ?? pattern;
    const maxRedirects = status !== undefined && status >= 300 && status < 400 ? 0 : undefined;
    const requestContext = session.fallbackRequestContext ?? session.page.request;
    const response: APIResponse = await session
      // Unreported even in a traced test, because the call log of an error includes the cookies.
      .runUnreported(() =>
        requestContext.fetch(url, { method, data: body ?? undefined, headers, maxRedirects, timeout: timeoutMs }),
      )
      .catch((error: Error) => throwRequestError(error, requestLine, session));
    const responseBody = await response.text();
    if (status === undefined ? !response.ok() : response.status() !== status) {
      const message = `Expected ${requestLine} to respond with status ${status ?? '2xx'}, but it was ${response.status()}`;
      throw new StepFailure({
        kind: 'expectation-failed',
        message,
        offered: responseBody ? [deferTruncation(normalizeWhitespace(responseBody), 200)] : undefined,
      });
    }
    const result = parseJsonBody(responseBody);
    // Set first, because the `after` steps may need it to delete what the request created.
    if (variableName) variables.set(variableName, result);
    const differences = expectedBody === undefined ? [] : listBodyDifferences(result, expectedBody, 'response');
    if (differences.length > 0)
      throw new StepFailure({
        kind: 'expectation-failed',
        message: [`The response to ${requestLine} differs`, ...differences].join('\n  '),
      });
    return result;
  },
});
