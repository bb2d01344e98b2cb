import { matchScreen } from '../model/screen-matching.ts';
import { createScreenReference } from '../model/step-reference.ts';
import { checkScreenPattern, nameSchema } from '../shared/schemas.ts';
import { defineSignal } from './signal.ts';

export const screenChangedSignal = defineSignal({
  kind: 'screen.changed',
  description: 'This screen was displayed: its id, a route pattern, or its main heading or title.',
  argumentShape: { screen: nameSchema.superRefine(checkScreenPattern) },
  eventType: 'screen',
  getReferences: ({ screen }) => [createScreenReference(screen)],
  findEvent: (events, { screen }) => events.find((event) => matchScreen(screen, event.screen)),
});
