import { normalizeName } from '../../shared/text.ts';
import { queryAllIncludingRoot } from '../dom/tree.ts';
import { ACTION_SELECTOR, getActionName, getActionRole } from '../read/actions.ts';
import { getAnnotation } from '../read/annotations.ts';
import { getIconName } from '../read/icons.ts';
import { getFallbackNames } from '../read/names.ts';
import { createNameStrategies, type LocatorStrategy, memoizeResult } from './strategy.ts';

export function getActionStrategies(name: string, root?: Element): LocatorStrategy[] {
  const getActions = memoizeResult(() => queryAllIncludingRoot(ACTION_SELECTOR, root));
  const getNamedElements = memoizeResult(() => {
    const isCandidate = createNamePrefilter(name);
    return getActions()
      .filter(isCandidate)
      .map((element): [Element, string[]] => [
        element,
        [getActionName(element), getAnnotation(element, 'label') ?? ''],
      ]);
  });
  return [
    ...createNameStrategies(name, getNamedElements),
    () =>
      getActions().filter(
        (element) => getFallbackNames(element).includes(name) || element.getAttribute('title') === name,
      ),
    () =>
      getActions().filter(
        (element) =>
          (getActionRole(element) === name || (name.endsWith(' icon') && getIconName(element) === name)) &&
          normalizeName(getActionName(element)) === '',
      ),
  ];
}

/**
 * Accessible name computation is slow, so the returned predicate rejects controls whose text is not in `targetName`.
 */
function createNamePrefilter(targetName: string): (element: Element) => boolean {
  const normalizedName = normalizeName(targetName);
  const resultCache = new Map<string, boolean>();
  const isNameSubstring = (text: string): boolean => {
    const isIncluded = resultCache.get(text) ?? normalizedName.includes(normalizeName(text));
    resultCache.set(text, isIncluded);
    return isIncluded;
  };
  return (element) => {
    if (element.hasAttribute('aria-labelledby') || element.hasAttribute('data-ai-label')) return true;
    const label = element.getAttribute('aria-label');
    if (label) return isNameSubstring(label);
    const { childNodes, firstElementChild: firstChild } = element;
    // Text in a single wrapping span is still the accessible name, unless an attribute overrides it.
    const isWrapped =
      childNodes.length === 1 && firstChild?.matches('span:not([aria-label],[aria-labelledby],[aria-hidden],[title])');
    const nodes = isWrapped && firstChild && !element.hasAttribute('title') ? firstChild.childNodes : childNodes;
    return [...nodes].every((child) => !(child instanceof Text) || isNameSubstring(child.data));
  };
}
