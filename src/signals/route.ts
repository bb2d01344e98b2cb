import { matchRoute } from '../shared/route.ts';
import { checkRoutePattern, nameSchema } from '../shared/schemas.ts';
import { defineSignal } from './signal.ts';

export const routeChangedSignal = defineSignal({
  kind: 'route.changed',
  description: 'The URL changed to one that the pattern matches. Its parameters become `${route.NAME}`.',
  argumentShape: { pattern: nameSchema.superRefine(checkRoutePattern) },
  eventType: 'route',
  getReferences: ({ pattern }) => [{ kind: 'route', pattern }],
  findEvent(events, { pattern }, { variables }) {
    const event = events.findLast(({ url }) => matchRoute(pattern, url));
    if (event) variables.set('route', matchRoute(pattern, event.url));
    return event;
  },
});
