import { normalizeWhitespace } from '../../shared/text.ts';
import {
  ELEMENT_EDGE,
  foldText,
  formatSearchableText,
  getLiteralText,
  type TextMatch,
} from '../../shared/text-match.ts';
import { EDITOR_SELECTOR, isInEditor } from './editors.ts';
import { getChildNodes, shadowRoots } from './tree.ts';
import { getCachedStyle, isTextVisible, isVisible } from './visibility.ts';

const NON_TEXT_TAGS = new Set([
  'script',
  'style',
  'template',
  'noscript',
  'textarea',
  'iframe',
  'canvas',
  'title',
  'desc',
]);

const INPUT_BUTTON_SELECTOR = 'input:is([type=submit],[type=button],[type=reset])';

const ICON_SELECTOR = ':is(img[alt],svg[aria-label],[role=img][aria-label]):not([aria-hidden=true])';
const CELL_ICON_SELECTOR = `:is(td,[role=cell],[role=gridcell]) ${ICON_SELECTOR}:not(button *)`;

interface TextOptions {
  /** Selector of the elements whose text is excluded. */
  excludeSelector?: string;
  /** Inserted around the text of each inline element. */
  edgeMarker?: string;
  /** True if a line break in a text node starts a line where `white-space` preserves it. */
  shouldPreserveLineBreaks?: boolean;
  /** Called with the text of each traversed element. */
  onElementText?(element: Element, text: string): void;
}

/** Returns the visible text of `element`, with a line break around each block. Values of text fields are excluded. */
function getRawText(element: Element, options: TextOptions = {}): string {
  let text = getControlCaption(element);
  if (text === undefined) {
    text = '';
    const isCollapsed = element instanceof HTMLDetailsElement && !element.open;
    for (const child of getChildNodes(element)) {
      if (child instanceof Element) text += getChildElementText(child, options);
      else if (child instanceof Text && !isCollapsed) text += getTextNodeText(child, element, options);
    }
  }
  // Without other text, the name of an icon is the value of its cell.
  if (isCell(element) && formatSearchableText(text) === '')
    text = [...element.querySelectorAll(CELL_ICON_SELECTOR)].filter(isVisible).map(getIconLabel).join(' ');
  if (text) options.onElementText?.(element, text);
  return text;
}

function isCell({ localName, role }: Element): boolean {
  return localName === 'td' || role === 'cell' || role === 'gridcell';
}

function getIconLabel(icon: Element): string {
  return icon.ariaLabel ?? icon.getAttribute('alt') ?? '';
}

export function getVisibleText(element: Element, excludeSelector?: string): string {
  return normalizeWhitespace(getRawText(element, { excludeSelector }));
}

export function getVisibleLines(element: Element, excludeSelector?: string, options?: TextOptions): string[] {
  return getRawText(element, { excludeSelector, ...options })
    .split('\n')
    .map(normalizeWhitespace)
    .filter(Boolean);
}

/**
 * Returns the text of `element` that a text match searches: the visible text outside editors, with a line break around
 * each block and `ELEMENT_EDGE` around each inline element.
 */
export function getSearchableText(element: Element, { excludeSelector, onElementText }: TextOptions = {}): string {
  if (isInEditor(element)) return '';
  return getRawText(element, {
    excludeSelector: excludeSelector ? `${excludeSelector},${EDITOR_SELECTOR}` : EDITOR_SELECTOR,
    edgeMarker: ELEMENT_EDGE,
    onElementText,
  });
}

/** Returns the lines of `getSearchableText` that are not blank. */
export function getSearchableLines(element: Element, excludeSelector?: string): string[] {
  return splitSearchableText(getSearchableText(element, { excludeSelector }));
}

export function splitSearchableText(text: string): string[] {
  return text.split('\n').filter((line) => formatSearchableText(line) !== '');
}

/** Returns the first visible text node in `element` that is not blank. */
export function findFirstText(element: Element): Text | undefined {
  for (const child of getChildNodes(element)) {
    const text = child instanceof Element ? findFirstText(child) : undefined;
    if (text) return text;
    if (child instanceof Text && /\S/.test(child.data) && isTextVisible(child, element)) return child;
  }
  return undefined;
}

/** Fast precheck for the slow visible text computation: false if `textContent` lacks a word of `match`. */
export function canContainText(element: Element, match: TextMatch): boolean {
  const literalText = getLiteralText(match);
  if (shadowRoots.size > 0 || literalText === undefined) return true;
  const words = foldText(literalText).split(' ');
  const textContent = foldText(element.textContent);
  if (words.every((word) => textContent.includes(word))) return true;
  const iconText = foldText([...element.querySelectorAll(CELL_ICON_SELECTOR)].map(getIconLabel).join(' '));
  return (
    (iconText !== '' && words.every((word) => textContent.includes(word) || iconText.includes(word))) ||
    element.matches(`${INPUT_BUTTON_SELECTOR},:has(${INPUT_BUTTON_SELECTOR})`)
  );
}

/** Returns the text of `element` regardless of visibility, which includes labels for screen readers. */
export function getMarkupText(element: Element, excludeSelector: string): string {
  const parts = [...getChildNodes(element)].map((child) => {
    if (!(child instanceof Element)) return child instanceof Text ? child.data : '';
    if (NON_TEXT_TAGS.has(child.localName) || child.matches(excludeSelector)) return '';
    return child.getAttribute('alt') ?? (child.localName === 'br' ? ' ' : getMarkupText(child, excludeSelector));
  });
  return parts.join('');
}

function getTextNodeText(text: Text, parent: Element, { shouldPreserveLineBreaks }: TextOptions): string {
  if (
    shouldPreserveLineBreaks &&
    text.data.includes('\n') &&
    getComputedStyle(parent).whiteSpaceCollapse !== 'collapse'
  )
    return !/\S/.test(text.data) || isTextVisible(text, parent) ? text.data : '';
  if (!/\S/.test(text.data)) return ' ';
  // A line break in the markup starts no line. Unlike a space, a tab is never read as a digit group separator.
  return isTextVisible(text, parent) ? text.data.replaceAll('\n', '\t') : '';
}

function getChildElementText(child: Element, options: TextOptions): string {
  if (NON_TEXT_TAGS.has(child.localName) || (options.excludeSelector && child.matches(options.excludeSelector)))
    return ' ';
  const { display } = getCachedStyle(child);
  if (display === 'none') return '';
  if (child.localName === 'br') return '\n';
  const text = getRawText(child, options);
  if (display !== 'contents' && !display.startsWith('inline')) return `\n${text}\n`;
  const { edgeMarker = '' } = options;
  const markedText = text && `${edgeMarker}${text}${edgeMarker}`;
  return display === 'inline' || display === 'contents' ? markedText : ` ${markedText} `;
}

/** Returns the label of an input button or the displayed options of a select. Undefined for other elements. */
function getControlCaption(element: Element): string | undefined {
  if (element instanceof HTMLInputElement) {
    return /^(submit|button|reset)$/.test(element.type) && isVisible(element) ? element.value : '';
  }
  if (!(element instanceof HTMLSelectElement)) return undefined;
  const displayedOptions = element.multiple || element.size > 1 ? element.options : element.selectedOptions;
  return isVisible(element) ? [...displayedOptions].map((option) => option.label).join('\n') : '';
}
