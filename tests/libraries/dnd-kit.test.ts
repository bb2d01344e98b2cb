import type { PageTestCase } from '../support/page-tests.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (query: string) =>
  `<div id=root></div><script>history.replaceState(null, '', '?${query}')</script><script type=module src=/apps/dnd-kit.jsx></script>`;
const expectOrder = (order: string) => `expectText: "Order: ${order};"`;

const createCase = (query: string): PageTestCase => ({
  page: createPage(query),
  settingsVariants: query.includes('delay') ? [{}, { fastForward: false }] : [{}],
  scenarios: {
    'moves a card down, then another one up': [
      'drag: Paint, to: Sand',
      expectOrder('Sand,Paint,Wash / Wash,Dry / '),
      'drag: Wash, in: Todo, to: Sand',
      expectOrder('Wash,Sand,Paint / Wash,Dry / '),
    ],
    'moves a card to an empty list': ['drag: Paint, to: Done', expectOrder('Sand,Wash / Wash,Dry / Paint')],
    'moves a card onto a scoped card of another list': [
      'drag: Sand, to: { target: Wash, in: Doing }',
      expectOrder('Paint,Wash / Sand,Wash,Dry / '),
    ],
  },
});

defineLibraryTests({
  ...Object.fromEntries(
    ['', 'delay=250&tolerance=5', 'delay=1000&tolerance=0&overlay=1', 'distance=8&overlay=1', 'distance=30'].map(
      (query) => [`dnd-kit with "${query}"`, createCase(query)],
    ),
  ),
  'dnd-kit that discards the drop': {
    page: createPage('locked=1'),
    scenarios: {
      'fails the check': [
        'drag: Paint, to: Done',
        `${expectOrder('Sand,Wash / Wash,Dry / Paint')} # expectation-failed`,
      ],
      'fails for a target outside its scope': ['drag: Paint, to: { target: Sand, in: Doing } # locate-failed'],
    },
  },
});
