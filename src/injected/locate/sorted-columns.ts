// Estimates where a text lies in a sorted list. A wrong estimate costs only time, because a full search follows.
import { includesTextNode } from '../dom/text-nodes.ts';
import { queryAll } from '../dom/tree.ts';
import { getCachedBox } from '../dom/visibility.ts';

const MIN_DISTINCT_VALUE_COUNT = 3;

/** Created on first use, because this module loads in every frame. */
let collator: Intl.Collator | undefined;

/** Returns -1 if `text` sorts before the rendered rows of `list`, 1 if after them, and 0 if among them or unknown. */
export function compareWithSortedColumn(list: Element, text: string): number {
  collator ??= new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });
  const { compare } = collator;
  const cells = queryAll(':not(th,th *,[role=columnheader],[role=columnheader] *)', list).filter(
    (element) => includesTextNode(element.childNodes) && getCachedBox(element).height > 0,
  );
  const columns = Map.groupBy(cells, (cell) => `${cell.localName} ${Math.round(getCachedBox(cell).left)}`).values();
  const estimates = columns.flatMap((column) => {
    const values = column
      .sort((leftCell, rightCell) => getCachedBox(leftCell).top - getCachedBox(rightCell).top)
      .map((cell) => cell.textContent.trim());
    const [firstValue = '', lastValue = ''] = [values[0], values.at(-1)];
    const order = Math.sign(compare(lastValue, firstValue));
    const isSorted = values.every((value, index) => compare(value, values[index - 1] ?? value) * order >= 0);
    if (!isSorted || order === 0 || new Set(values).size < MIN_DISTINCT_VALUE_COUNT) return [];
    const direction = (Math.sign(compare(text, firstValue)) + Math.sign(compare(text, lastValue))) * order;
    return [{ direction: Math.trunc(direction / 2), similarity: getFormatSimilarity(text, firstValue) }];
  });
  const [bestEstimate] = [...estimates].sort((left, right) => right.similarity - left.similarity);
  return bestEstimate?.similarity ? bestEstimate.direction : 0;
}

/** 2 if the texts differ only in their numbers, 1 if both start with a letter or with a digit, and otherwise 0. */
function getFormatSimilarity(leftText: string, rightText: string): number {
  const [leftFormat = '', rightFormat = ''] = [leftText, rightText].map((text) =>
    text.toLowerCase().replace(/\d+/g, '0'),
  );
  if (leftFormat === rightFormat) return 2;
  return Number(leftFormat.startsWith('0') === rightFormat.startsWith('0'));
}
