// Labels that a user infers from the layout. They rank below every label that the markup associates with a field.

import { memoizeQuery } from '../dom/query-cache.ts';
import { CELL_SELECTOR, COLUMN_HEADER_SELECTOR, TABLE_SELECTOR } from '../dom/table-selectors.ts';
import { getVisibleLines, getVisibleText } from '../dom/text.ts';
import { findClosest, getParent, queryAll } from '../dom/tree.ts';
import { getCachedBox, getVisibility, isVisible } from '../dom/visibility.ts';
import { findAdjacentLabel } from './adjacent-labels.ts';
import { getFieldLabels, hasVisibleLabel } from './field-labels.ts';
import { hasOtherControl } from './form-items.ts';
import { stripRequiredIndicator } from './names.ts';
import { findHeaderTable } from './split-tables.ts';

const listColumnHeaders = memoizeQuery((table: Element) =>
  queryAll(COLUMN_HEADER_SELECTOR, table).filter(
    (header) => findClosest(header, TABLE_SELECTOR) === table && isVisible(header),
  ),
);

/** Returns the inferred labels of `field` in priority order. `hitTarget` is the element that displays it. */
export function getLayoutLabels(field: Element, hitTarget: Element = field): string[] {
  if (getVisibility(hitTarget) === 'hidden') return [];
  const isOnlyFieldIn = (container: Element): boolean => !hasOtherControl(container, field, hitTarget);
  const group = findClosest(getParent(field), 'fieldset,[role=group]');
  const cell = findClosest(hitTarget, CELL_SELECTOR);
  const header = cell && isOnlyFieldIn(cell) ? findColumnHeader(cell) : undefined;
  // The label of a radio button names an option, so its group may still be unlabelled.
  const isUnlabelled = field.matches('[type=radio]') || !hasVisibleLabel(field);
  const isOnlyUnlabelledFieldIn = (container: Element): boolean =>
    isUnlabelled && !hasOtherControl(container, field, hitTarget, (control) => !hasVisibleLabel(control));
  const legend = group?.querySelector(':scope > legend');
  return [
    group && isOnlyFieldIn(group) && getFieldLabels(group)[0],
    header && stripRequiredIndicator(getVisibleLines(header)[0] ?? ''),
    isUnlabelled && findAdjacentLabel(field, hitTarget, header ? cell : undefined),
    group && legend && isOnlyUnlabelledFieldIn(group) && stripRequiredIndicator(getVisibleText(legend)),
  ].filter((label): label is string => Boolean(label));
}

/** Returns the nearest header above `cell`. Position accounts for spans, and for hidden or pinned columns. */
function findColumnHeader(cell: Element): Element | undefined {
  const table = findClosest(cell, TABLE_SELECTOR);
  const { left, width, bottom } = getCachedBox(cell);
  const centerX = left + width / 2;
  return (table ? listColumnHeaders(findHeaderTable(table)) : []).findLast((header) => {
    const box = getCachedBox(header);
    // A sticky header is below the rows that have scrolled out of view.
    const isAbove = box.top < bottom || !header.matches('tbody *,tfoot *');
    // A single header that spans the table is its title.
    const isTitle = header.matches(':only-child') && !cell.matches(':only-child');
    return isAbove && !isTitle && !header.closest('tfoot') && box.left < centerX && centerX < box.right;
  });
}
