import { expect, test } from 'vitest';
import { inferRoutePattern } from '../../../src/contracts/normalize/route-pattern.ts';
import { SnapshotNormalizer } from '../../../src/contracts/normalize/snapshot-normalizer.ts';
import { stripNumbers } from '../../../src/contracts/normalize/strip-data.ts';
import { createAction, createPage } from './page-builders.ts';

const createUrl = (lastSegment: string) => `http://app.test/mail/${lastSegment}`;

test.each(['d8SReeiX', 'kQzPwmRt', 'aB3dEfGh', 'terms.pdf'])('the generated ID %s becomes a route parameter', (id) => {
  expect(inferRoutePattern({ url: createUrl(id) })).toBe('/mail/:id');
});

test.each(['apiKeys', 'myAccount', 'OAuth2Clients', 'SignUpForm', 'exportCSV', 'Settings'])(
  'the word %s stays a literal route segment',
  (word) => {
    expect(inferRoutePattern({ url: createUrl(word) })).toBe(`/mail/${word}`);
  },
);

test('a word-like ID is detected from the IDs in sibling rows', () => {
  const createRow = (id: string) => ({
    kind: 'entity',
    type: 'item',
    texts: [],
    children: [{ kind: 'action', role: 'link', name: 'Open', states: [], href: createUrl(id) }],
  });
  const serializeNormalizedPage = (ids: string[]) =>
    JSON.stringify(
      new SnapshotNormalizer().normalizePage({
        screen: { url: createUrl('keloMant'), heading: '', title: '' },
        nodes: ids.map(createRow),
      }),
    );
  expect(serializeNormalizedPage(['keloMant', 'dhklw7nf'])).toContain('/mail/:id');
  expect(serializeNormalizedPage(['keloMant', 'billing'])).toContain('/mail/keloMant');
});

test('a file size in any unit is removed from a name', () => {
  expect(['Source (974 bytes)', 'Source (1.2 KB)', 'Source (3 MiB)'].map(stripNumbers)).toEqual(
    Array(3).fill('Source'),
  );
});

test('a mask replaces matching text in names and routes', () => {
  const observedPage = createPage([createAction('Signed in as Ada')], '', '/teams/red-pandas');
  const { routes, parts } = new SnapshotNormalizer([/(?<=Signed in as ).+/, '*-pandas']).normalizePage(observedPage);
  expect([routes, parts[0].labels]).toEqual([['/teams/:id'], ['Signed in as *']]);
});
