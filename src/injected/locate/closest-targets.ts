// Lists the controls that a step may have meant when its target matches nothing.
import { getTargetName, type NodeIdentifiers } from '../../model/page-contract.ts';
import type { Scope, TargetKind, TargetQuery } from '../../model/target-query.ts';
import { findClosestMatch, getNameDistance, MAX_SIMILAR_NAME_DISTANCE } from '../../shared/suggest.ts';
import { containsElement, getAncestors, queryAll } from '../dom/tree.ts';
import { ACTION_SELECTOR, getActionNames, getActionRole } from '../read/actions.ts';
import { findOpenModal, isBehindModal } from '../read/dialogs.ts';
import { findFields, getFieldNames, isField } from '../read/fields.ts';
import { getIconName } from '../read/icons.ts';
import type { Task } from '../task.ts';
import { findWidget } from '../widgets/index.ts';
import { findMatches, getTargetVisibility } from './matches.ts';
import { isInArea, type SearchArea } from './rows.ts';
import { resolveScopes } from './scopes.ts';
import { findUniqueScopes } from './unique-scopes.ts';

const MAX_INSPECTED_CONTROL_COUNT = 2000;
const MAX_INSIDE_TARGET_COUNT = 15;
const MAX_OUTSIDE_TARGET_COUNT = 5;

export interface ClosestTarget {
  name: string;
  nameDistance: number;
  /** 0 inside the step's scope. Otherwise, the number of levels between that scope and a common ancestor. */
  scopeDistance: number;
  /** Replaces the step's `in` or `nth`, if `name` alone does not select the control. */
  selection?: { in: Scope } | { nth: number };
}

/** Returns the controls in the scope of `query` by similarity, then the similar ones outside it by proximity. */
export async function listClosestTargets(task: Task, query: TargetQuery): Promise<ClosestTarget[]> {
  const { localAreas, frames } = resolveScopes(query.in ?? []);
  const queryName = typeof query.target === 'string' ? query.target : '';
  const controls = findReachableControls(query.kind)
    .map((element) => ({ element, scopeDistance: getScopeDistance(element, localAreas) }))
    .sort((left, right) => left.scopeDistance - right.scopeDistance)
    .slice(0, MAX_INSPECTED_CONTROL_COUNT)
    .map((control) => {
      const name = selectName(control.element, queryName);
      return { ...control, name, nameDistance: getNameDistance(queryName, name) };
    });
  const targets = selectClosestTargets(controls).map(
    ({ element, ...target }): ClosestTarget => ({
      ...target,
      selection: findSelection(element, {
        kind: query.kind,
        target: target.name,
        in: target.scopeDistance === 0 ? query.in : undefined,
      }),
    }),
  );
  for (const { frame, scopes } of frames)
    targets.push(...((await task.runInFrame(frame, listClosestTargets, { ...query, in: scopes })) ?? []));
  return selectClosestTargets(targets);
}

function findReachableControls(kind: TargetKind): Element[] {
  const modal = findOpenModal();
  const fields = kind === 'action' ? [] : findFields().filter((field) => !findWidget(field)?.isGroupMember?.(field));
  return [...(kind === 'field' ? [] : queryAll(ACTION_SELECTOR)), ...fields].filter(
    (element) => getTargetVisibility(element) !== 'hidden' && !isBehindModal(element, modal),
  );
}

function getScopeDistance(element: Element, areas: SearchArea[]): number {
  const getAreaDistance = (area: SearchArea): number => {
    if (!area.root || (containsElement(area.root, element) && isInArea(element, area))) return 0;
    return 1 + getAncestors(area.root).findIndex((ancestor) => containsElement(ancestor, element));
  };
  return Math.min(Number.MAX_SAFE_INTEGER, ...areas.slice(0, MAX_INSIDE_TARGET_COUNT).map(getAreaDistance));
}

/** Returns the name of `control` that resembles `queryName`, or else the one that a user sees. */
export function selectName(control: Element, queryName: string): string {
  const isFieldControl = isField(control);
  const names: NodeIdentifiers = isFieldControl ? getFieldNames(control) : getActionNames(control);
  const stableNames = [names.name, names.inferredLabel, names.declaredId, names.testId].filter((name): name is string =>
    Boolean(name),
  );
  return (
    findClosestMatch(queryName, stableNames) ??
    (names.name ||
      names.inferredLabel ||
      (isFieldControl ? undefined : getIconName(control)) ||
      getTargetName(names) ||
      (isFieldControl ? (findWidget(control)?.getType(control) ?? '') : getActionRole(control)))
  );
}

/** Sorts `targets`, and keeps the first of each name inside and outside the scope. */
function selectClosestTargets<Target extends ClosestTarget>(targets: Target[]): Target[] {
  const sortedTargets = targets.toSorted(
    (left, right) => left.scopeDistance - right.scopeDistance || left.nameDistance - right.nameDistance,
  );
  const takeDistinctTargets = (isIncluded: (target: Target) => boolean, maxCount: number): Target[] =>
    [...Map.groupBy(sortedTargets.filter(isIncluded), ({ name }) => name).values()]
      .flatMap((group) => group.slice(0, 1))
      .slice(0, maxCount);
  return [
    ...takeDistinctTargets(({ scopeDistance }) => scopeDistance === 0, MAX_INSIDE_TARGET_COUNT),
    ...takeDistinctTargets(
      ({ scopeDistance, nameDistance }) => scopeDistance > 0 && nameDistance <= MAX_SIMILAR_NAME_DISTANCE,
      MAX_OUTSIDE_TARGET_COUNT,
    ),
  ];
}

function findSelection(element: Element, query: TargetQuery): ClosestTarget['selection'] {
  const { elements } = findMatches(query);
  if (elements.length < 2 || !elements.includes(element)) return undefined;
  const pageMatches = query.in ? findMatches({ ...query, in: undefined }).elements : elements;
  const [scope] = findUniqueScopes(
    element,
    pageMatches.filter((match) => match !== element),
  );
  return scope ? { in: scope } : { nth: elements.indexOf(element) + 1 };
}
