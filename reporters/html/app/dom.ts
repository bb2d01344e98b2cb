import type { UrlState } from './url-state.ts';

/** One tab of the report. */
export interface View {
  name: string;
  label: string;
  count: string;
  /** Called on every URL change. Returning the same element preserves its focus and scroll position. */
  renderView(urlState: UrlState): HTMLElement;
}

export type Child = Node | string | false | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

export function setChildren(element: Element, ...children: Child[]): void {
  const fragment = document.createDocumentFragment();
  const appendChild = (child: Child): void => {
    if (Array.isArray(child)) child.forEach(appendChild);
    else if (child) fragment.append(child);
  };
  appendChild(children);
  element.replaceChildren(fragment);
}

function initializeElement<ElementType extends Element>(
  element: ElementType,
  attributes: Attributes,
  children: Child[],
): ElementType {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  setChildren(element, children);
  return element;
}

/**
 * String `children` always become text nodes. A function in `attributes` is a listener for the event that its key
 * names.
 */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return initializeElement(document.createElement(tag), attributes, children);
}

export function createSvgElement(
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElement {
  return initializeElement(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function formatPercent(value: number, total: number): string {
  return `${((100 * value) / (total || 1)).toFixed(2)}%`;
}
