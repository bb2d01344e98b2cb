import type { TimelineEvent } from '../model/timeline.ts';

type EntityEvent = TimelineEvent & { type: 'entity' };

const getEntityKey = ({ entity, id, text }: EntityEvent): string => JSON.stringify([entity, id, text]);
const filterEntityEvents = (events: TimelineEvent[]): EntityEvent[] =>
  events.filter((event) => event.type === 'entity');

/** Tells the entities that an overlay had hidden from those that its steps add or render again. */
export class OverlayEntities {
  private readonly removalCountsByKey = new Map<string, number>();

  /**
   * `overlayEvents` are one change by an overlay's steps. If it restores an entity that `scenarioEvents` removed, the
   * overlay had hidden that part of the page, so the returned additions belong to the scenario.
   */
  listRevealedEntities(overlayEvents: TimelineEvent[], scenarioEvents: TimelineEvent[]): TimelineEvent[] {
    const additions: EntityEvent[] = [];
    for (const event of filterEntityEvents(overlayEvents)) {
      const key = getEntityKey(event);
      const removalCount = (this.removalCountsByKey.get(key) ?? 0) + (event.shown ? -1 : 1);
      if (removalCount < 0) additions.push(event);
      else this.removalCountsByKey.set(key, removalCount);
    }
    const eventsByKey = Map.groupBy(filterEntityEvents(scenarioEvents), getEntityKey);
    const wasRemoved = (addition: EntityEvent): boolean =>
      (eventsByKey.get(getEntityKey(addition)) ?? []).reduce((count, { shown }) => count + (shown ? 1 : -1), 0) < 0;
    return additions.some(wasRemoved) ? additions : [];
  }
}
