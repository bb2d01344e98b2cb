import type { FieldValue } from '../../model/target-query.ts';
import { isSameName, normalizeWhitespace } from '../../shared/text.ts';
import type { InputActions } from './widget.ts';

export function requireSingleValue(value: FieldValue, input: InputActions): string {
  return typeof value === 'string' ? value : input.failStep('requires a single value, not a list');
}

/** An empty string gives an empty list, which clears a multi-select. */
export function toValueList(value: FieldValue): string[] {
  return typeof value === 'string' ? [value].filter(Boolean) : value;
}

export function parseBoolean(value: FieldValue): boolean | undefined {
  const text = String(value).toLowerCase();
  return text === 'true' ? true : text === 'false' || text === '' ? false : undefined;
}

/** Converts a time with a UTC offset, as `${now}` prints it, to the local time that a field takes. */
export function convertToLocalDateTime(value: string, hasSeconds: boolean): string {
  const date = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[-+]\d\d:\d\d)$/.test(value) ? new Date(value) : undefined;
  if (!date || Number.isNaN(date.getTime())) return value;
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, hasSeconds ? 19 : 16);
}

export interface Choice {
  label: string;
  value?: string;
}

/** Matches `expectedValue` by exact label, then by value, then by normalized label. */
export function findChoice<Item extends Choice>(choices: Item[], expectedValue: string): Item | undefined {
  return (
    choices.find(({ label }) => label === normalizeWhitespace(expectedValue)) ??
    choices.find(({ value }) => value === expectedValue) ??
    choices.find(({ label }) => isSameChoice(label, expectedValue))
  );
}

/** Compares normalized names and symbols, so that "C" differs from "C++" and "A+" from "A-". */
export function isSameChoice(a: string, b: string): boolean {
  return isSameName(a, b) && extractSymbols(a) === extractSymbols(b);
}

export function includesChoice(label: string, labels: string[]): boolean {
  return labels.some((candidate) => isSameChoice(candidate, label));
}

/** Returns true if both lists contain the same choices, in any order. */
export function isSameList(a: string[], b: string[]): boolean {
  return a.every((candidate) => includesChoice(candidate, b)) && b.every((candidate) => includesChoice(candidate, a));
}

/** Returns true if the selected `choices` are exactly those in `value`. */
export function hasExactSelection<Item extends Choice>(
  choices: Item[],
  isSelected: (choice: Item) => boolean,
  value: FieldValue,
): boolean {
  const expectedChoices = toValueList(value).map((candidate) => findChoice(choices, candidate));
  const isExpectedChoice = (choice: Item): boolean => expectedChoices.includes(choice);
  const isBlankChoice = (choice: Item): boolean => choice.value === '' && expectedChoices.length === 0;
  return (
    !expectedChoices.includes(undefined) &&
    choices.every((choice) => isBlankChoice(choice) || isSelected(choice) === isExpectedChoice(choice))
  );
}

function extractSymbols(text: string): string {
  return (text.match(/[+#<>]|-(?![\p{L}\s])/gu) ?? []).join('');
}
