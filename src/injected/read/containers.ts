import { type ContainerNode, listNodeNames, type NodeIdentifiers } from '../../model/page-contract.ts';
import { isSameName, normalizeWhitespace } from '../../shared/text.ts';
import { memoizeQuery } from '../dom/query-cache.ts';
import { findFirstText, getVisibleText } from '../dom/text.ts';
import {
  filterOutermostElements,
  findClosest,
  getAncestors,
  getParent,
  isInSimilarSibling,
  queryAll,
  sortInDocumentOrder,
} from '../dom/tree.ts';
import { getCachedBox, isPositioned, isVisible } from '../dom/visibility.ts';
import { getAnnotation, getIdentifiers } from './annotations.ts';
import { DIALOG_SELECTOR, isDialog } from './dialogs.ts';
import { getAriaName, getLabelText } from './names.ts';

export const FRAME_SELECTOR = 'iframe,frame';
export const FORM_SELECTOR = 'form,[role=form],[data-ai-role=form]';
export const HEADING_SELECTOR = 'h1,h2,h3,h4,h5,h6,[role=heading]';

const TABLE_SELECTOR =
  'table,[role=table],[role=grid],[role=treegrid],[data-ai-role=table],ul,ol,[role=list],[role=tree]';
const LANDMARK_ROLE_BY_TAG: Record<string, string> = {
  nav: 'navigation',
  header: 'banner',
  footer: 'contentinfo',
  aside: 'complementary',
  main: 'main',
  search: 'search',
};
const SECTION_ROLES = ['region', 'group', 'tabpanel', 'tablist', 'toolbar', 'menu', 'menubar', 'listbox', 'article'];
const SECTION_SELECTOR = [
  '[data-ai-section],[data-ai-role=section],section,article,fieldset,details',
  ...Object.keys(LANDMARK_ROLE_BY_TAG),
  ...[...SECTION_ROLES, ...Object.values(LANDMARK_ROLE_BY_TAG)].map((role) => `[role=${role}]`),
].join();

/** Less space below a title is padding or a subtitle. */
const MIN_PANEL_BODY_HEIGHT_PX = 32;

export const CONTAINER_SELECTOR = [
  FRAME_SELECTOR,
  DIALOG_SELECTOR,
  FORM_SELECTOR,
  TABLE_SELECTOR,
  SECTION_SELECTOR,
].join();

export function getContainerKind(element: Element): ContainerNode['kind'] | undefined {
  if (element.matches(FRAME_SELECTOR)) return 'frame';
  if (isDialog(element)) return 'dialog';
  if (element.matches(FORM_SELECTOR)) return 'form';
  if (
    element.matches(TABLE_SELECTOR) &&
    !element.matches('[data-ai-section],[role=menu],[role=tablist],[role=listbox]')
  )
    return 'table';
  // Outlined text fields draw their border with an `aria-hidden` fieldset, which is not a section.
  return element.matches(SECTION_SELECTOR) && !element.matches('fieldset[aria-hidden=true]') ? 'section' : undefined;
}

export function getContainerRole(element: Element): string | undefined {
  return element.role ?? LANDMARK_ROLE_BY_TAG[element.localName];
}

/** Returns the labels and the heading of `element`, in priority order. */
export function getContainerLabels(element: Element): string[] {
  const caption = element.querySelector(':scope > :is(legend,caption,summary)');
  const labels = [
    getAriaName(element),
    getAnnotation(element, 'label'),
    caption && getLabelText(caption),
    normalizeWhitespace(element.getAttribute('title') ?? ''),
    getContainerHeading(element),
  ];
  return labels.filter((label): label is string => Boolean(label));
}

export function getContainerNames(element: Element): NodeIdentifiers {
  const [name = '', ...otherLabels] = getContainerLabels(element);
  const attributes = ['name', 'id'].flatMap((attribute) => element.getAttribute(attribute) || []);
  return {
    ...getIdentifiers(element),
    name,
    fallbacks: [...otherLabels.filter((label) => label !== name), ...attributes],
  };
}

export function listContainerNames(element: Element): string[] {
  return listNodeNames(getContainerNames(element));
}

/** Returns the popups that only a class name or an id identifies as a menu. */
export function findFloatingMenus(root?: Element): Element[] {
  return filterOutermostElements(
    queryAll('[class*=menu i],[id*=menu i]', root).filter(
      (element) => isVisible(element) && isPositioned(element) && element.querySelector('li,a,button'),
    ),
  );
}

