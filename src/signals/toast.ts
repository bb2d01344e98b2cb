import { textMatchSchema } from '../shared/schemas.ts';
import { insertElementEdges } from '../shared/text-match.ts';
import { defineSignal, matchesOptionalText } from './signal.ts';

export const toastContainsSignal = defineSignal({
  kind: 'toast.contains',
  description: 'The text became visible in a toast, banner, status, alert or live region, however briefly.',
  argumentShape: { text: textMatchSchema },
  eventType: 'toast',
  findEvent: (events, { text }) =>
    events.find((event) => event.shown && matchesOptionalText(insertElementEdges(event), text)),
});

export const toastClosedSignal = defineSignal({
  kind: 'toast.closed',
  description: 'The text was removed from a toast, banner, status, alert or live region.',
  argumentShape: { text: textMatchSchema },
  eventType: 'toast',
  findEvent: (events, { text }) =>
    events.find((event) => !event.shown && matchesOptionalText(insertElementEdges(event), text)),
});
