// Splits `executeAction` into two steps, for tests that inspect the page while the action is in progress.

import { ActionExecutor } from '../driver/action-executor.ts';
import { throwActionFailure } from '../driver/action-failures.ts';
import { buildActionResult, waitForExpectedOutcome } from '../driver/action-outcome.ts';
import { Deadline } from '../driver/deadline.ts';
import { clickActionTarget } from '../driver/modes/index.ts';
import { defineStep } from '../runner/step-definition.ts';
import { StepFailure } from '../shared/failure.ts';
import { targetSchema } from '../shared/schemas.ts';
import { quoteText } from '../shared/text.ts';
import { matchesOptionalName } from '../signals/signal.ts';
import { actionOptionsShape } from './action-options.ts';
import { executeActionStep } from './execute-action.ts';

export const clickActionStep = defineStep({
  ...executeActionStep,
  verb: 'clickAction',
  description: 'Clicks an action, and does not wait for it.',
  async run(context, action, { in: scopes, nth, click, ...options }): Promise<void> {
    const executor = new ActionExecutor(context, options);
    await clickActionTarget(executor, {
      query: { kind: 'action', target: action, in: scopes, nth },
      gesture: click ?? 'click',
    });
  },
});

export const waitForActionStep = defineStep({
  verb: 'waitForAction',
  description: 'Waits for the action that `clickAction` clicked.',
  argument: targetSchema,
  options: { outcome: actionOptionsShape.outcome },
  role: 'asserts',
  async run({ session, timeoutMs }, action, { outcome }) {
    const actionRecord = session.currentAction;
    if (!actionRecord || (typeof action === 'string' && !matchesOptionalName(actionRecord.names, action))) {
      throw new StepFailure({
        kind: 'signal-missing',
        message: `The target of the last clickAction step is not ${quoteText(String(action))}`,
      });
    }
    actionRecord.options = { ...actionRecord.options, outcome: outcome ?? actionRecord.options.outcome };
    if (outcome === 'error') session.expectActionFailure();
    const deadline = new Deadline(timeoutMs);
    await session.runQuery('waitForLastActionProgress', undefined, deadline);
    await waitForExpectedOutcome(session, actionRecord, deadline);
    if (!buildActionResult(session, actionRecord).result) await session.waitForPageIdle(timeoutMs);
    await throwActionFailure(session);
    return buildActionResult(session, actionRecord);
  },
});
