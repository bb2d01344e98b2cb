import { excludeValues } from '../../shared/collections.ts';
import { normalizeName } from '../../shared/text.ts';
import { DATA_PLACEHOLDER, isControl } from '../snapshot-node.ts';
import { createChangeDetector, type DriftRule, describeNode, formatQuotedList } from './rule.ts';
import { isUsingRemovedName } from './rule-factories.ts';

export const labelChangedRule: DriftRule = {
  id: 'label-changed',
  severity: 'warning',
  detectChange: createChangeDetector(undefined, (before, after, { isRenamed }) => {
    // An inferred container is identified by its children, so renaming it is only a label change.
    const hasSameIdentity = before.declared ? !isRenamed : isRenamed && !isControl(before);
    const [baselineLabels = [], currentLabels = []] = [before.labels, after.labels];
    if (
      !hasSameIdentity ||
      before.kind === 'screen' ||
      [...baselineLabels, ...currentLabels].includes(DATA_PLACEHOLDER)
    )
      return false;
    const [removedLabels, addedLabels] = [
      excludeValues(baselineLabels, currentLabels, normalizeName),
      excludeValues(currentLabels, baselineLabels, normalizeName),
    ];
    return (
      removedLabels.length > 0 &&
      addedLabels.length > 0 &&
      `${describeNode(before)} is now labelled ${formatQuotedList(addedLabels)}, not ${formatQuotedList(removedLabels)}`
    );
  }),
  isStepAffected: isUsingRemovedName,
};
