// Recognizes repeated sibling boxes that a user sees as the rows of a list, although they have no list markup.
import { EDITOR_SELECTOR } from '../dom/editors.ts';
import { memoizeQuery } from '../dom/query-cache.ts';
import { isPositionedByScript } from '../dom/reading-order.ts';
import { findClosest, getAncestors, getChildNodes, getParent, queryAll, sortInDocumentOrder } from '../dom/tree.ts';
import { getCachedBox, getCachedStyle, isVisible } from '../dom/visibility.ts';
import { ACTION_SELECTOR } from './actions.ts';
import { isToast, TOAST_SELECTOR } from './toasts.ts';

/** A box inside one of these is a part of a semantic row, of navigation or of a control. */
const EXCLUDED_ANCESTOR_SELECTOR = `head,svg,pre,table,li,dl,nav,header,footer,button,label,select,[data-ai-entity-id],${EDITOR_SELECTOR},${'row listitem navigation banner contentinfo menu menubar toolbar tablist listbox tree radiogroup combobox tooltip'.split(' ').map((role) => `[role=${role}]`)}`;
/** A box that is or contains one of these lays out the page. */
const LAYOUT_SELECTOR =
  'h1,main,nav,table,iframe,article,[role=row],[role=tablist],[role=tabpanel],[data-ai-entity-id]';
const CANDIDATE_TAG_PATTERN = /^(div|a|section|form|figure|details)$|-/;
const FIELD_SELECTOR = 'input:not([type=hidden],[type=submit],[type=button]),select,textarea,[role=combobox]';
const NATIVE_TOGGLE_SELECTOR = '[type=checkbox],[type=radio]';
const NOTICE_SELECTOR = '[role=alert],[role=status],[class*=alert i],[class*=flash i],[class*=notice i]';
const HEADING_SELECTOR = 'h2,h3,h4,h5,h6,[role=heading]';

const NAVIGATION_CLASS_PATTERN =
  /(^|[-_ ])(nav|navbar|toolbar|tabs|pagination|breadcrumbs?|menu)([-_]+(list|items))?( |$)/i;
const ROW_CLASS_PATTERN = /(row|item|card|entry)( |$)/i;
const LIST_NAME_PATTERN = /(list|items|rows|cards|results|feed)( |$)/i;
const NON_DATA_CLASS_PATTERN = /(^|[-_ ])(head|header|heading|footer|skeleton)( |$)/i;
/** A later class such as `empty-stock` is a state of a record. */
const EMPTY_STATE_CLASS_PATTERN =
  /(^|[-_ ])(empty(-(state|list|message|placeholder|results?))?|no-?data|no-?results?)( |$)|^(\S*[-_])?empty-/i;
/** Unlike `EMPTY_STATE_TEXT_PATTERN`, does not match a cell such as "No due date" or "0 comments". */
const NO_RESULTS_TEXT_PATTERN = /^((no|0) (results?|match)|(no|nothing)\b.*\b(found|match))/i;
const EMPTY_STATE_TEXT_PATTERN = /^(no|nothing|none|0|there (is|are) no|you have no|loading)\b/i;
const MIN_SHAPE_SIMILARITY = 0.5;
/** Boxes on one line that are shorter than this, and have no heading, are cells or tiles. */
const MIN_CARD_HEIGHT_PX = 100;

interface RowCandidateGroup {
  parent: Element;
  candidates: Element[];
  /** The tag and the class that the boxes share. */
  kind: string;
}

/** The kinds of rows seen in this document, so that a list is still recognized when it has shrunk to one row. */
const knownListKeys = new Set<string>();
const knownListAncestors = new WeakSet<Element>();

const getPathname = memoizeQuery((_document: Document) => location.pathname);

const findGroupsInDocument = memoizeQuery((_document: Document): RowCandidateGroup[] => {
  const groups: RowCandidateGroup[] = [];
  const visitElement = (parent: Element): void => {
    const children = getChildElements(parent).filter((child) => !child.matches(EXCLUDED_ANCESTOR_SELECTOR));
    if (children.length === 0) return;
    if (!NAVIGATION_CLASS_PATTERN.test(getClassName(parent))) groups.push(...groupCandidates(parent, children));
    for (const child of children) visitElement(child);
  };
  if (document.body) visitElement(document.body);
  return groups;
});

