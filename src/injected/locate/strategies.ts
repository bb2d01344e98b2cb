// Locator strategies in priority order. A strategy runs only if all earlier ones found no element.

import type { Target, TargetKind } from '../../model/target-query.ts';
import { StepFailure } from '../../shared/failure.ts';
import { quoteText } from '../../shared/text.ts';
import { queryAll, queryAllIncludingRoot } from '../dom/tree.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { getAnnotation, getDeclaredIds, getIdAttributeSelector, getTestIds } from '../read/annotations.ts';
import { getContainerKind } from '../read/containers.ts';
import { isField, resolveField } from '../read/fields.ts';
import { getActionStrategies } from './action-strategies.ts';
import { getContainerStrategies } from './container-strategies.ts';
import { getFieldStrategies, getInferredLabelStrategies, getUnnamedFieldStrategies } from './field-strategies.ts';
import { getIconStrategies } from './icon-strategies.ts';
import { type LocatorStrategy, memoizeResult } from './strategy.ts';
import {
  findActionsIgnoringCount,
  findActionsIgnoringSuffix,
  findElementsByFullText,
  findImagesByName,
  findRowLinksByTitle,
} from './text-strategies.ts';
import { findValuesByAdjacentText, findValuesByLabelMarkup } from './value-strategies.ts';

const ID_GETTERS = [getDeclaredIds, getTestIds];

export function getLocatorStrategies(kind: TargetKind, target: Target, root?: Element): LocatorStrategy[] {
  const resolveToTargetKind = (elements: Element[]): Element[] =>
    kind === 'field' ? elements.flatMap((element) => resolveField(element) ?? []) : elements;
  if (typeof target !== 'string') return [() => resolveToTargetKind(queryCssSelector(target.css, root))];
  const getAnnotatedElements = memoizeResult(() => queryAllIncludingRoot(getIdAttributeSelector(), root));
  const idStrategies = ID_GETTERS.map(
    (getIds): LocatorStrategy =>
      () =>
        resolveToTargetKind(
          getAnnotatedElements().filter(
            (element) => getIds(element).includes(target) && (kind !== 'action' || isActionCandidate(element)),
          ),
        ),
  );
  const fieldStrategies = getFieldStrategies(target, root);
  if (kind === 'field')
    return [
      ...idStrategies,
      ...fieldStrategies,
      ...getInferredLabelStrategies(target, root),
      ...getUnnamedFieldStrategies(target, root),
    ];
  const actionStrategies = getActionStrategies(target, root);
  const findByText = Object.assign(
    () => [...findElementsByFullText(target, root), ...findRowLinksByTitle(target, root)],
    {
      isTextMatch: true,
    },
  );
  const [findByExactName, findByNormalizedName, findByAttribute, findByRole] = [0, 1, 2, 3].map(
    (index): LocatorStrategy =>
      () => [...(actionStrategies[index]?.() ?? []), ...(kind === 'element' ? (fieldStrategies[index]?.() ?? []) : [])],
  ) as [LocatorStrategy, LocatorStrategy, LocatorStrategy, LocatorStrategy];
  const otherKindStrategies =
    kind === 'element' ? getContainerStrategies(target, root).slice(2, 4) : fieldStrategies.slice(0, 3);
  const findElementsByDomId = (): Element[] => (kind === 'element' ? queryAll(`#${CSS.escape(target)}`, root) : []);
  return [
    ...idStrategies,
    findByExactName,
    findByNormalizedName,
    findByAttribute,
    ...otherKindStrategies,
    findByText,
    () => [...findActionsIgnoringCount(target, root), ...findImagesByName(target, kind, root)],
    findByRole,
    findElementsByDomId,
    () => findActionsIgnoringSuffix(target, root),
    ...(target.endsWith(' icon') ? getIconStrategies(target, root) : []),
  ];
}

/**
 * Adds read-only values to the strategies for `kind`. They rank below fields, and above a control or text of the same
 * name, such as the sort button in a column header.
 */
export function getValueStrategies(kind: TargetKind, target: Target, root?: Element): LocatorStrategy[] {
  const strategies = getLocatorStrategies(kind, target, root);
  if (typeof target !== 'string') return strategies;
  const findByLabelMarkup = (): Element[] => findValuesByLabelMarkup(target, root);
  const findByAdjacentText = (): Element[] => findValuesByAdjacentText(target, root);
  if (kind === 'field') return [...strategies, findByLabelMarkup, findByAdjacentText];
  const textIndex = strategies.findIndex(({ isTextMatch }) => isTextMatch);
  return strategies
    .toSpliced(textIndex, 0, ...getInferredLabelStrategies(target, root), findByAdjacentText)
    .toSpliced(ID_GETTERS.length, 0, ...getFieldStrategies(target, root).slice(0, 2), findByLabelMarkup);
}

/** Any action may open a file chooser, except one that submits a form. */
export function getUploadTriggerStrategies(target: Target, root?: Element): LocatorStrategy[] {
  const isSubmitButton = (action: Element): boolean =>
    action.matches('[type=submit]') && (action as HTMLButtonElement).form !== null;
  return getLocatorStrategies('action', target, root).map(
    (findActions) => () => findActions().filter((action) => !isSubmitButton(action)),
  );
}

export function queryCssSelector(selector: string, root?: Element): Element[] {
  try {
    return queryAll(selector, root);
  } catch {
    throw new StepFailure({ kind: 'locate-failed', message: `${quoteText(selector)} is not a valid CSS selector` });
  }
}

/** Returns false for a section or other non-action element, even if it has a matching id and contains buttons. */
function isActionCandidate(element: Element): boolean {
  if (element.matches(ACTION_SELECTOR) || element.matches('[onclick]')) return true;
  const role = getAnnotation(element, 'role');
  return (
    (role === undefined || isField(element)) &&
    !getContainerKind(element) &&
    element.querySelectorAll(ACTION_SELECTOR).length <= 1
  );
}
