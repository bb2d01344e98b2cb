import { excludeValues } from '../../shared/collections.ts';
import { findExclusiveOptions, findViolatedFormat, getLiteralValues, hasOption } from '../steps/field-values.ts';
import { createChangeDetector, type DriftRule, describeNode, formatQuotedList, getAddedNode } from './rule.ts';
import { createRemovalRule, createRenameRule, isFieldOmitted } from './rule-factories.ts';

export const fieldAddedRule: DriftRule = {
  id: 'field-added',
  severity: 'info',
  detectChange: (difference) => {
    const field = getAddedNode(difference, 'field');
    return field && !field.required ? `${describeNode(field)} is new` : undefined;
  },
};

export const requiredFieldAddedRule: DriftRule = {
  id: 'required-field-added',
  severity: 'breaking',
  detectChange: (difference) => {
    const field = getAddedNode(difference, 'field');
    return field?.required && `${describeNode(field)} is new, and required`;
  },
  isStepAffected: isFieldOmitted,
};

export const fieldRemovedRule = createRemovalRule('field', 'breaking');

export const fieldRenamedRule = createRenameRule('field');

export const fieldNowOptionalRule: DriftRule = {
  id: 'field-now-optional',
  severity: 'info',
  detectChange: createChangeDetector(
    'field',
    (before, after) => before.required && !after.required && `${describeNode(before)} is now optional`,
  ),
};

export const fieldNowRequiredRule: DriftRule = {
  id: 'field-now-required',
  severity: 'breaking',
  detectChange: createChangeDetector(
    'field',
    (before, after) => !before.required && after.required && `${describeNode(before)} is now required`,
  ),
  isStepAffected: isFieldOmitted,
};

export const fieldTypeChangedRule: DriftRule = {
  id: 'field-type-changed',
  severity: 'breaking',
  detectChange: createChangeDetector('field', (before, after) => {
    const addedTypes = excludeValues(after.types, before.types);
    const previousTypes = before.types?.join(' or ');
    return (
      addedTypes.length > 0 &&
      previousTypes !== undefined &&
      `${describeNode(before)} changed from ${previousTypes} to ${addedTypes.join(' or ')}`
    );
  }),
  isStepAffected: ({ resolvedReference }, { after }) => {
    if (!resolvedReference || !after) return false;
    const { types = [], options } = after.node;
    const hasUnknownOption =
      options && getLiteralValues(resolvedReference.reference).some((value) => !hasOption(options, value));
    return hasUnknownOption || types.every((type) => findViolatedFormat(type, resolvedReference.reference));
  },
};

export const optionAddedRule: DriftRule = {
  id: 'option-added',
  severity: 'info',
  detectChange: createChangeDetector('field', (before, after) => {
    const addedOptions = findExclusiveOptions(after, before);
    return addedOptions.length > 0 && `${describeNode(before)} now has the options ${formatQuotedList(addedOptions)}`;
  }),
};

export const optionRemovedRule: DriftRule = {
  id: 'option-removed',
  severity: 'warning',
  shouldEscalate: true,
  detectChange: createChangeDetector('field', (before, after) => {
    const removedOptions = findExclusiveOptions(before, after);
    return (
      removedOptions.length > 0 &&
      `${describeNode(before)} no longer has the options ${formatQuotedList(removedOptions)}`
    );
  }),
  isStepAffected: ({ resolvedReference }, { before, after }) => {
    const removedOptions = before && after ? findExclusiveOptions(before.node, after.node) : [];
    return (
      resolvedReference !== undefined &&
      getLiteralValues(resolvedReference.reference).some((value) => hasOption(removedOptions, value))
    );
  },
};
