// Reads the `data-ai-*` and test id attributes of an element, in every supported dialect.
import { ACTION_STATES, type ActionState, type NodeIdentifiers } from '../../model/page-contract.ts';
import { getVisibleLines } from '../dom/text.ts';
import { findClosest, queryAll } from '../dom/tree.ts';

const DEFAULT_TEST_ID_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const DECLARED_ID_ATTRIBUTES = ['data-ai-action', 'data-ai-field', 'data-ai-section', 'data-ai-id'];

let testIdAttributes = DEFAULT_TEST_ID_ATTRIBUTES;

/** Gives the attributes in the comma-separated `attributeList` precedence over the default ones. */
export function setTestIdAttribute(attributeList = ''): void {
  testIdAttributes = [...new Set([...(attributeList.match(/[^\s,]+/g) ?? []), ...DEFAULT_TEST_ID_ATTRIBUTES])];
}

export function getIdAttributeSelector(): string {
  return [...DECLARED_ID_ATTRIBUTES, ...testIdAttributes].map((attribute) => `[${CSS.escape(attribute)}]`).join();
}

export function getAnnotation(element: Element, name: string): string | undefined {
  return element.getAttribute(`data-ai-${name}`) || undefined;
}

/** Builds a selector for a boolean annotation such as `data-ai-sensitive`, which is set unless its value is `false`. */
export function buildFlagSelector(name: string): string {
  return `[data-ai-${name}]:not([data-ai-${name}=false])`;
}

export function getDeclaredIds(element: Element): string[] {
  return DECLARED_ID_ATTRIBUTES.flatMap((attribute) => element.getAttribute(attribute) || []);
}

export function getTestIds(element: Element): string[] {
  return testIdAttributes.flatMap((attribute) => element.getAttribute(attribute) || []);
}

export function getIdentifiers(element: Element): Omit<NodeIdentifiers, 'name'> {
  const [declaredId] = getDeclaredIds(element);
  const elementId = getAnnotation(element, 'id');
  return {
    declaredId,
    elementId: elementId === declaredId ? undefined : elementId,
    testId: getTestIds(element)[0],
    description: getAnnotation(element, 'description'),
  };
}

export function getAnnotationList(element: Element, name: string): string[] {
  return (
    getAnnotation(element, name)
      ?.split(',')
      .map((item) => item.trim())
      .filter(Boolean) ?? []
  );
}

export function getDeclaredStates(element: Element): ActionState[] {
  const states = getAnnotationList(element, 'state');
  return ACTION_STATES.filter((state) => states.includes(state));
}

/** Returns the text lines annotated as sensitive in `root` (default: the document), excluding control labels. */
export function getSensitiveLines(root?: Element): string[] {
  const sensitiveElements =
    root && findClosest(root, buildFlagSelector('sensitive')) ? [root] : queryAll(buildFlagSelector('sensitive'), root);
  return sensitiveElements.flatMap((element) => getVisibleLines(element, 'label,legend,button,select'));
}
