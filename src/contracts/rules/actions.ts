import { isWithinScopes } from '../steps/name-index.ts';
import { getExecutedActions } from '../steps/resolve-steps.ts';
import { createChangeDetector, type DriftRule, describeNode, describeParent, isReferenceRequired } from './rule.ts';
import { createAdditionRule, createRemovalRule, createRenameRule } from './rule-factories.ts';

export const actionAddedRule = createAdditionRule('action');

export const actionRemovedRule = createRemovalRule('action', 'breaking');

export const actionRenamedRule = createRenameRule('action');

export const actionDisabledRule: DriftRule = {
  id: 'action-disabled',
  severity: 'breaking',
  detectChange: createChangeDetector(
    'action',
    (before, after) => !before.disabled && after.disabled && `${describeNode(before)} is now disabled`,
  ),
  isStepAffected: (usage, { before }) => {
    const { step, resolvedReference, submission } = usage;
    if (!resolvedReference) return submission?.action?.node.id === before?.node.id;
    return (
      isReferenceRequired(usage) &&
      resolvedReference.reference.kind === 'action' &&
      !step.traits.checksSignals &&
      step.state !== 'disabled'
    );
  },
};

export const actionMovedRule: DriftRule = {
  id: 'action-moved',
  severity: 'warning',
  detectChange: createChangeDetector(
    'action',
    (action, _, { before, after, isMoved }) =>
      isMoved && `${describeNode(action)} moved from ${describeParent(before)} to ${describeParent(after)}`,
  ),
  isStepAffected: ({ resolvedReference }, { before, after }) => {
    if (!resolvedReference || !before || !after || !('target' in resolvedReference.reference)) return false;
    return isWithinScopes(before, resolvedReference.reference) && !isWithinScopes(after, resolvedReference.reference);
  },
};

export const confirmAddedRule: DriftRule = {
  id: 'confirm-added',
  severity: 'warning',
  detectChange: createChangeDetector(
    'action',
    (before, after) => !before.confirm && after.confirm && `${describeNode(before)} now asks for confirmation`,
  ),
  isStepAffected: (usage, { before }) =>
    !usage.step.approve && getExecutedActions(usage).some(({ node }) => node.id === before?.node.id),
};

export const confirmRemovedRule: DriftRule = {
  id: 'confirm-removed',
  severity: 'breaking',
  detectChange: createChangeDetector(
    'action',
    (before, after) => before.confirm && !after.confirm && `${describeNode(before)} no longer asks for confirmation`,
  ),
};
