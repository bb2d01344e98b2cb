import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { defineStep } from '../runner/step-definition.ts';
import { matchesRequest, matchRoute, parseRequestLine } from '../shared/route.ts';
import {
  booleanSchema,
  checkRequestPattern,
  durationSchema,
  httpStatusSchema,
  requestLineSchema,
} from '../shared/schemas.ts';

export const mockStep = defineStep({
  verb: 'mock',
  description:
    "Responds to the page's requests that match, as in `GET /api/customers/:id`, until the scenario ends. The latest mock takes precedence.",
  argument: requestLineSchema.superRefine(checkRequestPattern),
  options: {
    status: httpStatusSchema.optional().describe('The response status; by default 200'),
    body: z.unknown().optional().describe('A map or list is sent as JSON, and text as it is'),
    delay: durationSchema.optional().describe('The response delay. With no other option, the real server responds'),
    abort: booleanSchema.optional().describe('Fail the request with a network error'),
  },
  traits: { affectsLaterPages: true, isDeniedToModels: true },
  async run({ session }, requestLine, { status, body, delay, abort }): Promise<void> {
    const unusedMockWarning = `No request matched the mock ${requestLine}`;
    session.addWarning(unusedMockWarning);
    const isDelayOnly = delay !== undefined && status === undefined && body === undefined;
    if (abort || !isDelayOnly) session.addMockedRequest(requestLine);
    const responseOptions = typeof body === 'string' ? { body } : { json: body ?? undefined };
    await session.page.context().route(
      (url) => matchRoute(parseRequestLine(requestLine).pattern, url.href) !== undefined,
      async (route, request) => {
        if (!matchesRequest(requestLine, { method: request.method(), url: request.url() })) return route.fallback();
        session.removeWarning(unusedMockWarning);
        if (delay) await sleep(delay, undefined, { ref: false });
        const routeResult = abort
          ? route.abort()
          : isDelayOnly
            ? route.fallback()
            : route.fulfill({ status, ...responseOptions });
        // The page may have closed or navigated during `delay`.
        await routeResult.catch(() => {});
      },
    );
  },
});
