import { isSameName } from '../../shared/text.ts';
import { getVisibility } from '../dom/visibility.ts';
import { HEADING_SELECTOR } from '../read/containers.ts';
import { getFieldLabels, hasVisibleLabel } from '../read/field-labels.ts';
import { findFields, getFieldName, getInferredLabels } from '../read/fields.ts';
import { getFallbackNames } from '../read/names.ts';
import { findDualListByLabel, findDualListsAround } from '../widgets/dual-list.ts';
import { findWidget } from '../widgets/index.ts';
import { getContainerStrategies } from './container-strategies.ts';
import { createNameStrategies, findFirstStrategyMatch, type LocatorStrategy, memoizeResult } from './strategy.ts';

export function getFieldStrategies(name: string, root?: Element): LocatorStrategy[] {
  const getFields = memoizeResult(() => findFields(root));
  const getLabelledElements = memoizeResult(() =>
    getFields().map((element): [Element, string[]] => [element, [...getFieldLabels(element), getFieldName(element)]]),
  );
  const getStandaloneFields = (): Element[] =>
    getFields().filter((element) => !findWidget(element)?.isGroupMember?.(element));
  const filterFieldsByFallbackName = (isMatch: (fallbackName: string) => boolean): Element[] =>
    getStandaloneFields().filter((element) =>
      [...getFallbackNames(element), ...(findWidget(element)?.getFallbackNames?.(element) ?? [])].some(isMatch),
    );
  return [
    ...createNameStrategies(name, getLabelledElements).map(
      (findByName) => () => findByName().map((field) => findDualListByLabel(field, name) ?? field),
    ),
    () => {
      const exactMatches = filterFieldsByFallbackName((fallbackName) => fallbackName === name);
      return exactMatches.length > 0
        ? exactMatches
        : // The `name` attribute of one of its lists often resembles the label of a dual list.
          filterFieldsByFallbackName((fallbackName) => isSameName(fallbackName, name)).filter(
            (field) => findDualListsAround([field]).length === 0,
          );
    },
    () =>
      getStandaloneFields().filter(
        (element) => findWidget(element)?.getType(element) === name && getFieldName(element) === '',
      ),
  ];
}

export function getInferredLabelStrategies(name: string, root?: Element): LocatorStrategy[] {
  return createNameStrategies(
    name,
    memoizeResult(() => findFields(root).map((field): [Element, string[]] => [field, getInferredLabels(field)])),
  );
}

/** Returns the strategies for a field that has no name that a user can see. */
export function getUnnamedFieldStrategies(name: string, root?: Element): LocatorStrategy[] {
  return [() => findRowCheckboxes(name, root), () => findSectionTextareas(name, root)];
}

/** The checkbox of a row often has a label that only assistive technology presents. */
function findRowCheckboxes(name: string, root?: Element): Element[] {
  const checkboxes =
    root && name === 'checkbox' ? findFields(root).filter((field) => findWidget(field)?.getType(field) === name) : [];
  // A toggle that only its label displays, such as an icon, does not look like a checkbox.
  const renderedCheckboxes = checkboxes.filter((checkbox) => getVisibility(checkbox) !== 'hidden');
  return renderedCheckboxes.length > 0 ? renderedCheckboxes : checkboxes;
}

/** A section that only edits one text, such as "Description", names it by its heading. */
function findSectionTextareas(name: string, root?: Element): Element[] {
  const isSection = (container: Element): boolean => container.matches(`:has(${HEADING_SELECTOR},> [aria-expanded])`);
  const sections = findFirstStrategyMatch(getContainerStrategies(name, root), isSection)?.elements ?? [];
  return sections.flatMap((section) => {
    const [field, ...otherFields] = findFields(section).filter((candidate) => getVisibility(candidate) !== 'hidden');
    const isTextarea = field && findWidget(field)?.getType(field) === 'textarea' && !hasVisibleLabel(field);
    return isTextarea && otherFields.length === 0 ? field : [];
  });
}
