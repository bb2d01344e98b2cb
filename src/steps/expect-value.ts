import { readPageTime } from '../driver/page-time.ts';
import { defineStep } from '../runner/step-definition.ts';
import { StepFailure } from '../shared/failure.ts';
import { textMatchSchema } from '../shared/schemas.ts';
import { quoteText } from '../shared/text.ts';
import { describeTextMatch, formatPartialMatchHint, matchesText } from '../shared/text-match.ts';
import {
  areUnitsCompatible,
  areValuesEqual,
  describeValue,
  formatNumberHint,
  parseQuantity,
  type Quantity,
} from '../shared/value-comparison.ts';
import { stringifyValue } from '../shared/variables.ts';
import { assertValueIsInspectable, scalarSchema } from './value-options.ts';

type Scalar = string | number | boolean | null;

/** Returns the sign of `actual` minus `expected`. Throws unless both are numbers of one unit. */
function compareNumbers(actual: Scalar, expected: Scalar, locale: string): number {
  const createFailure = (reason: string, hint?: string): StepFailure =>
    new StepFailure({
      kind: 'invalid-value',
      message: `Cannot compare ${describeValue(actual)} with ${describeValue(expected)}: ${reason}`,
      hint,
    });
  const [left, right] = [actual, expected].map((value) => {
    const quantity = parseQuantity(value, locale);
    if (quantity) return quantity;
    throw createFailure(`${describeValue(value)} is not a number`, formatNumberHint(value, locale));
  }) as [Quantity, Quantity];
  if (areUnitsCompatible(left, right)) return left.amount.cmp(right.amount);
  throw createFailure(`the units ${quoteText(left.unit)} and ${quoteText(right.unit)} differ`);
}

const isEqual = (actual: Scalar, expected: Scalar, locale: string): boolean =>
  areValuesEqual(actual ?? 'null', expected ?? 'null', locale);

const COMPARISONS = {
  equals: { phrase: 'to equal', isSatisfied: isEqual },
  notEquals: { phrase: 'not to equal', isSatisfied: (...operands) => !isEqual(...operands) },
  greaterThan: { phrase: 'to be greater than', isSatisfied: (...operands) => compareNumbers(...operands) > 0 },
  lessThan: { phrase: 'to be less than', isSatisfied: (...operands) => compareNumbers(...operands) < 0 },
} satisfies Record<string, { phrase: string; isSatisfied: typeof isEqual }>;

/** Returns `rawValue` if it has a variable, so that a failure can show where a value came from. */
function getTemplate(rawValue: unknown): string | undefined {
  return typeof rawValue === 'string' && rawValue.includes('${') ? rawValue : undefined;
}

export const expectValueStep = defineStep({
  verb: 'expectValue',
  synonymPattern: /^assert(True|Equal)/i,
  description: 'Compares a value, such as `${total}`, with another. Two numbers are compared as numbers.',
  argument: scalarSchema.describe('A variable or an expression'),
  options: {
    equals: scalarSchema.optional().describe('The same number, or else the same whole text'),
    notEquals: scalarSchema.optional().describe('A value that it does not equal'),
    greaterThan: scalarSchema.optional().describe('A smaller number'),
    lessThan: scalarSchema.optional().describe('A larger number'),
    matches: textMatchSchema.optional().describe('Text, `{ contains: … }`, `{ regex: … }` or `{ exact: … }`'),
  },
  requiredOptionAlternatives: [...Object.keys(COMPARISONS), 'matches'],
  role: 'asserts',
  formatTitle: (actual, options) =>
    [actual, ...Object.entries(options).flat()].map((item) => stringifyValue(item)).join(' '),
  async run({ session: driver, step }, actual, { matches, ...expectedValues }): Promise<void> {
    assertValueIsInspectable(JSON.stringify([actual, matches, expectedValues]), driver);
    const createFailure = (expectation: string, hint?: string): StepFailure =>
      new StepFailure({
        kind: 'expectation-failed',
        message: `Expected ${getTemplate(step.argument) ?? 'the value'} ${expectation}, but it was ${describeValue(actual)}`,
        hint,
      });
    // As the text "null", a missing value would satisfy a pattern such as /\w+/.
    if (matches !== undefined && (actual === null || !matchesText(String(actual), matches)))
      throw createFailure(`to match ${describeTextMatch(matches)}`, formatPartialMatchHint([String(actual)], matches));
    let locale: string | undefined;
    for (const [key, expected] of Object.entries(expectedValues)) {
      if (expected === undefined) continue;
      const { phrase, isSatisfied } = COMPARISONS[key as keyof typeof COMPARISONS];
      locale ??= (await readPageTime(driver)).locale;
      if (isSatisfied(actual, expected, locale)) continue;
      const template = getTemplate(step.options[key]);
      throw createFailure(`${phrase} ${describeValue(expected)}${template ? ` (${template})` : ''}`);
    }
  },
});
