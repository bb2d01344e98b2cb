import { sortUniqueTexts } from '../../shared/collections.ts';
import { quoteText } from '../../shared/text.ts';
import { formatQuotedList } from '../rules/rule.ts';
import { DATA_PLACEHOLDER } from '../snapshot-node.ts';
import { getNodeNames } from '../steps/name-index.ts';
import {
  computeReferenceHash,
  findClosestName,
  getCandidateNodes,
  isUnknownControl,
} from '../steps/unknown-references.ts';
import type { StaticCheck } from './finding.ts';

/** Reports an action or field that the step's screens do not contain. */
export const checkControlNames: StaticCheck = (resolvedStep, { screenGraph }) =>
  resolvedStep.resolvedReferences
    .filter((resolvedReference) => isUnknownControl(resolvedReference, resolvedStep, screenGraph))
    .map((resolvedReference) => {
      const { screens } = resolvedStep;
      const closestName = findClosestName(resolvedReference, screens, screenGraph);
      const availableNames = sortUniqueTexts(
        getCandidateNodes(resolvedReference, screens, screenGraph).map(
          ({ node }) => getNodeNames(node)[0] ?? DATA_PLACEHOLDER,
        ),
      );
      const availableNamesHint =
        availableNames.length > 0 ? `Available names: ${formatQuotedList(availableNames)}. ` : '';
      return {
        message: `Screen ${screens.map(({ id }) => quoteText(id)).join(' or ')} has no ${resolvedReference.reference.kind} ${quoteText(resolvedReference.name ?? '')}`,
        hint: closestName
          ? `Did you mean ${quoteText(closestName)}?`
          : `${availableNamesHint}If the control is new, run "cortex-test snapshot".`,
        hash: computeReferenceHash(resolvedReference),
      };
    });
