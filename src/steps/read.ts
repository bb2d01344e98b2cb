import { assertPageHealthy, requireIdlePage } from '../driver/page-waits.ts';
import { defineStep } from '../runner/step-definition.ts';
import { scopeOptionsShape, targetSchema, variableNameSchema } from '../shared/schemas.ts';

export const readStep = defineStep({
  verb: 'read',
  description:
    "Reads a field's value, the value that a label, term or table header names, or an element's text, once the page is idle.",
  argument: targetSchema.describe('A field, a label, a control, a container or a piece of text'),
  options: { ...scopeOptionsShape, as: variableNameSchema.optional().describe('The variable that gets it') },
  canRepeat: () => true,
  references: (element, { in: scopes, nth }) => [{ kind: 'element', target: element, in: scopes, nth }],
  async run({ session, timeoutMs, variables }, element, { as: variableName, ...scopeOptions }) {
    // Wait for an idle page first: unlike an assertion, a read has no expected value to retry against.
    await requireIdlePage(session, 'the value', timeoutMs);
    await assertPageHealthy(session, { scopes: scopeOptions.in, target: element });
    const value = await session.runQuery(
      'readTarget',
      { query: { kind: 'element', target: element, includesReadOnlyValues: true, ...scopeOptions } },
      timeoutMs,
    );
    if (variableName) variables.set(variableName, value);
    return value;
  },
});
