// The conventions of table libraries for the parts that their markup does not identify.

interface TableConventions {
  /** A table, a row or a data cell that has no role. */
  table?: string;
  row?: string;
  cell?: string;
  /** A row of totals or filters that is marked up as a data row. */
  nonDataRow?: string;
  /** A sort indicator that has text, such as its priority. */
  sortIndicator?: string;
}

const TABLE_LIBRARIES: Record<string, TableConventions> = {
  'AG Grid': {
    nonDataRow: '.ag-header-row,.ag-row-pinned,.ag-row-footer',
    sortIndicator: '.ag-sort-indicator-container',
  },
  'Ant Design': { table: '.ant-table-virtual', row: '.ant-table-row', cell: 'div.ant-table-cell' },
  DataTables: { nonDataRow: ':has(> .dt-empty,> .dataTables_empty)' },
  Django: { sortIndicator: '.sortoptions' },
  Vuetify: { sortIndicator: '.v-data-table-header__sort-badge' },
};

export function getTableLibrarySelector(part: keyof TableConventions): string {
  return Object.values(TABLE_LIBRARIES)
    .flatMap((conventions) => conventions[part] ?? [])
    .join();
}
