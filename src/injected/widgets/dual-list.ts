import { isSameName } from '../../shared/text.ts';
import { compareDocumentOrder, getAncestors } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { getIconName } from '../read/icons.ts';
import { findExplicitLabel } from '../read/labels.ts';
import { getAccessibleName, getLabelText } from '../read/names.ts';
import { listboxWidget } from './listbox.ts';
import { selectWidget } from './select.ts';
import { includesChoice, isSameList, toValueList } from './values.ts';
import type { InputActions, Widget } from './widget.ts';

const LIST_SELECTOR = 'select:is([multiple],[size]),[role=listbox]';
const CONTAINER_SELECTOR = 'div,tr,fieldset';
const MAX_LIST_DEPTH = 6;
const BUTTON_SELECTOR = 'button,[role=button],input[type=button],a[href]';
const ADD_PATTERN = /^[>›→▶⇒]$|\b(add|choose|assign|include|right|target)\b/i;
const REMOVE_PATTERN = /^[<‹←◀⇐]$|\b(remove|unassign|exclude|left|source)\b/i;
const MOVE_ALL_PATTERN = /\b(all|double|angles|chevrons)\b/i;
const LIST_NAME_PATTERN = /\b(available|source|all|(un)?(assigned|selected)|chosen|target)\b/i;

interface DualList {
  availableList: Element;
  chosenList: Element;
  addButton: Element;
  removeButton: Element;
}

/** Returns the parts of `container` if it is the innermost element around two lists and their move buttons. */
function findDualList(container: Element): DualList | undefined {
  const [availableList, chosenList, otherList] = container.querySelectorAll(LIST_SELECTOR);
  if (!availableList || !chosenList || otherList || !isVisible(availableList) || !isVisible(chosenList))
    return undefined;
  if ([...container.children].some((child) => child.contains(availableList) && child.contains(chosenList)))
    return undefined;
  const allButtons = [...container.querySelectorAll(BUTTON_SELECTOR)];
  const middleButtons = allButtons.filter(
    (button) => compareDocumentOrder(availableList, button) < 0 && compareDocumentOrder(button, chosenList) < 0,
  );
  const buttons = [...middleButtons, ...allButtons];
  const [addButton, removeButton] = [ADD_PATTERN, REMOVE_PATTERN].map((pattern) => findMoveButton(buttons, pattern));
  return addButton && removeButton && { availableList, chosenList, addButton, removeButton };
}

export function isDualList(element: Element): boolean {
  return element.matches(CONTAINER_SELECTOR) && findDualList(element) !== undefined;
}

/** Returns the dual lists that have a list among `elements`. A `:has` selector for them would slow down every query. */
export function findDualListsAround(elements: Element[]): Element[] {
  const ancestors = elements
    .filter((element) => element.matches(LIST_SELECTOR))
    .flatMap((list) => getAncestors(list).slice(1, MAX_LIST_DEPTH + 1));
  return [...new Set(ancestors)].filter(isDualList);
}

/**
 * Returns the dual list around `list` if `name` is the label of the whole widget. `for` can refer only to one of its
 * lists. A label names that list alone if it says so, as "Available tags" does, or if the other list has a counterpart.
 */
export function findDualListByLabel(list: Element, name: string): Element | undefined {
  const [container] = findDualListsAround([list]);
  const label = container && findExplicitLabel(list);
  if (!label || !isSameName(getLabelText(label), name) || LIST_NAME_PATTERN.test(name)) return undefined;
  const hasCounterpart = [...container.querySelectorAll(LIST_SELECTOR)].some((otherList) => {
    const otherLabel = otherList === list ? undefined : findExplicitLabel(otherList);
    return otherLabel && container.contains(otherLabel) === container.contains(label);
  });
  return hasCounterpart ? undefined : container;
}

function findMoveButton(buttons: Element[], pattern: RegExp): Element | undefined {
  const getName = (button: Element): string => getAccessibleName(button) || (getIconName(button) ?? '');
  const singleMoveButtons = buttons.filter((button) => !MOVE_ALL_PATTERN.test(getName(button)));
  return (
    singleMoveButtons.find((button) => pattern.test(getName(button))) ??
    // Without a ">" button, ">>" moves the highlighted options instead of all.
    singleMoveButtons.find((button) => pattern.test(getName(button).replace(/^([<>])\1$/, '$1')))
  );
}

const getListWidget = (list: Element): Widget => (list.matches('select') ? selectWidget : listboxWidget);
const getLabels = (list?: Element): string[] => (list && getListWidget(list).getOptionLabels?.(list)) ?? [];
const getChosenLabels = (field: Element): string[] => getLabels(findDualList(field)?.chosenList);

async function moveOption(field: Element, label: string, shouldBeChosen: boolean, input: InputActions): Promise<void> {
  const { availableList, chosenList, addButton, removeButton } =
    findDualList(field) ?? input.failStep('no longer has two lists');
  const [sourceList, button] = shouldBeChosen ? [availableList, addButton] : [chosenList, removeButton];
  await getListWidget(sourceList).fillValue(sourceList, label, input);
  await input.clickElement(button);
  await input.retryUntil(
    () =>
      includesChoice(label, getChosenLabels(field)) === shouldBeChosen ||
      input.createRetry(`did not move ${JSON.stringify(label)} to its other list`),
  );
}

/** Two lists with buttons that move options between them. The value is the content of the second list. */
export const dualListWidget: Widget = {
  selector: CONTAINER_SELECTOR,
  matchesElement: isDualList,
  getType: () => 'multiselect',
  readValue: getChosenLabels,
  getOptionLabels: (field) => [...getLabels(findDualList(field)?.availableList), ...getChosenLabels(field)].toSorted(),
  async fillValue(field, value, input) {
    const [expectedLabels, chosenLabels] = [toValueList(value), getChosenLabels(field)];
    for (const label of chosenLabels)
      if (!includesChoice(label, expectedLabels)) await moveOption(field, label, false, input);
    for (const label of expectedLabels)
      if (!includesChoice(label, chosenLabels)) await moveOption(field, label, true, input);
  },
  hasValue: (field, value) => isSameList(getChosenLabels(field), toValueList(value)),
};
