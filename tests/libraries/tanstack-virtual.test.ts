import type { PageTestCase } from '../support/page-tests.ts';
import { defineLibraryTests } from './library-tests.ts';

const createListPage = (mode: string, rowCount: number): string => `<div id=root></div><p></p>
  <script>window.listOptions = ${JSON.stringify({ mode, rowCount })}</script><script type=module src=/apps/tanstack-virtual.jsx></script>`;

const createListCase = (mode: string): [string, PageTestCase] => [
  `TanStack Virtual, ${mode}`,
  {
    page: createListPage(mode, 150),
    scenarios: {
      'acts in a row': ['executeAction: Send, in: { text: INV-130 }', 'expectText: Sent INV-130'],
      'counts all rows': ['expectEntity: row, count: 150', 'expectEntity: row, text: INV-151, count: 0'],
      'a row near the end is not absent': ['expectNoText: INV-149, timeout: 3000 # expectation-failed: to be absent'],
    },
  },
];

const createLongListCase = (mode: string): [string, PageTestCase] => [
  `TanStack Virtual with 10,000 rows, ${mode}`,
  {
    page: createListPage(mode, 10_000),
    scenarios: {
      'scrolls to the end': ['scroll: page, to: end', 'expectText: INV-10000, timeout: 0'],
      'finds the last row': ['executeAction: Send, in: { text: INV-10000 }', 'expectText: Sent INV-10000'],
      'finds a row by a sorted column': ['executeAction: Send, in: { text: INV-7321 }', 'expectText: Sent INV-7321'],
      'counts all rows from the middle': ['expectText: INV-5000', 'expectEntity: row, count: 10000'],
      'finds a row by an unsorted column': [
        `executeAction: Send, in: { text: Customer ${(9000 * 7919) % 10007} }`,
        'expectText: Sent INV-9001',
      ],
    },
  },
];

defineLibraryTests(
  Object.fromEntries([
    ...['fixed', 'measured', 'window', 'grid', 'infinite'].map(createListCase),
    ...['fixed', 'measured'].map(createLongListCase),
  ]),
);
