import { describeEvent } from '../model/page-events.ts';
import type { Timeline, TimelineEvent } from '../model/timeline.ts';

const MIN_GROUP_EVENT_COUNT = 4;

export type EventGroup = [TimelineEvent, ...TimelineEvent[]];

/** Formats `timestampMs`, an offset from the start of the timeline, in seconds. */
export function formatTimestamp(timestampMs: number): string {
  return `${(timestampMs / 1000).toFixed(2)}s`;
}

/** Returns a function that formats an event with the app's origin removed from its URL. */
export function createEventFormatter({ events }: Pick<Timeline, 'events'>): (event: TimelineEvent) => string {
  const origin = /^https?:\/\/[^/]+\//.exec(events.find((event) => event.type === 'route')?.url ?? '')?.[0];
  return (event) => (origin ? describeEvent(event).replace(` ${origin}`, ' /') : describeEvent(event));
}

/**
 * Groups sequences of at least `MIN_GROUP_EVENT_COUNT` consecutive entity events. Each remaining event forms a
 * single-item group.
 */
export function groupEntityEvents(
  events: TimelineEvent[],
  isHighlighted: (event: TimelineEvent) => boolean = () => false,
): EventGroup[] {
  const isGroupableEvent = (event?: TimelineEvent): boolean => event?.type === 'entity' && !isHighlighted(event);
  const groups: EventGroup[] = [];
  for (const [index, event] of events.entries()) {
    if (isGroupableEvent(event) && isGroupableEvent(events[index - 1])) groups.at(-1)?.push(event);
    else groups.push([event]);
  }
  return groups.flatMap((group) =>
    group.length < MIN_GROUP_EVENT_COUNT ? group.map((event): EventGroup => [event]) : [group],
  );
}

/**
 * Lists the distinct changes in `group`. Omits counts, because a timeline stores only the first rows of a long list.
 */
export function formatEventGroup(group: TimelineEvent[]): string {
  const changes = group.map((event) =>
    event.type === 'entity' ? `${event.entity} ${event.shown ? 'added' : 'removed'}` : event.type,
  );
  return `several of: ${[...new Set(changes)].join(', ')}`;
}
