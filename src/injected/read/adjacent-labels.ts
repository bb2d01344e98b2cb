// Finds the text that labels a field only by its position: before it, above it, or after a checkbox.

import { normalizeWhitespace } from '../../shared/text.ts';
import { RICH_TEXT_EDITOR_SELECTOR } from '../dom/editors.ts';
import { getVisibleLines } from '../dom/text.ts';
import { getTextBox } from '../dom/text-nodes.ts';
import { getAncestors } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle, getVisibility, isTextVisible } from '../dom/visibility.ts';
import { CONTROL_SELECTOR, hasOtherControl } from './form-items.ts';
import { stripRequiredIndicator } from './names.ts';

type ContentNode = Element | Text;
type Direction = 'previousSibling' | 'nextSibling';

const TOGGLE_SELECTOR = '[type=checkbox],[type=radio],[role=checkbox],[role=switch],[role=radio]';
const BOUNDARY_SELECTOR = 'body,main,form,fieldset,section,dialog,[role=dialog],li,tbody';
const LABEL_MARKUP_SELECTOR = 'label,th,dt,[class*=label i],[class*=caption i]';
const HINT_SELECTOR =
  ':is([class*=help i],[class*=hint i],[class*=error i],[class*=feedback i]):not(label,:has(label))';
const NON_LABEL_SELECTOR = `h1,h2,legend,button,a[href],nav,ul,ol,table,[role=button],[role=alert],[role=status],[role=listbox],${HINT_SELECTOR}`;
const MAX_WRAPPER_DEPTH = 8;
const MAX_SIBLING_COUNT = 20;
const MAX_LEADING_LABEL_LENGTH = 80;
const MAX_VERTICAL_GAP_PX = 40;

/** Returns the text that labels `field`, which `hitTarget` displays. The search does not leave `root`. */
export function findAdjacentLabel(field: Element, hitTarget: Element, root?: Element): string | undefined {
  const wrappers = getExclusiveWrappers(field, hitTarget, root);
  // The text after a radio button names an option, and the text before the first button names the group.
  const trailingLabel =
    field.matches(TOGGLE_SELECTOR) && !field.matches('[type=radio]') ? findTrailingLabel(wrappers) : undefined;
  return trailingLabel ?? findLeadingLabel(field, wrappers);
}

/** Returns the text after an unlabelled checkbox or radio button. */
export function findToggleLabel(toggle: Element): string | undefined {
  return findTrailingLabel(getExclusiveWrappers(toggle, toggle));
}

/** Returns `hitTarget` followed by its ancestors that contain no other field. */
function getExclusiveWrappers(field: Element, hitTarget: Element, root?: Element): Element[] {
  const ancestors = getAncestors(hitTarget).slice(0, MAX_WRAPPER_DEPTH);
  const endIndex = ancestors.findIndex(
    (ancestor, index) =>
      index > 0 &&
      (ancestor === root || ancestor.matches(BOUNDARY_SELECTOR) || hasOtherControl(ancestor, field, hitTarget)),
  );
  return endIndex < 0 ? ancestors : ancestors.slice(0, endIndex);
}

function findLeadingLabel(field: Element, wrappers: Element[]): string | undefined {
  for (const wrapper of wrappers) {
    const [previousNode, earlierNode] = generateContentSiblings(wrapper, 'previousSibling');
    const hint =
      previousNode instanceof Element && previousNode.matches(HINT_SELECTOR) && !containsControl(previousNode)
        ? previousNode
        : undefined;
    const node = hint ? earlierNode : previousNode;
    const [nextNode] = generateContentSiblings(wrapper, 'nextSibling');
    if (nextNode && sharesLabel(nextNode, wrapper)) return undefined;
    if (node && field.matches(RICH_TEXT_EDITOR_SELECTOR) && isToolbar(node)) continue;
    // A symbol such as "$" is a prefix of the value.
    if (!node || (!containsControl(node) && !/[\p{L}\p{N}]/u.test(getLines(node).join()))) continue;
    const [text = '', ...otherLines] = getLines(node);
    const isCandidate =
      canBeLabel(node) &&
      hasLabelMarkup(node, text) &&
      text.length <= MAX_LEADING_LABEL_LENGTH &&
      !/[.!。]$/.test(text) &&
      (otherLines.length === 0 || (node instanceof Element && node.matches('label,th,td,dt,:has(> label)')));
    if (!isCandidate) return undefined;
    const isLabel = isOnSameLine(node, wrapper)
      ? field.matches(TOGGLE_SELECTOR) || !isAfterToggle(node)
      : isAbove(node, hint ?? wrapper) && !isAfterToggle(node);
    return isLabel ? stripRequiredIndicator(text) : undefined;
  }
  return undefined;
}

