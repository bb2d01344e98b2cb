import { splitWords } from '../../shared/text.ts';
import { shadowRoots } from '../dom/tree.ts';

/**
 * Returns false if a word of `text` occurs in no text or attribute of this document's rendered elements. It is much
 * faster than a search, but misses a name that only generated content or a hidden label provides.
 */
export function mayRenderText(text: string): boolean {
  const roots = [document.body ?? document, ...shadowRoots];
  return splitWords(text).every((word) => {
    // Names ignore punctuation and spaces, so "Signup" matches "Sign up".
    const pattern = new RegExp([...word].join('[^\\p{L}\\p{N}]{0,3}'), 'iu');
    return roots.some((root) => hasRenderedMatch(root, pattern));
  });
}

function hasRenderedMatch(parent: ParentNode, pattern: RegExp): boolean {
  const matchingChildren = new Set<Node>();
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (!pattern.test(child.textContent) && !pattern.test(child.outerHTML)) continue;
    if (getComputedStyle(child).display !== 'none' && hasRenderedMatch(child, pattern)) return true;
    matchingChildren.add(child);
  }
  const attributes =
    parent instanceof Element ? parent.getAttributeNames().map((name) => parent.getAttribute(name) ?? '') : [];
  // A word may span several children.
  const otherText = [...parent.childNodes]
    .map((node) => (node instanceof Comment || matchingChildren.has(node) ? '' : node.textContent))
    .join('');
  return [otherText, ...attributes].some((value) => pattern.test(value));
}
