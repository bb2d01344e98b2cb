import { isGeneratedId } from '../../shared/text.ts';
import { getParent, queryAll } from '../dom/tree.ts';

const IDENTIFYING_ATTRIBUTES = ['name', 'type', 'role', 'href', 'for'];

function buildSimpleSelectors(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const attributes = IDENTIFYING_ATTRIBUTES.flatMap((name) => {
    const value = element.getAttribute(name);
    return value && !isGeneratedId(value) && !/["\\\n]/.test(value) ? `${tag}[${name}="${value}"]` : [];
  });
  return [
    ...(element.id && !isGeneratedId(element.id) ? [`#${CSS.escape(element.id)}`] : []),
    ...[...element.classList].filter(isStableClass).map((name) => `${tag}.${CSS.escape(name)}`),
    ...attributes,
    tag,
  ];
}

/** Rejects state classes, which may be absent during replay, and generated classes, which change between builds. */
function isStableClass(className: string): boolean {
  return !isGeneratedId(className) && !/^(css|sc|ng)-|focus|hover|active|open|selected|checked/i.test(className);
}

function buildSelectorPath(element: Element): string {
  const uniqueSelector = buildSimpleSelectors(element).find((selector) => queryAll(selector).length === 1);
  const parent = element.parentElement;
  if (uniqueSelector || !getParent(element)) return uniqueSelector ?? element.localName;
  const siblings = [...(element.parentNode?.children ?? [])].filter(
    (sibling) => sibling.localName === element.localName,
  );
  const position = siblings.length > 1 ? `:nth-of-type(${siblings.indexOf(element) + 1})` : '';
  return `${parent ? `${buildSelectorPath(parent)} > ` : ''}${CSS.escape(element.localName)}${position}`;
}

/** Returns selectors that match `element`, the most stable first. */
export function buildSelectors(element: Element): string[] {
  return [...new Set([...buildSimpleSelectors(element).slice(0, -1), buildSelectorPath(element)])];
}
