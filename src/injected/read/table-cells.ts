// Reads the value of a data cell, and the name in a header cell.
import type { TableCell } from '../../model/table-content.ts';
import { normalizeWhitespace } from '../../shared/text.ts';
import { getMarkupText, getVisibleText } from '../dom/text.ts';
import { filterOutermostElements, queryAll } from '../dom/tree.ts';
import { isPositioned, isTransparentColor, isVisible } from '../dom/visibility.ts';
import { recordEvent } from '../event-buffer.ts';
import { CHECKBOX_SELECTOR } from '../widgets/checkbox.ts';
import { findWidget } from '../widgets/index.ts';
import { isChecked } from '../widgets/toggles.ts';
import { findFields, getFieldVisibility, hasSensitiveValue } from './fields.ts';
import { getIconName } from './icons.ts';
import { BUTTON_SELECTOR } from './labelled-values.ts';
import { stripRequiredIndicator } from './names.ts';
import { getTableLibrarySelector } from './table-libraries.ts';

const RADIO_SELECTOR = '[type=radio],[role=radio]';
const TEXT_WRAPPER_SELECTOR = ':is(span,a,div,b,strong):not([role],[contenteditable],[tabindex],[aria-haspopup])';
const NAMED_ELEMENT_SELECTOR = '[aria-label],[alt],[title]';
/** The glyphs of a ligature icon font are words in the markup. */
const LIGATURE_ICON_SELECTOR = '.material-icons,[class*=material-symbols],mat-icon';
const HEADER_CONTROL_SELECTOR = [
  'select,[role=combobox],[role=listbox],[role=menu],[role=tooltip],[role=img],svg',
  LIGATURE_ICON_SELECTOR,
  getTableLibrarySelector('sortIndicator'),
].join();
/** Arrows, triangles and icon font glyphs at either end of a header, with the priority of a sort key. */
const SORT_INDICATOR_PATTERN =
  /^[←-⇿▲-◄⬆⬇⬍⏶⏷🔼🔽\p{Co} ]+|(?:[←-⇿▲-◄⬆⬇⬍⏶⏷🔼🔽\p{Co} ]|\ufe0f)*[←-⇿▲-◄⬆⬇⬍⏶⏷🔼🔽\p{Co}]\ufe0f? ?\d?$/gu;

/** Returns the text of `header` without its sort indicators, filters and menu buttons. */
export function getHeaderText(header: Element): string {
  const getText = (excludeSelector: string): string =>
    stripRequiredIndicator(getVisibleText(header, excludeSelector).replace(SORT_INDICATOR_PATTERN, '').trim());
  const texts = [`${BUTTON_SELECTOR},label:has(input,select),[aria-hidden=true],`, '[aria-hidden=true],', ''].map(
    (selector) => getText(selector + HEADER_CONTROL_SELECTOR),
  );
  return texts.find((text) => /[\p{L}\p{N}]/u.test(text)) ?? texts.find(Boolean) ?? '';
}

/** Returns the names of the icons and controls in an `element` that shows no text. */
export function getNonTextName(element: Element): string {
  const getName = (namedElement: Element): string =>
    namedElement.ariaLabel ?? namedElement.getAttribute('alt') ?? namedElement.getAttribute('title') ?? '';
  const descendants = queryAll('*', element).filter((descendant) => descendant.checkVisibility());
  const namedElements = descendants.filter((descendant) => descendant.matches(NAMED_ELEMENT_SELECTOR));
  const names = [
    filterOutermostElements(namedElements.filter(getName)).filter(isVisible).map(getName).join(' '),
    descendants.map((descendant) => descendant.querySelector(':scope > title')?.textContent ?? '').join(' '),
    // A label for screen readers is rendered, but clipped.
    descendants
      .filter((descendant) => descendant.childElementCount === 0 && isPositioned(descendant))
      .map((label) => getMarkupText(label, '[hidden]'))
      .join(' '),
    getName(element),
  ];
  return names.map(normalizeWhitespace).find(Boolean) ?? '';
}

/** True if `element` has only text, which no style hides. Its row is visible, so its box need not be measured. */
function isPlainText(element: Element): boolean {
  if (element.shadowRoot) return false;
  const child = element.firstElementChild;
  if (child)
    return (
      child === element.firstChild && !child.nextSibling && child.matches(TEXT_WRAPPER_SELECTOR) && isPlainText(child)
    );
  return (
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !isTransparentColor(getComputedStyle(element).webkitTextFillColor)
  );
}

