import type { FieldValue } from '../../model/target-query.ts';
import { type Choice, findChoice, hasExactSelection, toValueList } from './values.ts';
import type { Widget } from './widget.ts';

type ChoiceItem = Choice & { element: Element };

interface ChoiceSet {
  getItems(field: Element): ChoiceItem[];
  isSelected(element: Element): boolean;
  isEnabled(item: ChoiceItem): boolean;
  /** Returns the element to click, if that is not the item itself. */
  getHitTarget?(element: Element): Element;
  findItem?(items: ChoiceItem[], expectedValue: string): ChoiceItem | undefined;
}

/** Creates the widget methods for a field whose choices are all visible and are toggled by a click. */
export function createChoiceSetMethods(
  choiceSet: ChoiceSet,
): Pick<Widget, 'fillValue' | 'hasValue' | 'getOptionLabels'> & { readValue(field: Element): string[] } {
  const { getItems, isSelected, isEnabled, getHitTarget = (element) => element, findItem = findChoice } = choiceSet;
  const getLabels = (items: ChoiceItem[]): string[] => items.map(({ label }) => label);
  const getOptionLabels = (field: Element): string[] => getLabels(getItems(field).filter(isEnabled));
  const resolveLabels = (items: ChoiceItem[], value: FieldValue): string[] =>
    toValueList(value).map((choice) => findItem(items, choice)?.label ?? choice);
  return {
    getOptionLabels,
    readValue: (field) => getLabels(getItems(field).filter(({ element }) => isSelected(element))),
    async fillValue(field, value, input) {
      const expectedStates = await input.retryUntil(() => {
        const items = getItems(field);
        const selectableItems = items.filter((item) => isEnabled(item) || isSelected(item.element));
        const missingChoice = toValueList(value).find(
          (choice) => !selectableItems.includes(findItem(items, choice) as ChoiceItem),
        );
        if (missingChoice !== undefined) return input.createMissingOptionRetry(missingChoice, getOptionLabels(field));
        const expectedItems = toValueList(value).map((choice) => findItem(items, choice));
        return items.map((item) => expectedItems.includes(item));
      });
      // Select before deselecting, because in a single-choice field selecting an item deselects the previous item.
      for (const shouldSelect of [true, false]) {
        for (const [index, isExpected] of expectedStates.entries()) {
          const element = isExpected === shouldSelect ? getItems(field)[index]?.element : undefined;
          if (element && isSelected(element) !== shouldSelect) await input.clickElement(getHitTarget(element));
        }
      }
    },
    hasValue(field, value) {
      const items = getItems(field);
      return hasExactSelection(items, ({ element }) => isSelected(element), resolveLabels(items, value));
    },
  };
}
