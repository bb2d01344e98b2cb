import type { PageTestCase } from '../support/page-tests.ts';
import { defineLibraryTests } from './library-tests.ts';

const ROW_COUNT = 60;
const ROWS_SCRIPT = `const rows = Array.from({ length: rowCount }, (_, index) => ({
  id: index, invoice: 'INV-' + (index + 1), amount: '$' + (index * 97.5).toLocaleString('en-US'),
  status: index === rowCount - 2 ? 'Overdue' : 'Paid',
}));`;
const listWeeks = (weekCount: number): string[] => Array.from({ length: weekCount }, (_, index) => `Week ${index}`);

/** Every library shows the same invoices. `weekCount` further columns precede the last one. */
const createTableCase = (createPage: (rowCount: number) => string, weekCount = 0): PageTestCase => ({
  page: createPage(ROW_COUNT),
  pages: { empty: createPage(0) },
  scenarios: {
    'has its columns, rows and order': [
      `expectTable: table, columns: [${['Invoice', 'Amount', ...listWeeks(weekCount), 'Status']}], startsWith: [{ Invoice: INV-1, Status: Paid }]`,
      `expectTable: table, rowCount: ${ROW_COUNT}, sortedBy: { Amount: ascending }`,
      'expectTable: table, containsRows: [{ Invoice: INV-59, Amount: 5655, Status: Overdue }]',
      'expectTable: table, sortedBy: { Status: ascending }, timeout: 3s # expectation-failed: row 59 has "Overdue"',
    ],
    'has no rows when it is empty': [
      'open: ~/empty',
      'expectTable: table, rows: []',
      'expectTable: table, sortedBy: { Amount: ascending } # expectation-failed: has no rows',
    ],
  },
});

const createReactCase = (app: string, mode?: string, weekCount = 0): PageTestCase =>
  createTableCase(
    (
      rowCount,
    ) => `<div id=root></div><script>window.tableOptions = ${JSON.stringify({ mode, rowCount, weekCount })}</script>
      <script type=module src=/apps/${app}.jsx></script>`,
    weekCount,
  );

const createAgGridCase = (options: string, weekCount = 0): PageTestCase =>
  createTableCase(
    (rowCount) => `<script src=/node_modules/ag-grid-community/dist/ag-grid-community.min.js></script>
      <div id=grid style="height: 500px"></div>
      <script>
        const rowCount = ${rowCount}; ${ROWS_SCRIPT}
        const weeks = ${JSON.stringify(listWeeks(weekCount))}.map((headerName) => ({ headerName, field: 'id' }));
        const columnDefs = [{ field: 'invoice' }, { field: 'amount' }, ...weeks, { field: 'status' }];
        agGrid.createGrid(grid, { columnDefs, rowData: rows, ...${options} });
      </script>`,
    weekCount,
  );

const VUE_LIBRARIES = {
  ElementPlus:
    '<link rel=stylesheet href=/node_modules/element-plus/dist/index.css><script src=/node_modules/element-plus/dist/index.full.min.js></script>',
  'Vuetify.createVuetify()':
    '<link rel=stylesheet href=/node_modules/vuetify/dist/vuetify.min.css><script src=/node_modules/vuetify/dist/vuetify.min.js></script>',
};

const createVueCase = (plugin: keyof typeof VUE_LIBRARIES, template: string): PageTestCase =>
  createTableCase(
    (rowCount) => `<script src=/node_modules/vue/dist/vue.global.prod.js></script>${VUE_LIBRARIES[plugin]}
      <div id=app>${template}</div>
      <script>
        const rowCount = ${rowCount}; ${ROWS_SCRIPT}
        const columns = ['Invoice', 'Amount', 'Status'].map((title, index) =>
          ({ title, key: title.toLowerCase(), dataKey: title.toLowerCase(), width: 300, fixed: index === 0 }));
        Vue.createApp({ setup: () => ({ rows, columns }) }).use(${plugin}).mount('#app');
      </script>`,
  );

defineLibraryTests({
  ...Object.fromEntries(
    ['antd', 'antd with scroll', 'antd virtual', 'MUI'].map((mode) => [mode, createReactCase('react-tables', mode)]),
  ),
  'TanStack rows': createReactCase('tanstack-table'),
  'TanStack rows and columns': createReactCase('tanstack-table', undefined, 12),
  'AG Grid with pinned columns, groups and filters': createAgGridCase(`{
    columnDefs: [{ field: 'invoice', pinned: 'left', sort: 'asc', comparator: (a, b) => b.slice(3) - a.slice(3) },
      { headerName: 'Payment', children: [{ field: 'amount', sort: 'asc' }, { field: 'status' }] }],
    defaultColDef: { filter: true, floatingFilter: true }, rowSelection: { mode: 'multiRow' },
    pinnedBottomRowData: [{ invoice: 'Total', amount: '$1' }],
  }`),
  'AG Grid with virtualised columns': createAgGridCase('{}', 12),
  'AG Grid with the infinite row model': createAgGridCase(`{
    rowData: undefined, rowModelType: 'infinite', cacheBlockSize: 25,
    datasource: { getRows: ({ startRow, endRow, successCallback }) =>
      setTimeout(() => successCallback(rows.slice(startRow, endRow), endRow >= rowCount ? rowCount : -1), 100) },
  }`),
  'Element Plus table': createVueCase(
    'ElementPlus',
    `<el-table :data=rows height=400 show-summary><el-table-column type=selection></el-table-column>
      <el-table-column v-for="column in columns" :prop=column.key :label=column.title sortable></el-table-column></el-table>`,
  ),
  'Element Plus table-v2': createVueCase(
    'ElementPlus',
    '<el-table-v2 :columns=columns :data=rows :width=700 :height=500 fixed></el-table-v2>',
  ),
  'Vuetify data table': createVueCase(
    'Vuetify.createVuetify()',
    `<v-app><v-data-table :headers=columns :items=rows :items-per-page=-1 show-select multi-sort
      :sort-by="[{ key: 'id' }, { key: 'status' }]"></v-data-table></v-app>`,
  ),
  'Vuetify virtual table': createVueCase(
    'Vuetify.createVuetify()',
    '<v-app><v-data-table-virtual :headers=columns :items=rows height=500 fixed-header></v-data-table-virtual></v-app>',
  ),
});
