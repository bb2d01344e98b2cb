import { getParent } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { isSameChoice, requireSingleValue } from './values.ts';
import { pollUntilIdle } from './waiting.ts';
import type { InputActions, Widget } from './widget.ts';

/** PageUp and PageDown are used if the current and expected values differ by more than this number of steps. */
const PAGE_KEY_MIN_STEP_COUNT = 8;

const getNumericValue = (field: Element): number => Number(field.ariaValueNow ?? field.textContent);
const isNumber = (text: string): boolean => text.trim() !== '' && Number.isFinite(Number(text));

function hasSliderValue(field: Element, expectedValue: string): boolean {
  const isAtNumber = isNumber(expectedValue) && Math.abs(getNumericValue(field) - Number(expectedValue)) < 1e-9;
  return isAtNumber || (field.ariaValueText !== null && isSameChoice(field.ariaValueText, expectedValue));
}

/** Presses `key`, and resolves to the resulting change in value. */
async function pressKeyAndMeasureDelta(field: Element, key: string, input: InputActions): Promise<number> {
  const previousValue = getNumericValue(field);
  await input.pressKey(key);
  await pollUntilIdle(input, () => getNumericValue(field) !== previousValue, 300);
  return getNumericValue(field) - previousValue;
}

async function stepToNumber(field: Element, expectedValue: number, input: InputActions): Promise<void> {
  const [min, max] = [Number(field.ariaValueMin ?? -Infinity), Number(field.ariaValueMax ?? Infinity)];
  if (expectedValue < min || expectedValue > max) input.failStep(`requires a number from ${min} to ${max}`);
  const getRemainingDistance = (): number => Math.round((expectedValue - getNumericValue(field)) * 1e9) / 1e9;
  const [nearestBound, key] = expectedValue - min < max - expectedValue ? [min, 'Home'] : [max, 'End'];
  if (Math.abs(expectedValue - nearestBound) + 1 < Math.abs(getRemainingDistance()))
    await pressKeyAndMeasureDelta(field, key, input);
  const isVertical = field.role === 'spinbutton' || field.ariaOrientation === 'vertical';
  let [decrementKey, incrementKey] = isVertical ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  if (!isVertical && getComputedStyle(field).direction === 'rtl')
    [decrementKey, incrementKey] = [incrementKey, decrementKey];
  let [stepSize, pageSize] = [0, -1];
  while (getRemainingDistance() !== 0 && !input.hasTimedOut()) {
    const distance = getRemainingDistance();
    const shouldUsePageKey =
      stepSize > 0 &&
      Math.abs(distance) > (pageSize < 0 ? PAGE_KEY_MIN_STEP_COUNT * stepSize : pageSize / 2) &&
      pageSize !== 0;
    const keys = shouldUsePageKey ? ['PageDown', 'PageUp'] : [decrementKey, incrementKey];
    const valueDelta = Math.abs(await pressKeyAndMeasureDelta(field, keys[Number(distance > 0)] as string, input));
    if (shouldUsePageKey) pageSize = valueDelta > stepSize ? valueDelta : 0;
    else if (valueDelta === 0) input.failStep(`stays at ${getNumericValue(field)} when its arrow keys are pressed`);
    else if (getRemainingDistance() * distance < 0 && stepSize > 0)
      input.failStep(`has a step size of ${valueDelta}, so it cannot be set to ${expectedValue}`);
    else if (
      getRemainingDistance() !== 0 &&
      Math.abs(getRemainingDistance()) > Math.abs(distance) &&
      getRemainingDistance() * distance > 0
    )
      [decrementKey, incrementKey] = [incrementKey, decrementKey];
    else stepSize = valueDelta;
  }
}

/** Steps through all values until `aria-valuetext` equals `expectedValue`, such as "Medium". */
async function stepToText(field: Element, expectedValue: string, input: InputActions): Promise<void> {
  const visitedLabels: string[] = [];
  await pressKeyAndMeasureDelta(field, 'Home', input);
  while (!hasSliderValue(field, expectedValue)) {
    visitedLabels.push(field.ariaValueText ?? '');
    const valueDelta = await pressKeyAndMeasureDelta(field, field.role === 'slider' ? 'ArrowRight' : 'ArrowUp', input);
    if (!(valueDelta > 0) || input.hasTimedOut())
      await input.retryUntil(() => input.createMissingOptionRetry(expectedValue, visitedLabels));
  }
}

/**
 * ARIA sliders, and spin buttons without a text input. Both are set by keyboard, because key presses produce exact
 * values.
 */
export const sliderWidget: Widget = {
  selector: ':is([role=slider],[role=spinbutton]):not(input)',
  matchesElement: (element) => !element.querySelector('input'),
  getType: (field) => (field.role === 'slider' ? 'range' : 'number'),
  readValue: (field) => field.ariaValueNow ?? field.ariaValueText ?? field.textContent.trim(),
  getHitTarget: (field) => (isVisible(field) || !field.checkVisibility() ? field : (getParent(field) ?? field)),
  async fillValue(field, value, input) {
    const expectedValue = requireSingleValue(value, input);
    if (hasSliderValue(field, expectedValue)) return;
    if (!field.matches(':focus')) input.failStep('is not focusable, so its value cannot be set by keyboard');
    if (isNumber(expectedValue)) await stepToNumber(field, Number(expectedValue), input);
    else if (field.ariaValueText) await stepToText(field, expectedValue, input);
    else input.failStep('requires a number');
  },
  hasValue: (field, value) => hasSliderValue(field, String(value)),
  equalsValue: (field, value) => hasSliderValue(field, String(value)),
};
