/** Returns a range around `text`, which provides its bounding box and the box of each of its lines. */
export function createTextRange(text: Node): Range {
  const range = document.createRange();
  range.selectNode(text);
  return range;
}

export function getTextBox(text: Node): DOMRect {
  return createTextRange(text).getBoundingClientRect();
}

/** True if one of `nodes` is a text node that is not blank. */
export function includesTextNode(nodes: Iterable<Node>): boolean {
  return [...nodes].some((node) => node instanceof Text && /\S/.test(node.data));
}
