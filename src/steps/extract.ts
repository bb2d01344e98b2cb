import * as z from 'zod';
import { defineStep } from '../runner/step-definition.ts';
import { StepFailure } from '../shared/failure.ts';
import { regexSchema, textSchema, variableNameSchema } from '../shared/schemas.ts';
import { describeValue } from '../shared/value-comparison.ts';
import { assertValueIsInspectable } from './value-options.ts';

export const extractStep = defineStep({
  verb: 'extract',
  description: 'Finds a regular expression in a value, and stores its first group, or else the whole match.',
  argument: z.strictObject({ regex: regexSchema }, 'Expected { regex: … }'),
  options: {
    from: textSchema.describe('The text to search, such as `${inbox.messages[0].text}`'),
    as: variableNameSchema.optional().describe('The variable that gets it'),
  },
  canRepeat: () => true,
  formatTitle: ({ regex }) => `/${regex}/`,
  async run({ session: driver, variables }, { regex }, { from: text, as: variableName }): Promise<string> {
    assertValueIsInspectable(text, driver);
    const { indices } = new RegExp(regex, 'd').exec(text) ?? {};
    // The whole match is no substitute for a group that is optional, or in another alternative.
    const [start, end] = (indices?.length === 1 ? indices[0] : indices?.slice(1).find(Boolean)) ?? [];
    if (start === undefined || end === undefined)
      throw new StepFailure({
        kind: 'expectation-failed',
        message: `Expected a match for ${indices ? 'a group of ' : ''}/${regex}/, but the text was ${describeValue(text)}`,
      });
    const value = text.slice(start, end);
    const { secrets } = driver;
    if (secrets.findRanges(text).some(([secretStart, secretEnd]) => secretStart < end && start < secretEnd))
      secrets.addSecret(value);
    if (variableName) variables.set(variableName, value);
    return value;
  },
});