const findRowsInDocument = memoizeQuery((_document: Document): Set<Element> => {
  const groups = findGroupsInDocument(document);
  const repeatedLists = new Map(groups.map((group) => [group, group.candidates.length > 1 && getRowGroup(group)]));
  // The only card in one column of a board is a row like the cards in the other columns.
  const seenKeys = knownListKeys.union(new Set(groups.filter((group) => repeatedLists.get(group)).map(getListKey)));
  const getSingleRowList = (group: RowCandidateGroup): RowCandidateGroup | undefined =>
    group.candidates.length === 1 ? getRowGroup(group, seenKeys) : undefined;
  const lists = removeNestedLists(groups.flatMap((group) => repeatedLists.get(group) || getSingleRowList(group) || []));
  for (const list of lists) {
    knownListKeys.add(getListKey(list));
    for (const ancestor of getAncestors(list.parent)) knownListAncestors.add(ancestor);
  }
  return new Set(sortInDocumentOrder(lists.flatMap(({ candidates }) => candidates)));
});

/** Returns the visible rows without list markup in this document. The rows of each list are in document order. */
export function findInferredRows(): Element[] {
  return [...findRowsInDocument(document)];
}

export function findClosestInferredRow(element: Element): Element | undefined {
  const rows = findRowsInDocument(document);
  return getAncestors(element).find((ancestor) => rows.has(ancestor));
}

/**
 * Returns the boxes that may be the last rows of a list that was never seen with more. If `hasExpectedText` is false, a
 * box also needs an action and no sibling.
 */
export function findPossibleRows(hasExpectedText: boolean): Element[] {
  const rows = findRowsInDocument(document);
  if (!hasExpectedText && knownListKeys.values().some((key) => key.startsWith(`${location.pathname} `))) return [];
  const isPossibleRow = (candidate: Element, isInNamedList: boolean): boolean =>
    !knownListAncestors.has(candidate) &&
    !getAncestors(candidate).some((ancestor) => rows.has(ancestor)) &&
    getLeadingTexts(candidate).length > (isInNamedList ? 0 : 1) &&
    !candidate.querySelector(LAYOUT_SELECTOR) &&
    candidate.querySelectorAll(HEADING_SELECTOR).length < 2 &&
    !isFormGroup(candidate) &&
    isDataCandidate(candidate) &&
    !hasEmptyStateText(candidate, hasExpectedText) &&
    (hasExpectedText ||
      isInNamedList ||
      (candidate.querySelector(ACTION_SELECTOR) !== null && !hasOnlyActions(candidate)));
  return findGroupsInDocument(document).flatMap(({ parent, candidates }) => {
    const isCandidateGroup = hasExpectedText ? !isOnOneLine(candidates) : parent.childElementCount === 1;
    const isInNamedList = LIST_NAME_PATTERN.test(`${parent.id} ${getClassName(parent)}`);
    return parent !== document.body && isCandidateGroup
      ? candidates.filter((candidate) => isPossibleRow(candidate, isInNamedList))
      : [];
  });
}

/** Returns the rows and the possible rows that are distinct enough to count in a scope that also has a table or list. */
export function findProbableRows(): Element[] {
  const isProbableRow = (candidate: Element): boolean =>
    candidate.parentElement?.childElementCount === 1 &&
    hasValuesAndAction(candidate) &&
    !candidate.matches(NOTICE_SELECTOR) &&
    !candidate.querySelector(NOTICE_SELECTOR);
  return [...findInferredRows(), ...findPossibleRows(true).filter(isProbableRow)];
}

/** If `hasExpectedText` is true, a text that may be a cell of the expected row does not count. */
function hasEmptyStateText(candidate: Element, hasExpectedText: boolean): boolean {
  const texts = getLeadingTexts(candidate);
  if (!hasExpectedText) return texts.some((text) => EMPTY_STATE_TEXT_PATTERN.test(text));
  return (
    texts.some((text) => NO_RESULTS_TEXT_PATTERN.test(text)) ||
    (EMPTY_STATE_TEXT_PATTERN.test(texts[0] ?? '') && !hasValuesAndAction(candidate))
  );
}

