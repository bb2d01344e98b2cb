import { nameSchema } from '../shared/schemas.ts';
import { defineSignal } from './signal.ts';

export const eventEmittedSignal = defineSignal({
  kind: 'event.emitted',
  description: "The app's runtime logged or sent an event of this type.",
  argumentShape: { type: nameSchema },
  eventType: 'emitted',
  findEvent: (events, { type }) => events.find((event) => event.emitted === type),
});
