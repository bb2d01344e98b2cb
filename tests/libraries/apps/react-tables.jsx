import * as Mui from '@mui/material';
import { Table } from 'antd';
// antd and MUI are installed in the repository's root, and need the copy of React that is there.
import { createRoot } from '../../../node_modules/react-dom/client.js';
import { COLUMNS, mode, rows } from './invoices.js';

const AntdTable = (props) => <Table columns={COLUMNS} dataSource={rows} pagination={false} {...props} />;

function MuiTable() {
  return (
    <Mui.TableContainer sx={{ maxHeight: 400 }}>
      <Mui.Table stickyHeader>
        <Mui.TableHead>
          <Mui.TableRow>
            <Mui.TableCell padding="checkbox">
              <Mui.Checkbox />
            </Mui.TableCell>
            {COLUMNS.map(({ title }) => (
              <Mui.TableCell key={title}>
                <Mui.TableSortLabel active>
                  {title}
                  <span style={{ position: 'absolute', clip: 'rect(0 0 0 0)' }}>sorted descending</span>
                </Mui.TableSortLabel>
              </Mui.TableCell>
            ))}
          </Mui.TableRow>
        </Mui.TableHead>
        <Mui.TableBody>
          {rows.flatMap((row) => [
            <Mui.TableRow key={row.key} role="checkbox" aria-checked={false}>
              <Mui.TableCell padding="checkbox">
                <Mui.Checkbox />
              </Mui.TableCell>
              <Mui.TableCell component="th" scope="row">
                {row.invoice}
              </Mui.TableCell>
              <Mui.TableCell>
                <Mui.TextField defaultValue={row.amount} />
              </Mui.TableCell>
              <Mui.TableCell>
                <Mui.Select value={row.status}>
                  <Mui.MenuItem value="Paid">Paid</Mui.MenuItem>
                  <Mui.MenuItem value="Overdue">Overdue</Mui.MenuItem>
                </Mui.Select>
              </Mui.TableCell>
            </Mui.TableRow>,
            <Mui.TableRow key={`details ${row.key}`}>
              <Mui.TableCell colSpan={4}>
                <Mui.Collapse in={row.key === 1}>Details</Mui.Collapse>
              </Mui.TableCell>
            </Mui.TableRow>,
          ])}
        </Mui.TableBody>
      </Mui.Table>
    </Mui.TableContainer>
  );
}

const TABLES = {
  antd: () => (
    <AntdTable rowSelection={{}} expandable={{ expandedRowRender: () => 'Details', defaultExpandedRowKeys: [1] }} />
  ),
  'antd with scroll': () => (
    <AntdTable
      scroll={{ x: 2000, y: 300 }}
      summary={() => (
        <tr>
          <td>Total</td>
          <td>9</td>
          <td />
        </tr>
      )}
    />
  ),
  'antd virtual': () => <AntdTable virtual scroll={{ x: 900, y: 300 }} />,
  MUI: MuiTable,
};
const TableComponent = TABLES[mode];
createRoot(document.querySelector('#root')).render(<TableComponent />);
