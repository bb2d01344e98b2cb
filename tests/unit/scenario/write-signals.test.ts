import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createStableRoute, extractStableText, proposeSignals } from '../../../src/scenario/propose-signals.ts';
import { matchRoute } from '../../../src/shared/route.ts';
import { matchesText } from '../../../src/shared/text-match.ts';
import { textArbitrary } from './arbitraries.ts';

test('proposed signals exclude ids, counts, typed values and polling requests', () => {
  const events = [
    { type: 'request', method: 'POST', url: 'http://app.test/api/heartbeat', status: 200, background: true },
    { type: 'request', method: 'POST', url: 'http://metrics.test/collect', status: 200 },
    { type: 'toast', shown: true, text: 'Saving…' },
    { type: 'request', method: 'PUT', url: 'http://app.test/api/v1/customers/c_17?t=5', status: 200 },
    { type: 'route', url: 'http://app.test/customers/c_17' },
    { type: 'entity', shown: true, entity: 'row', text: 'x' },
    { type: 'toast', shown: true, text: 'Hooli Inc was saved at 10:42' },
  ];
  expect(proposeSignals(events as never, { data: ['Hooli Inc'], url: 'http://app.test/customers' })).toEqual([
    { 'route.changed': '/customers/:id' },
    { 'toast.contains': 'was saved at' },
    { 'request.completed': 'PUT /api/v1/customers/:id' },
  ]);
});

test('a stable text or route matches the value that it was derived from', async () => {
  const property = fc.property(
    textArbitrary,
    fc.array(textArbitrary),
    fc.webUrl({ withFragments: true }),
    (message, inputValues, url) => {
      const stableSubstring = extractStableText(message, inputValues);
      if (stableSubstring) expect(matchesText(message, stableSubstring)).toBe(true);
      expect(matchRoute(createStableRoute(url, inputValues), url)).toBeDefined();
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
