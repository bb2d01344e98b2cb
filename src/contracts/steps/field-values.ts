import type { StepReference } from '../../model/step-reference.ts';
import { excludeValues } from '../../shared/collections.ts';
import { normalizeName } from '../../shared/text.ts';
import { DATA_PLACEHOLDER, type SnapshotNode } from '../snapshot-node.ts';
import { isNameMatch } from './name-index.ts';
import { hasVariable } from './step-summary.ts';

const VALUE_FORMATS: Record<string, { pattern: RegExp; expected: string }> = {
  checkbox: { pattern: /^(?:true|false)$/i, expected: 'true or false' },
  number: { pattern: /^[^\p{L}]*\d(?:e[+-]?\d+)?[^\p{L}]*$/iu, expected: 'a number' },
  range: { pattern: /^-?[\d.]+$/, expected: 'a number' },
  date: { pattern: /\d/, expected: 'a date such as 2030-01-31' },
  datetime: { pattern: /\d/, expected: 'a date and time such as 2030-01-31T09:30' },
  time: { pattern: /\d/, expected: 'a time such as 09:30' },
};

/** Returns the non-empty field values of `reference` that contain no variable. */
export function getLiteralValues(reference: StepReference): string[] {
  const values = reference.kind === 'field' ? [reference.value ?? []].flat() : [];
  return values.filter((value) => value !== '' && !hasVariable(value));
}

/**
 * Returns a description of the format that a field of `type` expects, or undefined if the value of `reference` is
 * valid.
 */
export function findViolatedFormat(type: string, reference: StepReference): string | undefined {
  const isList = reference.kind === 'field' && Array.isArray(reference.value) && reference.value.length > 1;
  if (isList) return ['multiselect', 'file', 'checkbox', 'select'].includes(type) ? undefined : 'one value';
  const format = VALUE_FORMATS[type];
  return format && getLiteralValues(reference).some((value) => !format.pattern.test(value.trim()))
    ? format.expected
    : undefined;
}

export function hasOption(options: string[], value: string): boolean {
  return options.some((option) => isNameMatch(option, value));
}

/**
 * Returns the options that `field` has and `otherField` lacks. Empty unless both list options and have the same type.
 */
export function findExclusiveOptions(field: SnapshotNode, otherField: SnapshotNode): string[] {
  if (!otherField.options || excludeValues(field.types, otherField.types).length > 0) return [];
  return excludeValues(field.options, otherField.options, normalizeName).filter(
    (option) => !option.includes(DATA_PLACEHOLDER),
  );
}