function hasValuesAndAction(candidate: Element): boolean {
  return (
    candidate.querySelector(ACTION_SELECTOR) !== null && getLeadingTexts(candidate, 'button,[role=button]').length > 1
  );
}

/** A box that is built like an adjacent one is a record, whatever its class. */
function hasEmptyStateClass(candidate: Element): boolean {
  const isBuiltAlike = (sibling: Element | null): boolean =>
    sibling !== null &&
    !NON_DATA_CLASS_PATTERN.test(getClassName(sibling)) &&
    !EMPTY_STATE_CLASS_PATTERN.test(getClassName(sibling)) &&
    getShape(candidate).symmetricDifference(getShape(sibling)).size === 0;
  return (
    EMPTY_STATE_CLASS_PATTERN.test(getClassName(candidate)) &&
    !(
      getLeadingTexts(candidate).length > 1 &&
      [candidate.previousElementSibling, candidate.nextElementSibling].some(isBuiltAlike)
    )
  );
}

/** Groups `children` by tag and by the class that most of them share, which ignores a class such as `odd`. */
function groupCandidates(parent: Element, children: Element[]): RowCandidateGroup[] {
  const candidates = children.filter((child) => CANDIDATE_TAG_PATTERN.test(child.localName));
  const classCounts = new Map<string, number>();
  for (const candidate of candidates.length > 1 ? candidates : [])
    for (const className of candidate.classList) classCounts.set(className, (classCounts.get(className) ?? 0) + 1);
  const getKind = (candidate: Element): string => {
    const [commonClass = ''] = [...candidate.classList].sort(
      (leftClass, rightClass) => (classCounts.get(rightClass) ?? 0) - (classCounts.get(leftClass) ?? 0),
    );
    return `${candidate.localName}.${commonClass}`;
  };
  return [...Map.groupBy(candidates, getKind)].map(([kind, similarCandidates]) => ({
    parent,
    kind,
    candidates: similarCandidates,
  }));
}

/** Returns `group` with only its rows, or undefined if it is no list. Layout is measured last, because it is slow. */
function getRowGroup(group: RowCandidateGroup, listKeys = knownListKeys): RowCandidateGroup | undefined {
  const isKnown = listKeys.size > 0 && listKeys.has(getListKey(group));
  if (group.candidates.length === 1 && !isKnown && !isNamedAsList(group)) return undefined;
  const contentCandidates = group.candidates.filter(
    (candidate) => !candidate.matches(LAYOUT_SELECTOR) && !candidate.querySelector(LAYOUT_SELECTOR),
  );
  const candidates = (
    isKnown && group.kind !== 'div.' ? contentCandidates : filterSimilarCandidates(contentCandidates)
  ).filter((candidate) => hasRowContent(candidate, group) && isDataCandidate(candidate));
  const [firstCandidate, secondCandidate] = candidates;
  if (!firstCandidate || areFormGroups(candidates)) return undefined;
  if (!secondCandidate) {
    const isSingleRow =
      (isKnown || isNamedAsList(group)) && !EMPTY_STATE_TEXT_PATTERN.test(getLeadingTexts(firstCandidate)[0] ?? '');
    return isSingleRow && contentCandidates.length === 1 ? { ...group, candidates } : undefined;
  }
  const hasRowEvidence = isKnown || isNamedAsList(group) || hasRepeatedAction(firstCandidate, secondCandidate);
  // Two boxes are more often the columns or sections of a layout than a list.
  const isLayout = isOnOneLine(candidates)
    ? candidates.length === 2 || !isCard(firstCandidate)
    : group.kind === 'section.' ||
      (candidates.length === 2 && group.parent.childElementCount > 2 && !hasRowClass(firstCandidate));
  return hasRowEvidence || !isLayout ? { ...group, candidates } : undefined;
}

