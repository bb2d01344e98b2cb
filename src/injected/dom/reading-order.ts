import { getAncestors } from './tree.ts';
import { getCachedBox, getCachedStyle } from './visibility.ts';

/**
 * Reorders `elements`, which are in document order, where they are in rows that a script positions. A grid sorts or
 * recycles such rows without moving their elements.
 */
export function sortInReadingOrder(elements: Element[]): Element[] {
  if (elements.length < 2) return elements;
  const entries = elements.flatMap((element, index) => {
    const row = getAncestors(element).find(isPositionedByScript);
    return row ? [{ element, index, row, box: getCachedBox(row) }] : [];
  });
  const sortedElements = [...elements];
  for (const siblings of Map.groupBy(entries, ({ row }) => row.parentNode).values()) {
    for (const column of Map.groupBy(siblings, ({ row, box }) =>
      row.matches(':dir(rtl)') ? box.right : box.left,
    ).values()) {
      const sortedColumn = column.toSorted((left, right) => left.box.top - right.box.top);
      for (const [position, { index }] of column.entries())
        sortedElements[index] = sortedColumn[position]?.element as Element;
    }
  }
  return sortedElements;
}

export function isPositionedByScript(element: Element): boolean {
  return (
    /(^|[\s;])(top|transform|translate):/.test(element.getAttribute('style') ?? '') &&
    getCachedStyle(element).position === 'absolute'
  );
}
