import { areLinesRetained, isTypedValueRetained, isTypedValueVerbatim } from '../../shared/typed-value.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { replaceText } from './text-editing.ts';
import { requireSingleValue } from './values.ts';
import type { Widget } from './widget.ts';

const DISTINCT_INPUT_TYPES = ['email', 'password', 'number', 'tel', 'url', 'textarea'];
/** No input mask applies to these fields. A password field has the type `text` while it is revealed. */
const VERBATIM_FIELD_SELECTOR =
  'input:is([type=email],[type=url],[type=password],[inputmode=email],[inputmode=url],[autocomplete~=email],[autocomplete~=url],[autocomplete$=-password])';

const getInputValue = (field: Element): string => (field as HTMLInputElement).value;

export const textWidget: Widget = {
  selector: 'textarea,input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image])',
  getType: (field) => DISTINCT_INPUT_TYPES.find((type) => type === (field as HTMLInputElement).type) ?? 'text',
  readValue: getInputValue,
  acceptsText: true,
  async fillValue(field, value, input) {
    const [expectedValue, previousValue] = [requireSingleValue(value, input), getInputValue(field)];
    replaceText(field, expectedValue);
    await flushRendering();
    const isAtMaxLength = (field as HTMLInputElement).maxLength === getInputValue(field).length;
    if (
      textWidget.hasValue(field, expectedValue, previousValue) ||
      isAtMaxLength ||
      !field.isConnected ||
      /[\r\n]/.test(expectedValue)
    )
      return;
    // Some input masks accept only individual key presses.
    replaceText(field, '');
    await input.typeText(expectedValue);
  },
  hasValue: (field, value, previousValue) =>
    field.matches(VERBATIM_FIELD_SELECTOR)
      ? isTypedValueVerbatim(String(value), getInputValue(field), (field as HTMLInputElement).type)
      : isTypedValueRetained(String(value), getInputValue(field), String(previousValue ?? '')) &&
        (field.localName === 'input' || areLinesRetained(String(value), getInputValue(field))),
};
