import { useVirtualizer, useWindowVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const { mode, rowCount } = window.listOptions;
const COLUMN_COUNT = 20;
const PAGE_SIZE = 40;

const getCustomer = (index) => `Customer ${(index * 7919) % 10007}`;

function SendButton({ index }) {
  return (
    <button type="button" onClick={() => document.querySelector('p').append(`Sent INV-${index + 1}. `)}>
      Send
    </button>
  );
}

function Row({ index }) {
  return (
    <div style={{ display: 'flex', gap: 20, height: mode === 'measured' ? 24 + (index % 4) * 20 : 35 }}>
      <span>{`INV-${index + 1}`}</span>
      <span>{getCustomer(index)}</span>
      <SendButton index={index} />
    </div>
  );
}

function Rows({ virtualizer, renderRow = (index) => <Row index={index} />, width = '100%' }) {
  return (
    <div style={{ height: virtualizer.getTotalSize(), width, position: 'relative' }}>
      {virtualizer.getVirtualItems().map(({ key, index, start, size }) => (
        <div
          key={key}
          data-index={index}
          ref={mode === 'measured' ? virtualizer.measureElement : undefined}
          style={{
            position: 'absolute',
            width: '100%',
            height: mode === 'measured' ? undefined : size,
            transform: `translateY(${start}px)`,
          }}
        >
          {renderRow(index)}
        </div>
      ))}
    </div>
  );
}

function WindowList() {
  return <Rows virtualizer={useWindowVirtualizer({ count: rowCount, estimateSize: () => 35, overscan: 5 })} />;
}

function ContainerList() {
  const scrollerRef = useRef(null);
  const [loadedCount, setLoadedCount] = useState(mode === 'infinite' ? PAGE_SIZE : rowCount);
  const getScrollElement = () => scrollerRef.current;
  const count = Math.min(loadedCount + 1, rowCount);
  const virtualizer = useVirtualizer({ count, getScrollElement, estimateSize: () => 35, overscan: 5 });
  const columns = useVirtualizer({ horizontal: true, count: COLUMN_COUNT, getScrollElement, estimateSize: () => 150 });
  const isLoaderRendered = virtualizer.getVirtualItems().at(-1)?.index === loadedCount;
  useEffect(() => {
    if (isLoaderRendered) fetch('/api/invoices').then(() => setLoadedCount(loadedCount + PAGE_SIZE));
  }, [isLoaderRendered, loadedCount]);
  const renderCell = (index, column) =>
    column === COLUMN_COUNT - 1 ? (
      <SendButton index={index} />
    ) : column === 0 ? (
      `INV-${index + 1}`
    ) : (
      `R${index}C${column}`
    );
  const renderCells = (index) =>
    columns.getVirtualItems().map(({ key, index: column, start, size }) => (
      <div key={key} style={{ position: 'absolute', left: start, width: size }}>
        {renderCell(index, column)}
      </div>
    ));
  return (
    <div ref={scrollerRef} style={{ height: 500, width: 700, overflow: 'auto' }}>
      {mode === 'grid' ? (
        <Rows virtualizer={virtualizer} renderRow={renderCells} width={columns.getTotalSize()} />
      ) : (
        <Rows
          virtualizer={virtualizer}
          renderRow={(index) => (index < loadedCount ? <Row index={index} /> : 'Loading…')}
        />
      )}
    </div>
  );
}

createRoot(document.querySelector('#root')).render(mode === 'window' ? <WindowList /> : <ContainerList />);
