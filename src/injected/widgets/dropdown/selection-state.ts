// Decides whether a dropdown has a value when its displayed text differs from that value.
import type { FieldValue } from '../../../model/target-query.ts';
import { isSameChoice, isSameList, toValueList } from '../values.ts';
import { getDisplayedValues } from './displayed-values.ts';
import { getOptionTextSegments } from './option-text.ts';
import type { Option } from './options.ts';

interface RecordedSelection {
  expectedValues: string[];
  /** Returns true if `displayedValues`, read from the closed field, represent `expectedValues`. */
  matchesDisplayedValues(displayedValues: string[]): boolean;
}

const recordedSelections = new WeakMap<Element, RecordedSelection>();
const searchTexts = new WeakMap<Element, string>();

/** Marks the text in `input` as a search, not a value, until a key press or a click selects an option. */
export function recordSearchText(input: HTMLInputElement): void {
  searchTexts.set(input, input.value);
  const listenerController = new AbortController();
  const handleInputEvent = (event: Event): void => {
    const isSelectionEvent =
      event instanceof KeyboardEvent
        ? event.key === 'Enter' || (event.key === 'Tab' && Boolean(input.getAttribute('aria-activedescendant')))
        : event
            .composedPath()
            .some((target) => target instanceof Element && target.matches('[role=option],li,[class*=option]'));
    if (!isSelectionEvent) return;
    searchTexts.delete(input);
    listenerController.abort();
  };
  for (const type of ['keydown', 'mousedown'])
    window.addEventListener(type, handleInputEvent, { capture: true, signal: listenerController.signal });
}

function hasSearchText(control: Element): boolean {
  return control instanceof HTMLInputElement && control.value !== '' && searchTexts.get(control) === control.value;
}

export function recordSelection(control: Element, selection: RecordedSelection): void {
  searchTexts.delete(control);
  recordedSelections.set(control, selection);
}

export function hasSelectedValue(control: Element, value: FieldValue): boolean {
  if (hasSearchText(control)) return false;
  const [displayedValues, expectedValues, selection] = [
    getDisplayedValues(control),
    toValueList(value),
    recordedSelections.get(control),
  ];
  return (
    displaysAllLabels(displayedValues, expectedValues) ||
    (selection !== undefined &&
      isSameList(selection.expectedValues, expectedValues) &&
      selection.matchesDisplayedValues(displayedValues))
  );
}

/** Several `labels` may be displayed as one comma-separated text. */
export function displaysAllLabels(displayedValues: string[], labels: string[]): boolean {
  return (
    isSameList(displayedValues, labels) ||
    (labels.length > 1 && isSameList(splitAtCommas(displayedValues), splitAtCommas(labels)))
  );
}

export function splitAtCommas(texts: string[]): string[] {
  return texts.flatMap((text) => text.split(/[,;]\s*/));
}

/** Returns the texts that a closed field may display for the option. `element` must still be attached. */
export function getOptionNames({ element, label, value }: Option): string[] {
  return [label, ...getOptionTextSegments(element).slice(0, 1), ...(value ? [value] : [])];
}

/** "Porto (OPO)" and "City: Porto" contain the name "Porto"; "Porto Alegre" does not. */
export function containsOptionName(text: string, name: string): boolean {
  return [text, ...text.split(/[(),:·|<>–—]| - /)].some((segment) => isSameChoice(segment, name));
}
