import { formatSuggestion } from '../../shared/suggest.ts';
import { quoteText } from '../../shared/text.ts';
import { computeHash } from '../contracts.ts';
import { formatQuotedList } from '../rules/rule.ts';
import { DATA_PLACEHOLDER } from '../snapshot-node.ts';
import { findViolatedFormat, getLiteralValues, hasOption } from '../steps/field-values.ts';
import type { ResolvedReference } from '../steps/step-summary.ts';
import type { ContractFinding, StaticCheck } from './finding.ts';

// A step may select an option by its `value` attribute, but contracts store only option labels.
const OPTION_VALUE_PATTERN = /^(?:[A-Z]{2,3}|[a-z]{2}|[a-z]{2}[-_][A-Z]{2}|\w*\d+|true|false)$/;

function checkValueFormat({ reference, name = '', matches }: ResolvedReference): ContractFinding[] {
  const expectedFormats = matches.flatMap(({ node }) =>
    node.options ? [undefined] : (node.types ?? []).map((type) => findViolatedFormat(type, reference)),
  );
  if (expectedFormats.length === 0 || expectedFormats.includes(undefined)) return [];
  const values = getLiteralValues(reference);
  return [
    {
      message: `Field ${quoteText(name)} expects ${expectedFormats[0]}, not ${formatQuotedList(values)}`,
      hash: computeHash([name, values]),
    },
  ];
}

function checkOptionValues({ reference, name = '', matches }: ResolvedReference): ContractFinding[] {
  const options = matches.flatMap(({ node }) => node.options ?? DATA_PLACEHOLDER);
  if (options.length === 0 || options.includes(DATA_PLACEHOLDER)) return [];
  return getLiteralValues(reference)
    .filter((value) => !hasOption(options, value) && !OPTION_VALUE_PATTERN.test(value))
    .map((value) => ({
      message: `Field ${quoteText(name)} has no option ${quoteText(value)}`,
      hint: formatSuggestion(value, options) ?? `Available options: ${formatQuotedList(options)}.`,
      hash: computeHash([name, value]),
    }));
}

/** Reports a value that has the wrong format for its field, or is not one of the field's options. */
export const checkFieldValues: StaticCheck = ({ step, screens, resolvedReferences }) =>
  step.role === 'acts' && screens.length > 0
    ? resolvedReferences.flatMap((resolvedReference) => [
        ...checkValueFormat(resolvedReference),
        ...checkOptionValues(resolvedReference),
      ])
    : [];
