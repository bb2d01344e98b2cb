import { computeHash } from '../contracts.ts';
import { describeNode, formatQuotedList } from '../rules/rule.ts';
import { locateSubtree } from '../snapshot-node.ts';
import { getNodeNames } from '../steps/name-index.ts';
import type { ResolvedStep } from '../steps/step-summary.ts';
import type { StaticCheck } from './finding.ts';

const hasFieldReference = ({ resolvedReferences }: ResolvedStep): boolean =>
  resolvedReferences.some(({ reference }) => reference.kind === 'field');
const hasUnknownFieldInput = ({ step, resolvedReferences }: ResolvedStep): boolean =>
  step.role === 'acts' &&
  resolvedReferences.some(({ reference, matches }) => reference.kind === 'field' && matches.length === 0);

/** Reports a form that is submitted without its required fields, unless the steps expect its validation to fail. */
export const checkRequiredFields: StaticCheck = ({ step, screens, submission }, { steps, index }) => {
  if (!submission || screens.length === 0 || step.outcome === 'error') return [];
  const nextStep = steps[index + 1];
  const isValidationTest = !step.submit && nextStep?.step.role === 'asserts' && hasFieldReference(nextStep);
  if (
    isValidationTest ||
    steps.some((resolvedStep, stepIndex) => stepIndex <= index && hasUnknownFieldInput(resolvedStep))
  )
    return [];
  const { form, filledFields } = submission;
  const missingFieldNames = locateSubtree(form.node)
    .map(({ node }) => node)
    .filter((node) => node.required === true && !node.prefilled && !filledFields.has(node))
    .map((node) => getNodeNames(node)[0] ?? node.id);
  if (missingFieldNames.length === 0) return [];
  return [
    {
      message: `This step submits ${describeNode(form.node)} without the required ${missingFieldNames.length === 1 ? 'field' : 'fields'} ${formatQuotedList(missingFieldNames)}`,
      hint: 'To test that the form fails validation, add "outcome: error".',
      hash: computeHash([form.node.id, missingFieldNames, step.verb, nextStep?.step.verb]),
    },
  ];
};
