import { expect, test } from 'vitest';
import { OverlayEntities } from '../../../src/driver/overlay-entities.ts';
import type { TimelineEvent } from '../../../src/model/timeline.ts';

/** Parses `changes`, in which `+a` adds the row "a" and `-a` removes it. */
const parseEvents = (changes: string): TimelineEvent[] =>
  changes
    .split(' ')
    .map(([sign, text], seq) => ({ type: 'entity', entity: 'row', text, shown: sign === '+', seq, atMs: 0 }));

test.each([
  ['reveals a hidden list', '-a -b', ['+a +b +c'], 'abc'],
  ['adds a row', '+a', ['+b'], ''],
  ['reloads a list that the scenario had reloaded', '-a +a', ['-a', '+a'], ''],
  ['reloads a list from which the scenario had removed a row', '-b', ['-a', '+a +b'], 'b'],
])('an overlay that %s', (_title, scenarioChanges, overlayChanges, expectedTexts) => {
  const overlayEntities = new OverlayEntities();
  const revealedEvents = overlayChanges.flatMap((changes) =>
    overlayEntities.listRevealedEntities(parseEvents(changes), parseEvents(scenarioChanges)),
  );
  expect(revealedEvents).toMatchObject([...expectedTexts].map((text) => ({ text })));
});
