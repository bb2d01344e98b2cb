// Finds the elements to mask in a screenshot. The driver matches the texts, so that no secret is sent to the page.
import { getChildNodes, queryAll, shadowRoots } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { MASK_ATTRIBUTE } from '../protocol.ts';
import { closedShadowHosts } from '../read/opaque-elements.ts';
import type { Task } from '../task.ts';

export interface RenderedText {
  /** Null for an element that matches `hiddenSelector`, or whose closed shadow root may contain a secret. */
  text: string | null;
  isMasked: boolean;
}

/** The element that renders each item of the last `listTexts` result. */
let textOwners: Element[] = [];

/**
 * Returns any text that an element without rendered children can display. Unlike the text that assertions match, it
 * includes values, placeholders and closed options, because each can expose a secret.
 */
function getMaskableText(element: Element): string | undefined {
  if (element instanceof HTMLImageElement) return element.alt;
  if (element instanceof HTMLSelectElement) return [...element.options].map(({ label }) => label).join(' ');
  const isInput = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return isInput ? element.value || element.placeholder : undefined;
}

function getGeneratedText(element: Element, pseudoElement: string): string {
  return /"(.*)"/s.exec(getComputedStyle(element, pseudoElement).content)?.[1] ?? '';
}

/** Returns the rendered texts and field values in document order, because a secret may span consecutive items. */
export async function listTexts(
  _task: Task,
  { hiddenSelector, hasSecrets }: { hiddenSelector: string; hasSecrets: boolean },
): Promise<RenderedText[]> {
  const texts: RenderedText[] = [];
  textOwners = [];
  const addText = (text: string | null, ownerElement: Element): void => {
    if (text?.trim() === '') return;
    texts.push({ text, isMasked: ownerElement.hasAttribute(MASK_ATTRIBUTE) });
    textOwners.push(ownerElement);
  };
  const visitElement = (element: Element, parentOwner: Element): void => {
    const { display } = getComputedStyle(element);
    if (display === 'none') return;
    // A mask requires a layout box, which an element with `display: contents` lacks.
    const ownerElement = display === 'contents' ? parentOwner : element;
    if (element.matches(hiddenSelector) || (hasSecrets && closedShadowHosts.has(element))) {
      addText(null, ownerElement);
      return;
    }
    const controlText = getMaskableText(element);
    if (hasSecrets) addText(getGeneratedText(element, '::before'), ownerElement);
    if (controlText !== undefined) addText(controlText, ownerElement);
    else {
      for (const child of getChildNodes(element)) {
        if (child instanceof Element) visitElement(child, ownerElement);
        else if (child instanceof Text) addText(child.data, ownerElement);
      }
    }
    if (hasSecrets) addText(getGeneratedText(element, '::after'), ownerElement);
  };
  if (document.documentElement) visitElement(document.documentElement, document.documentElement);
  return texts;
}

/** Reverts the changes of `maskElement` and `maintainMasks`, other than the attributes. */
const cleanupCallbacks: (() => void)[] = [];
let maskedTextSheet: CSSStyleSheet | undefined;

/** Also hides the text, which can overflow the box that a mask covers. A content security policy permits an adopted sheet. */
function maskElement(element: Element): void {
  element.toggleAttribute(MASK_ATTRIBUTE, true);
  maskedTextSheet ??= new CSSStyleSheet();
  const [sheet, root] = [maskedTextSheet, element.getRootNode() as Document | ShadowRoot];
  if (!element.isConnected || root.adoptedStyleSheets.includes(sheet)) return;
  sheet.replaceSync(
    `[${MASK_ATTRIBUTE}] { -webkit-text-fill-color: transparent !important; text-shadow: none !important }`,
  );
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  cleanupCallbacks.push(() => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((adoptedSheet) => adoptedSheet !== sheet);
  });
}

/** Masks the elements that render the items at `indexes` of the last `listTexts` result. */
export async function setMaskAttributes(_task: Task, indexes: number[]): Promise<void> {
  for (const owner of indexes.flatMap((index) => textOwners[index] ?? [])) maskElement(owner);
}

/** Masks the result of `findElements`, again whenever the app replaces one of them. Returns their number. */
export function maintainMasks(findElements: () => Element[]): number {
  let elements: Element[] = [];
  const updateMasks = (): void => {
    invalidateLayoutCache();
    elements = findElements();
    elements.forEach(maskElement);
  };
  updateMasks();
  if (elements.length === 0) return 0;
  const observer = new MutationObserver(() => elements.every(({ isConnected }) => isConnected) || updateMasks());
  for (const root of [document, ...shadowRoots]) observer.observe(root, { childList: true, subtree: true });
  cleanupCallbacks.push(() => observer.disconnect());
  return elements.length;
}

export async function clearMaskAttributes(): Promise<void> {
  for (const runCleanup of cleanupCallbacks.splice(0)) runCleanup();
  for (const element of queryAll(`[${MASK_ATTRIBUTE}]`)) element.removeAttribute(MASK_ATTRIBUTE);
}