/** Of two nested lists, either the inner one holds the parts of a record, or the outer one the columns of a board. */
function removeNestedLists(lists: RowCandidateGroup[]): RowCandidateGroup[] {
  const listsByCandidate = new Map(
    lists.flatMap((list) => list.candidates.map((candidate): [Element, RowCandidateGroup] => [candidate, list])),
  );
  const findOuterList = ({ parent }: RowCandidateGroup): RowCandidateGroup | undefined =>
    getAncestors(parent).flatMap((ancestor) => listsByCandidate.get(ancestor) ?? [])[0];
  const excludedLists = new Set<RowCandidateGroup>();
  for (const [outerList, innerLists] of Map.groupBy(lists, findOuterList)) {
    if (!outerList) continue;
    const labels = innerLists.map(({ candidates }) => getLeadingTexts(candidates[0] as Element)[0]);
    const hasRepeatedLabels = labels.length > 1 && new Set(labels).size === 1;
    const isRecordList = ({ candidates }: RowCandidateGroup): boolean =>
      candidates.length > 1 &&
      (isOnOneLine(candidates)
        ? candidates.every(isCard)
        : candidates.every(
            (candidate) => hasRowClass(candidate) || isCard(candidate) || candidate.querySelector(ACTION_SELECTOR),
          ));
    const isOuterLayout = !hasRepeatedLabels && !excludedLists.has(outerList) && innerLists.some(isRecordList);
    for (const list of isOuterLayout ? [outerList] : innerLists) excludedLists.add(list);
  }
  return lists.filter((list) => !excludedLists.has(list));
}

/** Keeps the boxes that are built like an adjacent one, or like the middle one. */
function filterSimilarCandidates(candidates: Element[]): Element[] {
  if (candidates.length < 2) return candidates;
  const shapes = candidates.map(getShape);
  const isSimilar = (shape: Set<string>, otherShape?: Set<string>): boolean =>
    otherShape !== undefined &&
    shape !== otherShape &&
    shape.intersection(otherShape).size >= shape.union(otherShape).size * MIN_SHAPE_SIMILARITY;
  const similarCandidates = candidates.filter((_, index) =>
    [index - 1, index + 1, candidates.length >> 1].some((otherIndex) =>
      isSimilar(shapes[index] as Set<string>, shapes[otherIndex]),
    ),
  );
  // A row in another state, such as one that is being edited, keeps the class of its siblings.
  const className = getClassName(similarCandidates[0] ?? document.body);
  const isUniform = similarCandidates.length * 2 > candidates.length || ROW_CLASS_PATTERN.test(className);
  const similarCandidateSet = new Set(similarCandidates);
  return candidates.filter(
    (candidate) =>
      similarCandidateSet.has(candidate) || (isUniform && className && getClassName(candidate) === className),
  );
}

/** Returns the tags and first classes of the children and grandchildren of `candidate`. */
function getShape(candidate: Element): Set<string> {
  const getName = (element: Element): string => `${element.localName}.${element.classList[0] ?? ''}`;
  return new Set(
    getChildElements(candidate).flatMap((child) => [
      getName(child),
      ...getChildElements(child).map((grandchild) => `${getName(child)}>${getName(grandchild)}`),
    ]),
  );
}

/** A box with a single text may be a line of a paragraph, and one with only actions a toolbar or a menu entry. */
function hasRowContent(candidate: Element, group: RowCandidateGroup): boolean {
  const textCount = getLeadingTexts(candidate).length;
  if (textCount === 0) return false;
  if (isPositionedByScript(candidate)) return true;
  const hasRowClassOrTexts = hasOnlyActions(candidate)
    ? textCount > 1 && hasRowClass(candidate)
    : textCount > 1 || hasRowClass(candidate);
  return hasRowClassOrTexts || isNamedAsList(group);
}

function hasOnlyActions(candidate: Element): boolean {
  return candidate.matches(ACTION_SELECTOR)
    ? getLeadingTexts(candidate).length === 1
    : getLeadingTexts(candidate, ACTION_SELECTOR).length === 0;
}

function isDataCandidate(candidate: Element): boolean {
  const toast = findClosest(candidate, TOAST_SELECTOR);
  return (
    !NON_DATA_CLASS_PATTERN.test(getClassName(candidate)) &&
    !hasEmptyStateClass(candidate) &&
    !(toast && isToast(toast) && !toast.matches('[role=log],[aria-live]')) &&
    isVisible(candidate) &&
    getCachedStyle(candidate).display !== 'inline'
  );
}

