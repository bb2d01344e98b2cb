import * as z from 'zod';
import type { TimelineEvent } from '../model/timeline.ts';
import { formatSubstringHint } from '../shared/text-match.ts';
import type { Signal } from './schema.ts';
import type { SignalContext } from './signal.ts';

/** Returns a hint if one of `events` would satisfy `signal` with `{ contains }` instead of a plain text argument. */
export async function getPartialMatchHint(
  { definition, args }: Signal,
  events: TimelineEvent[],
  context: SignalContext,
): Promise<string | undefined> {
  for (const [key, schema] of Object.entries(definition.argumentShape)) {
    const text = args[key];
    if (typeof text !== 'string' || !z.safeParse(schema, { contains: text }).success) continue;
    const event = await definition.findEvent(events, { ...args, [key]: { contains: text } }, context);
    if (event) return formatSubstringHint(text, context.session.events.describeEvent(event));
  }
  return undefined;
}
