// Label lookups by index. The `labels` property and a `label[for]` query each traverse the whole document.
import { memoizeQuery } from '../dom/query-cache.ts';

const LABELABLE_SELECTOR = 'button,input:not([type=hidden i]),meter,output,progress,select,textarea';

const getLabelsByControl = memoizeQuery((tree: ParentNode) =>
  Map.groupBy(tree.querySelectorAll('label'), (label) => label.control as Element | null),
);
const getLabelsByTargetId = memoizeQuery((tree: ParentNode) =>
  Map.groupBy(tree.querySelectorAll('label[for]'), (label) => label.getAttribute('for')),
);

/** Returns the same elements as `element.labels`. */
export function getNativeLabels(element: Element): Element[] {
  if (!element.matches(LABELABLE_SELECTOR)) return [...((element as HTMLInputElement).labels ?? [])];
  return getLabelsByControl(element.getRootNode() as ParentNode).get(element) ?? [];
}

/** Returns the first label in the tree of `element` whose `for` attribute is the id of `element`. */
export function findExplicitLabel(element: Element): Element | undefined {
  return element.id ? getLabelsByTargetId(element.getRootNode() as ParentNode).get(element.id)?.[0] : undefined;
}

/**
 * Runs the synchronous `runOperation` while the `labels` property of the controls in `root` reads from the label index.
 * Required for libraries that read `labels` directly.
 */
export function runWithIndexedLabels<Result>(root: Element, runOperation: () => Result): Result {
  const controls = [root, ...root.querySelectorAll(LABELABLE_SELECTOR)].filter(
    (element) => element.matches(LABELABLE_SELECTOR) && !Object.hasOwn(element, 'labels'),
  );
  for (const control of controls)
    Reflect.defineProperty(control, 'labels', { value: getNativeLabels(control), configurable: true });
  try {
    return runOperation();
  } finally {
    for (const control of controls) Reflect.deleteProperty(control, 'labels');
  }
}