/** The fields of rows repeat their name or their action, whereas each group of a form has a label of its own. */
function areFormGroups(candidates: Element[]): boolean {
  const formGroups = candidates.filter(isFormGroup);
  const getLabel = (candidate: Element): string | undefined => candidate.querySelector('label')?.textContent.trim();
  const [firstGroup, secondGroup] = formGroups;
  if (!firstGroup || formGroups.length * 2 < candidates.length) return false;
  const hasRepeatedLabel = secondGroup && getLabel(firstGroup) && getLabel(firstGroup) === getLabel(secondGroup);
  return !hasRepeatedLabel && !(secondGroup && hasRepeatedAction(firstGroup, secondGroup));
}

function isFormGroup(candidate: Element): boolean {
  const field = queryAll(FIELD_SELECTOR, candidate)[0];
  if (!field) return false;
  if (field.matches(NATIVE_TOGGLE_SELECTOR))
    return !candidate.querySelector(ACTION_SELECTOR) && getLeadingTexts(candidate, 'label').length === 0;
  return queryAll('label', candidate).length > 0 || getLeadingTexts(candidate, FIELD_SELECTOR).length < 2;
}

function hasRepeatedAction(firstCandidate: Element, secondCandidate: Element): boolean {
  const getActionTexts = (candidate: Element): Set<string> =>
    new Set(
      queryAll(ACTION_SELECTOR, candidate).flatMap((action) => action.textContent.trim() || action.ariaLabel || []),
    );
  return !getActionTexts(firstCandidate).isDisjointFrom(getActionTexts(secondCandidate));
}

/** True if the names say that `parent` is a list of `candidates`, as in `.issue-list > .item` or `#tasks > .task`. */
function isNamedAsList({ parent, candidates: [candidate] }: RowCandidateGroup): boolean {
  const parentNames = `${parent.id} ${getClassName(parent)}`;
  const className = candidate?.classList[0];
  if (!candidate || !className) return false;
  return (
    parentNames.split(' ').some((name) => name === `${className}s` || name === `${className}-list`) ||
    (LIST_NAME_PATTERN.test(parentNames) && hasRowClass(candidate))
  );
}

export function isOnOneLine([firstCandidate, secondCandidate]: Element[]): boolean {
  if (!firstCandidate || !secondCandidate) return false;
  const [firstRect, secondRect] = [getCachedBox(firstCandidate), getCachedBox(secondCandidate)];
  return firstRect.top < secondRect.bottom - 1 && secondRect.top < firstRect.bottom - 1 && firstRect.x !== secondRect.x;
}

function isCard(candidate: Element): boolean {
  return candidate.querySelector(HEADING_SELECTOR) !== null || getCachedBox(candidate).height >= MIN_CARD_HEIGHT_PX;
}

function hasRowClass(candidate: Element): boolean {
  return ROW_CLASS_PATTERN.test(getClassName(candidate));
}

function getListKey({ parent, candidates: [candidate = parent] }: RowCandidateGroup): string {
  const path = [getParent(parent) ?? parent, parent].map(
    ({ localName, id, classList }) => `${localName}#${id}.${classList[0]}`,
  );
  return `${getPathname(document)} ${path} ${candidate.localName}.${candidate.classList[0]} ${getChildElements(candidate)[0]?.localName}`;
}

/** Returns the first three text nodes of `element` that are not blank, which is all that the rules need. */
function getLeadingTexts(element: Element, excludeSelector = 'style', texts: string[] = []): string[] {
  for (const child of getChildNodes(element)) {
    if (texts.length >= 3) break;
    if (child instanceof Text && /\S/.test(child.data)) texts.push(child.data.trim());
    else if (child instanceof Element && !child.matches(`script,style,${excludeSelector}`))
      getLeadingTexts(child, excludeSelector, texts);
  }
  return texts;
}

function getChildElements(element: Element): Element[] {
  return getChildNodes(element).filter((child) => child instanceof Element);
}

function getClassName(element: Element): string {
  return element.getAttribute('class') ?? '';
}
