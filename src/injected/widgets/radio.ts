import { memoizeQuery } from '../dom/query-cache.ts';
import { findClosest, queryAll } from '../dom/tree.ts';
import { isHiddenNativeInput } from '../read/native-inputs.ts';
import { isDisabled } from '../read/states.ts';
import { createToggle, getToggleHitTarget, isChecked, type Toggle } from './toggles.ts';
import { findChoice, parseBoolean, requireSingleValue } from './values.ts';
import type { Widget } from './widget.ts';

const RADIO_SELECTOR = 'input[type=radio],[role=radio]';
const GROUP_SELECTOR = '[role=radiogroup],fieldset,[role=group]';

const isGroup = memoizeQuery((element: Element): boolean => {
  if (element.role === 'radiogroup') return true;
  if (element.querySelector('[role=radio]'))
    return !element.querySelector(`${GROUP_SELECTOR},select,textarea,input:not([aria-hidden=true])`);
  const names = new Set(
    [...element.querySelectorAll('input[type=radio]')].map((button) => button.getAttribute('name')),
  );
  return (
    names.size === 1 &&
    !element.querySelector(`${GROUP_SELECTOR},select,textarea,input:not([type=radio],[type=hidden])`)
  );
});

const listButtons = (group?: Element): Element[] =>
  queryAll(RADIO_SELECTOR, group).filter((button) => !isHiddenNativeInput(button));

/** The buttons of the document by form, then by `name`. */
const getButtonIndex = memoizeQuery((_document: Document) => {
  const buttonsByForm = Map.groupBy(listButtons() as HTMLInputElement[], ({ form }) => form);
  return new Map(Array.from(buttonsByForm, ([form, buttons]) => [form, Map.groupBy(buttons, ({ name }) => name)]));
});

const listGroupButtons = memoizeQuery<Element, Element[]>(listButtons);

function findRadioGroup(radio: Element): Element | undefined {
  const group = findClosest(radio, GROUP_SELECTOR);
  return group && isGroup(group) ? group : undefined;
}

/** Returns the buttons of the group, or, without a group, those with the same `name` and form as `field`. */
function getRadioButtons(field: Element): Element[] {
  const group = field.matches(RADIO_SELECTOR) ? findRadioGroup(field) : field;
  if (group) return listGroupButtons(group);
  const { name, form } = field as HTMLInputElement;
  if (name) return getButtonIndex(document).get(form)?.get(name) ?? [];
  return field.isConnected && !isHiddenNativeInput(field) ? [field] : [];
}

const getChoices = (field: Element): Toggle[] => getRadioButtons(field).map(createToggle);

/** A single button also matches the value `true`. */
function findRadioButton(field: Element, value: string): Element | undefined {
  if (
    field.matches(RADIO_SELECTOR) &&
    parseBoolean(value) &&
    !getChoices(field).some((choice) => choice.value === value)
  )
    return field;
  return findChoice(getChoices(field), value)?.element;
}

export const radioWidget: Widget = {
  selector: `${RADIO_SELECTOR},${GROUP_SELECTOR}`,
  matchesElement: (element) => element.matches(RADIO_SELECTOR) || isGroup(element),
  getType: () => 'radio',
  readValue: (field) => getChoices(field).find(({ element }) => isChecked(element))?.label ?? '',
  getOptionLabels: (field) => getChoices(field).map(({ label }) => label),
  getHitTarget: (field) =>
    getToggleHitTarget(field.matches(RADIO_SELECTOR) ? field : (getRadioButtons(field)[0] ?? field)),
  isGroupMember: (field) =>
    field.matches(RADIO_SELECTOR) && (findRadioGroup(field) !== undefined || getRadioButtons(field)[0] !== field),
  isRequired: (field) => getRadioButtons(field).some((button) => button.matches('[required]')),
  getFallbackNames: (field) => getRadioButtons(field).flatMap((button) => button.getAttribute('name') ?? []),
  async fillValue(field, value, input) {
    const expectedValue = requireSingleValue(value, input);
    if (radioWidget.hasValue(field, expectedValue)) return;
    const getEnabledLabels = (): string[] =>
      getChoices(field).flatMap(({ element, label }) => (isDisabled(element) ? [] : label));
    const button = await input.retryUntil(
      () => findRadioButton(field, expectedValue) ?? input.createMissingOptionRetry(expectedValue, getEnabledLabels()),
    );
    await input.clickElement(getToggleHitTarget(button));
  },
  hasValue(field, value) {
    const button = findRadioButton(field, String(value));
    if (button) return isChecked(button);
    return (
      parseBoolean(value) === false &&
      (field.matches(RADIO_SELECTOR) ? !isChecked(field) : radioWidget.readValue(field) === '')
    );
  },
};
