import * as z from 'zod';
import type { PageDriver } from '../driver/page-driver.ts';
import { readRequestBody } from '../driver/request-bodies.ts';
import { listBodyDifferences } from '../shared/body-comparison.ts';
import { matchesRequest } from '../shared/route.ts';
import { checkRequestPattern, integerSchema, nameSchema } from '../shared/schemas.ts';
import { defineSignal, type TimelineEventOfType } from './signal.ts';

type RequestEvent = TimelineEventOfType<'request'>;

const argumentShape = {
  request: nameSchema.superRefine(checkRequestPattern),
  status: integerSchema.optional(),
  body: z.unknown().optional(),
  response: z.unknown().optional(),
};
type RequestArguments = z.output<z.ZodObject<typeof argumentShape>>;

function listCandidates(events: RequestEvent[], { request, status }: RequestArguments): RequestEvent[] {
  // A successful native form submission responds with a 302 or 303 redirect.
  const isSuccess = ({ status: actualStatus = 0, error }: RequestEvent): boolean =>
    !error && (Math.floor(actualStatus / 100) === 2 || actualStatus === 302 || actualStatus === 303);
  return events.filter(
    (event) =>
      !event.background &&
      matchesRequest(request, event) &&
      (status === undefined ? isSuccess(event) : event.status === status),
  );
}

async function listDifferences(event: RequestEvent, args: RequestArguments, driver: PageDriver): Promise<string[]> {
  const differences: string[] = [];
  for (const part of ['body', 'response'] as const) {
    if (args[part] === undefined) continue;
    const result = await readRequestBody(driver, event, part);
    if ('body' in result) differences.push(...listBodyDifferences(result.body, args[part], part));
    else differences.push(`${part}: it cannot be read, because ${result.unavailableReason}`);
  }
  return differences;
}

export const requestCompletedSignal = defineSignal({
  kind: 'request.completed',
  description:
    'A request such as `POST /api/customers/:id` received a response with `status`; by default, any 2xx. What it sent contains `body`, and what it received contains `response`.',
  argumentShape,
  eventType: 'request',
  async findEvent(events, args, { session: driver }) {
    for (const event of listCandidates(events, args))
      if ((await listDifferences(event, args, driver)).length === 0) return event;
    return undefined;
  },
  async listMismatches(events, args, { session: driver }) {
    const candidates = listCandidates(events, args).toReversed();
    const differenceLists = await Promise.all(candidates.map((event) => listDifferences(event, args, driver)));
    return differenceLists.toSorted((left, right) => left.length - right.length)[0] ?? [];
  },
});