export function readCell(cell: Element): TableCell {
  const descendants = cell.firstElementChild || cell.shadowRoot ? queryAll('*', cell) : [];
  const plainText = isPlainText(cell) ? normalizeWhitespace(cell.textContent) : '';
  const values = plainText ? [plainText] : listValues(cell, descendants);
  const [value = '', ...otherValues] = [...values, ...getTransformedText(cell, descendants, values[0])];
  if ([cell, ...descendants].some(hasSensitiveValue))
    for (const secret of [value, ...otherValues]) recordEvent({ type: 'secret', value: secret });
  const alternatives = [...new Set(otherValues)].filter((otherValue) => otherValue !== value && otherValue !== '');
  const dateTime = descendants.find((descendant) => descendant.hasAttribute('datetime'))?.getAttribute('datetime');
  return { value, ...(alternatives.length > 0 && { alternatives }), ...(dateTime && { dateTime }) };
}

/** Returns the values that a user may read in `cell`, the main one first. */
function listValues(cell: Element, descendants: Element[]): string[] {
  const fullText = getVisibleText(cell);
  const allFields = findFields(cell).filter((field) => getFieldVisibility(field) === 'visible');
  // The other buttons of a single radio button's group are in other cells.
  const isSingleRadio = allFields.length === 1 && allFields[0]?.matches(RADIO_SELECTOR);
  const fields = filterOutermostElements(
    allFields.filter((field) => isSingleRadio || !findWidget(field)?.isGroupMember?.(field)),
  );
  const fieldValue = fields
    .flatMap((field) => (isSingleRadio ? String(isChecked(field)) : (findWidget(field)?.readValue(field) ?? [])))
    .join(', ');
  if (!isSingleRadio && fields.some((field) => !field.matches(CHECKBOX_SELECTOR))) {
    // The text of a field, such as the labels of a radio group, is not its value.
    const hasOwnText = fields.some((field) => field.textContent.trim() !== '' || field.matches(RADIO_SELECTOR));
    return hasOwnText ? [fieldValue] : [fieldValue, fullText];
  }
  const decorationSelector = `${BUTTON_SELECTOR},[role=img],${LIGATURE_ICON_SELECTOR}`;
  const hasDecoration = descendants.some((descendant) => descendant.matches(decorationSelector));
  // `getVisibleText` returns the name of an icon in a cell that has no other text.
  const text = hasDecoration ? getVisibleText(cell, decorationSelector) : fullText;
  if (fields.length > 0) return text ? [text, fieldValue] : [fieldValue];
  if (text || fullText) return [text || fullText, fullText];
  const gauge = descendants.find((descendant) => descendant.matches('progress[value],meter,[aria-valuenow]'));
  return gauge ? [gauge.ariaValueNow ?? gauge.getAttribute('value') ?? ''] : listIconNames(cell, descendants);
}

function listIconNames(cell: Element, descendants: Element[]): string[] {
  const name = getNonTextName(cell);
  if (name) return [name];
  const icons = descendants.filter(
    (descendant) =>
      descendant.matches('svg,img,i,span:empty') &&
      descendant.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  );
  const glyphName = icons.map(getIconName).find(Boolean);
  if (glyphName) return [glyphName.replace(/ icon$/, ''), glyphName];
  // A cell that shows a graphic is not empty.
  return [icons.some(isVisible) ? 'unnamed icon' : ''];
}

/** Returns `text` as CSS displays it, if `text-transform` changes its case. */
function getTransformedText(cell: Element, descendants: Element[], text = ''): string[] {
  if (!/\p{L}/u.test(text)) return [];
  const textParent = descendants.findLast((descendant) => descendant.textContent.includes(text)) ?? cell;
  const transform = getComputedStyle(textParent).textTransform;
  if (transform === 'uppercase') return [text.toUpperCase()];
  if (transform === 'lowercase') return [text.toLowerCase()];
  return transform === 'capitalize' ? [text.replace(/(?<!\S)\p{L}/gu, (letter) => letter.toUpperCase())] : [];
}
