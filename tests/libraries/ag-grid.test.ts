import { defineLibraryTests } from './library-tests.ts';

/** `options` is JavaScript that overrides the grid's options. Customer names are in no order. */
const createGridPage = (rowCount: number, options = '{}', extraColumnCount = 0): string => `
  <script src=/node_modules/ag-grid-community/dist/ag-grid-community.min.js></script>
  <div id=grid style="height: 600px"></div><p></p>
  <script>
    const rows = Array.from({ length: ${rowCount} }, (_, index) => ({
      invoice: 'INV-' + (index + 1), customer: 'Customer ' + (index * 7919) % 10007, status: index === 41 ? 'Overdue' : 'Paid',
    }));
    const report = (text) => $('p').append(text + '. ');
    const renderButton = ({ data }) =>
      data && Object.assign(document.createElement('button'), { textContent: 'Send', onclick: () => report('Sent ' + data.invoice) });
    const createColumns = (isPinned) => [
      { field: 'invoice', pinned: isPinned && 'left' },
      { field: 'customer' },
      ...Array.from({ length: ${extraColumnCount} }, (_, index) => ({ headerName: 'Week ' + index, valueGetter: () => index })),
      { field: 'status' },
      { headerName: 'Actions', cellRenderer: renderButton, pinned: isPinned && 'right' },
    ];
    agGrid.createGrid(grid, { columnDefs: createColumns(false), rowData: rows, ...${options} });
  </script>`;

const PINNED_OPTIONS = `{
  columnDefs: createColumns(true),
  rowSelection: { mode: 'multiRow' },
  onRowSelected: ({ data }) => report('Selected ' + data.invoice),
}`;
const INFINITE_OPTIONS = `{
  rowData: undefined, rowModelType: 'infinite', cacheBlockSize: 50,
  datasource: { getRows: ({ startRow, endRow, successCallback }) =>
    setTimeout(() => successCallback(rows.slice(startRow, endRow), endRow >= rows.length ? rows.length : -1), 100) },
}`;

defineLibraryTests({
  'AG Grid with pinned columns': {
    page: createGridPage(120, PINNED_OPTIONS),
    scenarios: {
      'acts, reads and counts across the sections': [
        'executeAction: Send, in: { text: INV-90 }',
        'expectText: Sent INV-90',
        'expectField: Status, value: Overdue, in: { text: INV-42 }',
        'expectEntity: row, count: 120',
        'expectEntity: row, text: Overdue, count: 1',
        'expectNoText: Overdue, in: { text: INV-43 }',
      ],
      'scrolls to an edge and to a row': [
        'scroll: { css: "#grid" }, to: end',
        'expectAction: { css: "[row-index=\'119\'] button" }, timeout: 0',
        'scroll: INV-50',
        'expectAction: { css: "[row-index=\'51\'] button" }, timeout: 0',
      ],
      'checks the checkbox of a row': [
        'fillForm: { Press Space to toggle row selection (unchecked): true }, in: { text: INV-100 }',
        'expectText: Selected INV-100',
      ],
      'the other section of a row is not absent': [
        'expectNoText: Overdue, in: { text: INV-42 }, timeout: 3000 # expectation-failed: to be absent',
      ],
      'a missing row is not found': ['executeAction: Send, in: { text: INV-121 }, timeout: 2000 # locate-failed'],
    },
  },
  'AG Grid with virtualised columns': {
    page: createGridPage(60, '{}', 14),
    scenarios: {
      'acts and reads in a column that is never rendered with the name of the row': [
        'executeAction: Send, in: { text: INV-50 }',
        'expectText: Sent INV-50',
        'expectField: Status, value: Overdue, in: { text: INV-42 }',
        'expectEntity: row, count: 60',
      ],
      'finds a text in an unrendered row and column': ['expectText: Overdue'],
      'confirms absence': ['expectNoText: Refunded'],
      'a text in an unrendered row and column is not absent': [
        'expectNoText: Overdue, timeout: 5000 # expectation-failed: to be absent',
      ],
    },
  },
  'AG Grid with 10,000 rows': {
    page: createGridPage(10_000),
    scenarios: {
      'finds the last row': ['executeAction: Send, in: { text: INV-10000 }', 'expectText: Sent INV-10000'],
      'finds a row by a sorted column': ['executeAction: Send, in: { text: INV-7321 }', 'expectText: Sent INV-7321'],
      // AG Grid's own rendering of every row can exceed the default limit while other test files share the CPU.
      'finds a row by an unsorted column': [
        `executeAction: Send, in: { text: Customer ${(9000 * 7919) % 10007} }, timeout: 15s`,
        'expectText: Sent INV-9001',
      ],
      'never confirms absence early': ['expectNoText: INV-9990, timeout: 1000 # expectation-failed'],
    },
  },
  'AG Grid with the infinite row model': {
    page: createGridPage(220, INFINITE_OPTIONS),
    scenarios: {
      'loads blocks for a target': ['executeAction: Send, in: { text: INV-180 }', 'expectText: Sent INV-180'],
      'counts all blocks': ['expectEntity: row, count: 220'],
      'a row of the last block is not absent': [
        'expectNoText: INV-219, timeout: 5000 # expectation-failed: to be absent',
      ],
    },
  },
});
