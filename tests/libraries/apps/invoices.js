export const { mode, rowCount, weekCount } = window.tableOptions;
export const rows = Array.from({ length: rowCount }, (_, index) => ({
  key: index,
  invoice: `INV-${index + 1}`,
  amount: `$${(index * 97.5).toLocaleString('en-US')}`,
  status: index === rowCount - 2 ? 'Overdue' : 'Paid',
}));
export const COLUMNS = [
  { title: 'Invoice', dataIndex: 'invoice', width: 150, fixed: 'left', sorter: true },
  { title: 'Amount', dataIndex: 'amount', width: 150, filters: [{ text: 'High', value: 1 }] },
  { title: 'Status', dataIndex: 'status', width: 150 },
];