export function findForm(element: Element): Element | undefined {
  return (element as HTMLInputElement).form ?? findClosest(element, FORM_SELECTOR);
}

/** Returns the text of the first heading of `container` that is not in a nested section or row. */
function getContainerHeading(container: Element): string | undefined {
  if (container.matches(`${TABLE_SELECTOR},${FRAME_SELECTOR}`)) return undefined;
  const isDialogContainer = isDialog(container);
  const ownerSelector = 'section,article,li,tr,[data-ai-section],[data-ai-entity-id]';
  const isDirectHeading = (heading: Element): boolean => {
    const owner = findClosest(getParent(heading), ownerSelector);
    return isDialogContainer || !owner || owner === container || !container.contains(owner);
  };
  const findHeading = (selector: string): Element | undefined =>
    sortInDocumentOrder(queryAll(selector, container)).find(
      (candidate) => isDirectHeading(candidate) && isVisible(candidate),
    );
  const heading = findHeading(HEADING_SELECTOR) ?? (isDialogContainer ? findHeading('[class*=title i]') : undefined);
  if (!heading || (getContainerKind(container) === 'section' && isRepeatedSectionHeading(heading, container)))
    return undefined;
  return getVisibleText(heading, 'button');
}

/**
 * A wrapper of several similar sections must not be named by the first one's heading, or that scope would include them
 * all.
 */
function isRepeatedSectionHeading(heading: Element, wrapper: Element): boolean {
  const peerHeading = findPeerHeading(heading, wrapper);
  return (
    peerHeading !== undefined && isInSimilarSibling(peerHeading, heading) && findImplicitSection(heading) !== undefined
  );
}

const listHeadings = memoizeQuery((container: Element) => queryAll(HEADING_SELECTOR, container));

function findPeerHeading(heading: Element, container: Element): Element | undefined {
  const getHeadingLevel = (candidate: Element): number => Number(candidate.ariaLevel ?? candidate.localName[1]) || 2;
  return listHeadings(container).find(
    (candidate) => candidate !== heading && getHeadingLevel(candidate) <= getHeadingLevel(heading),
  );
}

/** True if `heading` is `name` followed by a count, or by links and buttons, as in "Open issues (3)". */
export function isHeadingWithSuffix(heading: Element, name: string): boolean {
  return [getVisibleText(heading), getVisibleText(heading, 'a,button')].some(
    (text) => text !== '' && isSameName(text.replace(/ ?\(\d[\d,.]*\+?\)$/, ''), name),
  );
}

/** Returns the outermost ancestor of `heading` that contains no other heading of the same or a higher level. */
export function findImplicitSection(heading: Element): Element | undefined {
  const ancestors = getAncestors(heading).slice(1);
  const container =
    ancestors[
      ancestors.findIndex((candidate) => candidate.matches('main,body') || findPeerHeading(heading, candidate)) - 1
    ];
  return container && getVisibleText(container) !== getVisibleText(heading) ? container : undefined;
}

/**
 * Returns the panel that starts with `title`, a text without heading markup. Only a visible edge or a repeated
 * container shows where such a panel ends.
 */
export function findTitledPanel(title: Element): Element | undefined {
  const titleText = findFirstText(title);
  for (const ancestor of getAncestors(title)) {
    if (ancestor.matches('main,body') || !titleText || findFirstText(ancestor) !== titleText) break;
    // The header of an accordion item, which has no body while it is collapsed.
    if (ancestor.firstElementChild?.matches('[aria-expanded]') && ancestor !== title) return ancestor;
    const isRepeated = [ancestor.previousElementSibling, ancestor.nextElementSibling].some(
      (sibling) => sibling && ancestor.classList.length > 0 && isInSimilarSibling(sibling, ancestor),
    );
    const hasBody = getCachedBox(ancestor).bottom - getCachedBox(title).bottom > MIN_PANEL_BODY_HEIGHT_PX;
    if (hasBody && (isRepeated || hasVisibleEdge(ancestor))) return ancestor;
    // The first item of a list is not its title.
    if (isRepeated || ancestor.matches('li,td,th,[role=tab],[role$=cell],[role$=header]')) break;
  }
  return undefined;
}

function hasVisibleEdge(element: Element): boolean {
  const { borderTopWidth, borderBottomWidth, boxShadow } = getComputedStyle(element);
  return boxShadow !== 'none' || (borderTopWidth !== '0px' && borderBottomWidth !== '0px');
}
