import { isSameName } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { queryAll } from '../dom/tree.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { getAnnotation, getDeclaredIds, getIdAttributeSelector, getTestIds } from '../read/annotations.ts';
import {
  CONTAINER_SELECTOR,
  findFloatingMenus,
  findImplicitSection,
  findTitledPanel,
  getContainerKind,
  getContainerLabels,
  getContainerRole,
  HEADING_SELECTOR,
  isHeadingWithSuffix,
} from '../read/containers.ts';
import { findOpenModal } from '../read/dialogs.ts';
import { createNameStrategies, type LocatorStrategy, memoizeResult } from './strategy.ts';
import { findElementsByFullText } from './text-strategies.ts';

export function getContainerStrategies(name: string, root?: Element): LocatorStrategy[] {
  const getAnnotatedElements = memoizeResult(() =>
    queryAll(`${getIdAttributeSelector()},[data-ai-screen],[data-ai-module]`, root),
  );
  const getContainers = memoizeResult(() =>
    queryAll(`${CONTAINER_SELECTOR},[aria-label],[aria-labelledby]`, root).filter(
      (element) => getContainerKind(element) || !element.matches(`${ACTION_SELECTOR},input,svg`),
    ),
  );
  const getLabelledElements = memoizeResult(() =>
    getContainers().map((element): [Element, string[]] => [element, getContainerLabels(element)]),
  );
  const findSectionsByHeading = (isMatch: (heading: Element) => boolean): Element[] =>
    queryAll(HEADING_SELECTOR, root)
      .filter(isMatch)
      .flatMap((heading) => findImplicitSection(heading) ?? []);
  return [
    () =>
      getAnnotatedElements().filter(
        (element) =>
          [...getDeclaredIds(element), getAnnotation(element, 'screen'), getAnnotation(element, 'module')].includes(
            name,
          ) && !element.matches(ACTION_SELECTOR),
      ),
    () => getAnnotatedElements().filter((element) => getTestIds(element).includes(name)),
    ...createNameStrategies(name, getLabelledElements),
    () =>
      queryAll('[id],[name]', root).filter(
        (element) => element.id === name || (element.getAttribute('name') === name && getContainerKind(element)),
      ),
    () =>
      getContainers().filter((element) =>
        [getContainerKind(element), getContainerRole(element), element.localName].includes(name),
      ),
    () =>
      name === 'dialog' && !root ? [findOpenModal() ?? []].flat() : name === 'menu' ? findFloatingMenus(root) : [],
    () => findSectionsByHeading((heading) => isSameName(getVisibleText(heading), name)),
    () => findElementsByFullText(name, root, 'button').flatMap((title) => findTitledPanel(title) ?? []),
    () => findSectionsByHeading((heading) => isHeadingWithSuffix(heading, name)),
  ];
}
