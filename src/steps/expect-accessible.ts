import type { NodeResult, Result } from 'axe-core';
import * as z from 'zod';
import { auditAccessibility, loadAxe } from '../driver/accessibility-audit.ts';
import { isDocumentDestroyedError } from '../driver/browser-errors.ts';
import { Deadline } from '../driver/deadline.ts';
import { assertPageHealthy } from '../driver/page-waits.ts';
import { waitForStableScope } from '../driver/visual-state.ts';
import { defineStep } from '../runner/step-definition.ts';
import { deferTruncation } from '../shared/deferred-truncation.ts';
import { EnvironmentError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import { nameSchema, scopeOptionsShape } from '../shared/schemas.ts';
import { formatSuggestion } from '../shared/suggest.ts';
import { formatCount, normalizeWhitespace, quoteText, truncateList } from '../shared/text.ts';

const MAX_RULE_COUNT = 10;
const MAX_ELEMENT_COUNT = 5;
/** The audit's duration depends on the page's size, and is not a wait for the app. */
const AUDIT_TIMEOUT_MS = 60_000;

function checkRuleId(ruleId: string, context: z.RefinementCtx): void {
  let knownIds: string[];
  try {
    knownIds = loadAxe()
      .getRules()
      .map((rule) => rule.ruleId);
  } catch (error) {
    // A missing package is reported when the step is about to run.
    if (error instanceof EnvironmentError) return;
    throw error;
  }
  if (knownIds.includes(ruleId)) return;
  const hint = formatSuggestion(ruleId, knownIds);
  context.addIssue({ code: 'custom', message: `axe-core has no rule ${quoteText(ruleId)}`, params: { hint } });
}

const ruleIdSchema = nameSchema.superRefine(checkRuleId);

/** axe truncates `html` before it can be redacted, so an element is identified by its selector. */
function formatElement({ target, any, all, none }: NodeResult): string {
  const reason = normalizeWhitespace([...all, ...none, ...any][0]?.message ?? '');
  return `${deferTruncation(target.flat().join(' >> '), 120)}: ${deferTruncation(reason, 200)}`;
}

function formatViolation({ id, impact, help, helpUrl, nodes }: Result): string {
  const detailLines = [...truncateList(nodes.map(formatElement), MAX_ELEMENT_COUNT), helpUrl.replace(/\?.*/, '')];
  return [`${id} (${impact}): ${help}`, ...detailLines].join('\n  ');
}

export const expectAccessibleStep = defineStep({
  verb: 'expectAccessible',
  description: 'Checks the idle page, or a scope, against the accessibility rules of axe-core.',
  options: {
    ...scopeOptionsShape,
    ignore: z
      .union([ruleIdSchema, z.array(ruleIdSchema)], 'Expected a rule id or a list of them')
      .optional()
      .describe('The ids of the rules to skip'),
  },
  role: 'asserts',
  traits: { usesAxe: true },
  getMaxDurationMs: (_argument, timeoutMs) => timeoutMs + AUDIT_TIMEOUT_MS,
  async run({ session: driver, timeoutMs, record }, _argument, { ignore = [], ...scopeOptions }) {
    const runAudit = async (): ReturnType<typeof auditAccessibility> => {
      const scope = await waitForStableScope(driver, 'accessibility', scopeOptions, timeoutMs);
      return auditAccessibility(scope?.frame ?? driver.page.mainFrame(), scope?.element, [ignore].flat()).catch(
        (error) =>
          isDocumentDestroyedError(error) && !deadline.isExpired && !driver.page.isClosed()
            ? runAudit()
            : Promise.reject(error),
      );
    };
    const deadline = new Deadline(timeoutMs + AUDIT_TIMEOUT_MS);
    const results = await driver.runMonitoredOperation(deadline, () => deadline.racePromise(runAudit()));
    if (!results)
      throw new StepFailure({
        kind: 'page-error',
        message: `The accessibility audit did not finish within ${deadline.durationMs} ms`,
        hint: 'Limit it to a part of the page with `in`.',
      });
    const { violations, incomplete } = results;
    if (incomplete.length > 0) record.notes = [`Needs a manual review: ${incomplete.map(({ id }) => id).join(', ')}`];
    if (violations.length === 0) return assertPageHealthy(driver, { scopes: scopeOptions.in });
    throw new StepFailure({
      kind: 'expectation-failed',
      message: [
        `Expected no accessibility violations, but the ${scopeOptions.in ? 'scope' : 'page'} violates ${formatCount(violations.length, 'rule')}:`,
        ...truncateList(violations.map(formatViolation), MAX_RULE_COUNT),
      ].join('\n\n'),
      hint: `To accept a violation, list its rule: \`ignore: [${violations[0]?.id}]\`.`,
    });
  },
});
