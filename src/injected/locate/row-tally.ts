import { findClosest } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';

const LIBRARY_ROW_KEY_ATTRIBUTES = { 'TanStack Virtual': 'data-index' };
/** Attributes that identify a row wherever it is rendered. */
const ROW_KEY_ATTRIBUTES = [
  'data-ai-entity-id',
  'aria-rowindex',
  'aria-posinset',
  ...Object.values(LIBRARY_ROW_KEY_ATTRIBUTES),
];
const KEYED_ROW_SELECTOR = ROW_KEY_ATTRIBUTES.map((attribute) => `[${attribute}]`).join();

/** Returns the index that `row` declares in its virtualised list, if any. */
export function getDeclaredRowIndex(row: Element): number | undefined {
  const attributes = ['aria-rowindex', ...Object.values(LIBRARY_ROW_KEY_ATTRIBUTES)];
  const index = attributes.map((attribute) => row.getAttribute(attribute)).find((value) => /^\d+$/.test(value ?? ''));
  return index ? Number(index) : undefined;
}

/** Counts distinct rows across scroll positions. A virtualised list recreates or recycles the element of a row. */
export class RowTally {
  private readonly positionsByContent = new Map<string, { x: number; y: number }[]>();
  /** Identifies a sticky element, whose position in the list changes with each scroll. */
  private readonly contentKeysByElement = new WeakMap<Element, string>();

  constructor(private readonly scroller: Element) {}

  /** Records the rendered `elements`, and returns the number of those that no earlier call recorded. */
  addElements(elements: Element[]): number {
    // Among rows with equal texts, a recycled element cannot be told from a sticky one.
    const elementsByText = Map.groupBy(elements, ({ textContent }) => textContent);
    const entries = elements.map((element) => {
      const keyedRow = findClosest(element, KEYED_ROW_SELECTOR);
      const rowKey = ROW_KEY_ATTRIBUTES.map((attribute) => keyedRow?.getAttribute(attribute));
      const { x, y, width, height } = getCachedBox(element);
      // The text of a row in a grid depends on the columns that are rendered.
      const contentKey = `${rowKey}\n${element.ariaRowIndex ? '' : element.textContent}`;
      // A row moves when those before it are measured, so a keyed one is the origin for its content.
      const position = { x, y: keyedRow ? y - getCachedBox(keyedRow).y : y + this.scroller.scrollTop };
      const isRecorded =
        (this.contentKeysByElement.get(element) === contentKey &&
          elementsByText.get(element.textContent)?.length === 1) ||
        this.positionsByContent
          .get(contentKey)
          ?.some(
            (other) =>
              keyedRow === element ||
              (Math.abs(other.x - x) < width / 2 && Math.abs(other.y - position.y) < height / 2),
          );
      this.contentKeysByElement.set(element, contentKey);
      return { contentKey, position, isRecorded };
    });
    const newEntries = entries.filter(({ isRecorded }) => !isRecorded);
    for (const { contentKey, position } of newEntries) {
      const positions = this.positionsByContent.get(contentKey) ?? [];
      positions.push(position);
      this.positionsByContent.set(contentKey, positions);
    }
    return newEntries.length;
  }
}
