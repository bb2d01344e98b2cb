import { normalizeWhitespace } from '../../../shared/text.ts';
import { getTextBox } from '../../dom/text-nodes.ts';

interface TextRun {
  text: string;
  parent: Element;
  style: CSSStyleDeclaration;
  box: DOMRect;
}

/**
 * Returns the separate texts of `option`, such as a name and the address below it. A highlighted prefix, as in
 * "<b>Porto</b> Alegre", is not separate.
 */
export function getOptionTextSegments(option: Element): string[] {
  const segments: string[] = [];
  const runs = getTextRuns(option);
  for (const [index, run] of runs.entries()) {
    const previousRun = runs[index - 1];
    segments.push(
      previousRun && isSameTextSegment(previousRun, run, option) ? `${segments.pop()}${run.text}` : run.text,
    );
  }
  return segments.map(normalizeWhitespace).filter((segment) => /[\p{L}\p{N}]/u.test(segment));
}

function getTextRuns(option: Element): TextRun[] {
  const runs: TextRun[] = [];
  const walker = document.createTreeWalker(option, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [text, parent, lastRun] = [node.textContent ?? '', node.parentElement as Element, runs.at(-1)];
    if (!/\S/.test(text) && lastRun) lastRun.text += text;
    else if (/\S/.test(text) && parent.checkVisibility())
      runs.push({ text, parent, style: getComputedStyle(parent), box: getTextBox(node) });
  }
  return runs;
}

function isSameTextSegment(firstRun: TextRun, secondRun: TextRun, option: Element): boolean {
  const isBeside =
    secondRun.box.top < firstRun.box.bottom - 2 && secondRun.box.left - firstRun.box.right < firstRun.box.height;
  if (!isBeside || firstRun.style.fontSize !== secondRun.style.fontSize) return false;
  if (firstRun.parent === secondRun.parent) return true;
  const isHighlightedRun = ({ parent }: TextRun): boolean =>
    parent !== option && parent.matches('mark,[class*=highlight i],[class*=match i]');
  if (isHighlightedRun(firstRun) || isHighlightedRun(secondRun)) return true;
  const ancestor = [firstRun.parent, secondRun.parent].reduce(findCommonAncestor);
  // Text in a different color from its container is a secondary label.
  if (secondRun.style.color !== getComputedStyle(ancestor).color) return false;
  return getEmphasisKey(firstRun) !== getEmphasisKey(secondRun);
}

function findCommonAncestor(element: Element, otherElement: Element): Element {
  return element.contains(otherElement) ? element : findCommonAncestor(element.parentElement as Element, otherElement);
}

function getEmphasisKey({ style, parent }: TextRun): string {
  const hasBackground = style.display === 'inline' && style.backgroundColor !== 'rgba(0, 0, 0, 0)';
  return [
    style.fontWeight,
    style.fontStyle,
    style.color,
    style.textDecorationLine,
    hasBackground && parent.localName,
  ].join();
}
