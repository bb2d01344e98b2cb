// A board with two sortable lists. The query string is the sensor's activation constraint, plus `overlay` and `locked`.
import {
  DndContext,
  DragOverlay,
  PointerSensor,
  pointerWithin,
  useDroppable,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const { overlay, locked, ...constraint } = Object.fromEntries(
  new URLSearchParams(location.search).entries().map(([name, value]) => [name, Number(value)]),
);
const CARD_STYLE = { padding: 12, margin: 4, background: '#eee', listStyle: 'none' };

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { ...CARD_STYLE, transform: CSS.Transform.toString(transform), transition };
  return (
    <li ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id.replace(/#.*/, '')}
    </li>
  );
}

function Column({ id, cardIds }) {
  return (
    <SortableContext items={cardIds} strategy={verticalListSortingStrategy}>
      <section ref={useDroppable({ id }).setNodeRef} aria-label={id} style={{ width: 260, minHeight: 220 }}>
        <ul style={{ padding: 0 }}>
          {cardIds.map((cardId) => (
            <Card key={cardId} id={cardId} />
          ))}
        </ul>
      </section>
    </SortableContext>
  );
}

function Board() {
  const [columns, setColumns] = useState({ Todo: ['Paint', 'Sand', 'Wash#1'], Doing: ['Wash#2', 'Dry'], Done: [] });
  const [activeId, setActiveId] = useState();
  const activationConstraint = Object.keys(constraint).length > 0 ? constraint : undefined;
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint }));
  const findColumn = (id) => Object.keys(columns).find((name) => name === id || columns[name].includes(id));
  const handleDragOver = ({ active, over }) => {
    const [source, destination] = [findColumn(active.id), findColumn(over?.id)];
    if (locked || !destination || source === destination) return;
    setColumns({
      ...columns,
      [source]: columns[source].filter((id) => id !== active.id),
      [destination]: columns[destination].toSpliced(Math.max(0, columns[destination].indexOf(over.id)), 0, active.id),
    });
  };
  const handleDragEnd = ({ active, over }) => {
    setActiveId(undefined);
    const name = findColumn(active.id);
    const [oldIndex, newIndex] = [active.id, over?.id].map((id) => columns[name].indexOf(id));
    if (!locked && newIndex >= 0) setColumns({ ...columns, [name]: arrayMove(columns[name], oldIndex, newIndex) });
  };
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={pointerWithin}
      onDragStart={({ active }) => setActiveId(active.id)}
      onDragOver={handleDragOver}
      onDragEnd={handleDragEnd}
    >
      <div style={{ display: 'flex', gap: 20 }}>
        {Object.entries(columns).map(([id, cardIds]) => (
          <Column key={id} id={id} cardIds={cardIds} />
        ))}
      </div>
      {overlay && <DragOverlay>{activeId && <div style={CARD_STYLE}>{activeId}</div>}</DragOverlay>}
      {!activeId && <p>{`Order: ${Object.values(columns).join(' / ').replace(/#./g, '')};`}</p>}
    </DndContext>
  );
}

createRoot(document.querySelector('#root')).render(<Board />);
