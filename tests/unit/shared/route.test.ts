import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findRoutePatternError, matchRoute } from '../../../src/shared/route.ts';
import { settingsSchema } from '../../../src/shared/settings.ts';
import { validateValue } from '../../../src/shared/validate.ts';

const PROPERTY_OPTIONS = { seed: 11, numRuns: 200 };

describe('route patterns', () => {
  test.each([
    ['/a/:id', 'http://x/a/17?tab=1#top', { id: '17' }],
    ['/a/:id', 'http://x/a/17/edit', undefined],
    ['/a', 'http://x/a/', {}],
    ['/a//', 'http://x/a//', {}],
    ['/a/*', 'http://x/a/b/c', {}],
    ['/files/*.csv', 'http://x/files/a.csv', {}],
    ['/s?q=:term', 'http://x/s?page=2&q=a+b', { term: 'a b' }],
    ['/s?q=a', 'http://x/s?q=b', undefined],
    ['#/books/:id', 'http://x/any#/books/4?sort=up', { id: '4' }],
    ['#/', 'http://x/app', {}],
    ['/', 'http://x/app', undefined],
    ['/städte', 'http://x/st%C3%A4dte', {}],
    ['http://y/a', 'http://x/a', undefined],
    ['/*/:id/edit/*', 'http://x/a/b/7/edit/c', { id: '7' }],
    ['/docs/:slug*', 'http://x/docs/a/b', {}],
  ])('%s against %s', (pattern, url, expectedParameters) => {
    expect(matchRoute(pattern, url)).toEqual(expectedParameters);
  });

  test.each([
    ['/docs/:slug*', '"/docs/*"'],
    ['/docs/:slug+?tab=1', '"/docs/*?tab=1"'],
    ['#/:name*.csv', '"#/*.csv"'],
    ['http://localhost:*/a', '"/a"'],
    ['https://*.example.com/a/:id', '"/a/:id"'],
    ['/*'.repeat(9), 'several segments'],
  ])('%s is invalid, with the hint %s', (pattern, expectedHint) => {
    expect(findRoutePatternError(pattern)?.hint).toContain(expectedHint);
  });

  test("a policy rule's screen must be a valid pattern", () => {
    const { issues } = validateValue(settingsSchema, { policy: [{ screen: '/docs/:slug*', decision: 'deny' }] });
    expect(issues).toMatchObject([{ path: ['policy', 0, 'screen'], hint: expect.stringContaining('"/docs/*"') }]);
  });

  test('matching never throws for a valid pattern', async () => {
    const tokenArbitrary = fc.constantFrom(...'/*:?#+(){}[]\\"%$.é', '/:id', '/*', '%2A', '%3A', 'a', 'http://');
    await fc.assert(
      fc.property(fc.constantFrom('/', '#', 'http://x'), fc.array(tokenArbitrary), (prefix, tokens) => {
        const pattern = prefix + tokens.join('');
        fc.pre(!findRoutePatternError(pattern));
        expect(() => matchRoute(pattern, 'http://x/a/b#/a')).not.toThrow();
      }),
      { ...PROPERTY_OPTIONS, numRuns: 500 },
    );
  });

  test('each wildcard matches any text', async () => {
    const partsArbitrary = fc.array(
      fc.tuple(fc.stringMatching(/^[ab/_]{0,4}$/), fc.stringMatching(/^[ab/-]{0,2}[ab]$/)),
      { minLength: 1, maxLength: 4 },
    );
    await fc.assert(
      fc.property(partsArbitrary, (parts) => {
        const pattern = `/x${parts.map(([, literal]) => `*${literal}`).join('')}`;
        const url = `http://x/x${parts.flat().join('')}`;
        expect(matchRoute(pattern, url)).toEqual({});
      }),
      { ...PROPERTY_OPTIONS, numRuns: 500 },
    );
  });

  test('a literal path matches itself but not a longer path', async () => {
    const segmentArbitrary = fc.stringMatching(/^[a-z][a-z0-9(){}[\]+!@:.,~-]{0,6}$/);
    await fc.assert(
      fc.property(fc.array(segmentArbitrary, { minLength: 1, maxLength: 4 }), (segments) => {
        const path = `/${segments.join('/')}`;
        expect(matchRoute(path, `http://x${path}`)).toEqual({});
        expect(matchRoute(path, `http://x${path}/more`)).toBeUndefined();
      }),
      PROPERTY_OPTIONS,
    );
  });
});

test.each([
  ['/customers/:id', '/customers/new', false],
  ['/customers/:customerId', '/customers/Create', false],
  ['/customers/:customer_id/notes', '/customers/add/notes', false],
  ['/customers/:id/notes/:id', '/customers/edit/notes/7', false],
  ['#/customers/:id', '/#/customers/new', false],
  ['/customers/:id', '/customers/newton', true],
  ['/customers/:id/edit', '/customers/7/edit', true],
  ['/customers/:grid', '/customers/new', true],
])('an id parameter excludes the name of a form: %s matches %s: %s', (pattern, url, isMatch) => {
  expect(matchRoute(pattern, url) !== undefined).toBe(isMatch);
});
