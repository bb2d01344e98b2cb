// Locator strategies for read-only values. Each returns a table cell, or the label of a value, since a value may be
// empty or a bare text node.
import { isSameName } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { containsElement, queryAll } from '../dom/tree.ts';
import { findColumnCells, findValueNodes, isColumnHeader, LABEL_SELECTOR } from '../read/labelled-values.ts';
import { findElementsByFullText } from './text-strategies.ts';

export function hasLabelText(label: Element, name: string): boolean {
  return [getVisibleText(label), getVisibleText(label, 'button,[aria-hidden=true]')].some((text) =>
    isSameName(text, name),
  );
}

/** Searches the whole document for labels, because a column header is outside the row that `root` may be. */
export function findValuesByLabelMarkup(name: string, root?: Element): Element[] {
  return queryAll(LABEL_SELECTOR)
    .filter((label) => hasLabelText(label, name))
    .flatMap((label) =>
      isColumnHeader(label) ? findColumnCells(label) : findValueNodes(label).length > 0 ? label : [],
    )
    .filter((element) => !root || containsElement(root, element));
}

export function findValuesByAdjacentText(name: string, root?: Element): Element[] {
  const findLabels = (text: string): Element[] =>
    findElementsByFullText(text, root).filter((element) => findValueNodes(element).length > 0);
  // An exact match without a value, such as a bold word in a sentence, hides the label that ends with a colon.
  const labels = findLabels(name);
  return labels.length > 0 ? labels : findLabels(`${name}:`);
}
