import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { COLUMNS, rowCount, rows, weekCount } from './invoices.js';

/** The layout of TanStack Table's example with virtualised rows and columns. */
function TanStackTable() {
  const scrollerRef = useRef(null);
  const getScrollElement = () => scrollerRef.current;
  const weeks = Array.from({ length: weekCount }, (_, index) => ({ title: `Week ${index}`, dataIndex: 'key' }));
  const columns = COLUMNS.toSpliced(2, 0, ...weeks);
  const rowVirtualizer = useVirtualizer({ count: rowCount, getScrollElement, estimateSize: () => 30, overscan: 5 });
  const columnVirtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement,
    estimateSize: () => 150,
  });
  const items = columnVirtualizer.getVirtualItems();
  const renderCells = (Cell, getText) => (
    <>
      <Cell style={{ width: items[0]?.start, padding: 0 }} />
      {items.map(({ key, index }) => (
        <Cell key={key} style={{ width: 150, padding: 0 }}>
          {getText(columns[index])}
        </Cell>
      ))}
      <Cell style={{ width: columnVirtualizer.getTotalSize() - (items.at(-1)?.end ?? 0), padding: 0 }} />
    </>
  );
  return (
    <div ref={scrollerRef} style={{ height: 400, width: 700, overflow: 'auto' }}>
      <table style={{ display: 'grid' }}>
        <thead style={{ display: 'grid', position: 'sticky', top: 0, zIndex: 1 }}>
          <tr style={{ display: 'flex' }}>{renderCells('th', ({ title }) => title)}</tr>
        </thead>
        <tbody style={{ display: 'grid', height: rowVirtualizer.getTotalSize(), position: 'relative' }}>
          {rowVirtualizer.getVirtualItems().map(({ key, index, start }) => (
            <tr
              key={key}
              data-index={index}
              ref={rowVirtualizer.measureElement}
              style={{
                display: 'flex',
                position: 'absolute',
                height: 24 + (index % 3) * 12,
                transform: `translateY(${start}px)`,
              }}
            >
              {renderCells('td', ({ dataIndex }) => rows[index][dataIndex])}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

createRoot(document.querySelector('#root')).render(<TanStackTable />);
