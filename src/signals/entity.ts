import type { StepReference } from '../model/step-reference.ts';
import { nameSchema, textMatchSchema } from '../shared/schemas.ts';
import { insertElementEdges, type TextMatch } from '../shared/text-match.ts';
import { defineSignal, matchesOptionalText, type TimelineEventOfType } from './signal.ts';

interface ExpectedEntity {
  entity: string;
  id?: string;
  text?: TextMatch;
}

/** Offsets additions against removals, so that re-rendering or reloading a list does not count as a change. */
function findNetChange(
  events: TimelineEventOfType<'entity'>[],
  { entity, id, text }: ExpectedEntity,
  isAdded: boolean,
): TimelineEventOfType<'entity'> | undefined {
  const entityEvents = events.filter((event) => event.entity === entity && (id === undefined || event.id === id));
  const netCountsById = new Map<string | undefined, number>();
  for (const event of entityEvents) {
    // An entity with an `id` is identified by that `id`, even if its text changes.
    if (event.id !== undefined || matchesOptionalText(insertElementEdges(event), text))
      netCountsById.set(event.id, (netCountsById.get(event.id) ?? 0) + (event.shown === isAdded ? 1 : -1));
  }
  return entityEvents.findLast(
    (event) =>
      event.shown === isAdded &&
      matchesOptionalText(insertElementEdges(event), text) &&
      (netCountsById.get(event.id) ?? 0) > 0,
  );
}

const createEntityMatcher = (isAdded: boolean) =>
  ({
    argumentShape: { entity: nameSchema, id: nameSchema.optional(), text: textMatchSchema.optional() },
    eventType: 'entity',
    requiresFlush: true,
    getReferences: ({ entity }: ExpectedEntity): StepReference[] => [{ kind: 'entity', name: entity }],
    findEvent: (events: TimelineEventOfType<'entity'>[], expectedEntity: ExpectedEntity) =>
      findNetChange(events, expectedEntity, isAdded),
  }) as const;

export const entityAddedSignal = defineSignal({
  kind: 'entity.added',
  description: 'An entity of this type was added. The inferred types are `row` and `item`.',
  ...createEntityMatcher(true),
});

export const entityRemovedSignal = defineSignal({
  kind: 'entity.removed',
  description: 'An entity of this type was removed, and is still absent when the page is idle.',
  requiresIdlePage: true,
  ...createEntityMatcher(false),
});