function findTrailingLabel(wrappers: Element[]): string | undefined {
  for (const wrapper of wrappers) {
    const siblings = [...generateContentSiblings(wrapper, 'nextSibling')];
    const lineNodes = siblings.filter((node) => isOnSameLine(node, wrapper));
    const [node] = lineNodes;
    if (!node) continue;
    // In a line that starts with text and ends with a toggle, each text precedes its toggle.
    const [previousNode] = generateContentSiblings(wrapper, 'previousSibling');
    const hasLeadingLabels =
      previousNode && isOnSameLine(previousNode, wrapper) && isToggle(lineNodes.at(-1) as ContentNode);
    const text = getSentenceText(lineNodes);
    return canBeLabel(node) && !hasLeadingLabels && !/[:：]$/.test(text) ? stripRequiredIndicator(text) : undefined;
  }
  return undefined;
}

/** Returns the first line of `nodes`. A bare text continues through inline elements, as in "I accept the <a>terms</a>". */
function getSentenceText(nodes: ContentNode[]): string {
  const endIndex = nodes.findIndex(
    (node) => containsControl(node) || (node instanceof Element && getCachedStyle(node).display !== 'inline'),
  );
  const sentenceNodes =
    nodes[0] instanceof Text ? nodes.slice(0, endIndex < 0 ? undefined : endIndex) : nodes.slice(0, 1);
  return sentenceNodes.map((node) => getLines(node)[0]).join(' ');
}

/** Yields the nearest siblings of `startNode` that display text or a control. */
function* generateContentSiblings(startNode: ContentNode, direction: Direction): Generator<ContentNode> {
  let node = startNode[direction];
  for (let count = 0; node && count < MAX_SIBLING_COUNT; count++, node = node[direction]) {
    if (!(node instanceof Element || node instanceof Text)) continue;
    if (containsControl(node) || /[^\s*＊:：]/.test(getLines(node).join(''))) yield node;
  }
}

function getLines(node: ContentNode): string[] {
  if (node instanceof Element) return getVisibility(node) === 'visible' ? getVisibleLines(node) : [];
  const text = normalizeWhitespace(node.data);
  return text && node.parentElement && isTextVisible(node, node.parentElement) ? [text] : [];
}

function containsControl(node: ContentNode): boolean {
  return (
    node instanceof Element && node.matches(`${CONTROL_SELECTOR},:has(${CONTROL_SELECTOR})`) && node.checkVisibility()
  );
}

function isToolbar(node: ContentNode): boolean {
  return node instanceof Element && node.querySelectorAll('button,[role=button]').length > 2;
}

function isToggle(node: ContentNode): boolean {
  return node instanceof Element && node.matches(TOGGLE_SELECTOR);
}

function isAfterToggle(node: ContentNode): boolean {
  const [previousNode] = generateContentSiblings(node, 'previousSibling');
  return (
    Boolean(previousNode && isToggle(previousNode) && isOnSameLine(previousNode, node)) &&
    !/[:：]\s*$/.test(node.textContent)
  );
}

/** True if `nextNode` is an unlabelled input on the same line, which the text before `wrapper` fits equally. */
function sharesLabel(nextNode: ContentNode, wrapper: Element): boolean {
  const inputSelector = `:is(input,select,textarea):not(${TOGGLE_SELECTOR},[type=submit],[type=button],[type=hidden],[aria-label])`;
  return (
    nextNode instanceof Element &&
    nextNode.matches(`${inputSelector},:has(> ${inputSelector}:only-child)`) &&
    (nextNode.matches('select') || getLines(nextNode).length === 0) &&
    isOnSameLine(nextNode, wrapper)
  );
}

function canBeLabel(node: ContentNode): boolean {
  if (node instanceof Text) return true;
  const label = node instanceof HTMLLabelElement ? node : node.querySelector('label');
  return (
    !containsControl(node) &&
    !label?.control &&
    !node.matches(`${NON_LABEL_SELECTOR},:has(h1,h2,button,[role=button])`) &&
    // A floating label is drawn over another field.
    getCachedStyle(node).position !== 'absolute'
  );
}

/** Text that merely stands beside a field is not its label: it may be a heading, a value or part of a sentence. */
function hasLabelMarkup(node: ContentNode, text: string): boolean {
  if (/[:：*＊]$/.test(text) || /^\s*[:：*＊]/.test(node.nextSibling?.textContent ?? '')) return true;
  return node instanceof Element && node.matches(`${LABEL_MARKUP_SELECTOR},:has(${LABEL_MARKUP_SELECTOR})`);
}

function getNodeBox(node: ContentNode): DOMRect {
  return node instanceof Element ? getCachedBox(node) : getTextBox(node);
}

function isOnSameLine(node: ContentNode, otherNode: ContentNode): boolean {
  const [box, otherBox] = [getNodeBox(node), getNodeBox(otherNode)];
  return Math.min(box.bottom, otherBox.bottom) - Math.max(box.top, otherBox.top) > 4;
}

function isAbove(node: ContentNode, wrapper: Element): boolean {
  const [box, wrapperBox] = [getNodeBox(node), getCachedBox(wrapper)];
  return (
    box.top < wrapperBox.top &&
    wrapperBox.top - box.bottom <= MAX_VERTICAL_GAP_PX &&
    box.left < wrapperBox.right &&
    wrapperBox.left < box.right
  );
}
