import { setTimeout as waitForDelay } from 'node:timers/promises';
import { ClipboardReader } from '../driver/clipboard.ts';
import { Deadline } from '../driver/deadline.ts';
import { requireIdlePage } from '../driver/page-waits.ts';
import { defineStep } from '../runner/step-definition.ts';
import { deferTruncation } from '../shared/deferred-truncation.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import { textMatchSchema } from '../shared/schemas.ts';
import { quoteText } from '../shared/text.ts';
import { describeTextMatch, formatPartialMatchHint, matchesText } from '../shared/text-match.ts';

/** No event signals that a write has reached the clipboard. */
const POLL_INTERVAL_MS = 50;

export const expectClipboardStep = defineStep({
  verb: 'expectClipboard',
  description: 'Checks the text on the clipboard.',
  argument: textMatchSchema.describe('Text, `{ contains: … }`, `{ regex: … }` or `{ exact: … }`'),
  role: 'asserts',
  async run({ session: driver, timeoutMs }, expectedText) {
    const browser = driver.page.context().browser();
    if (!browser) throw new UsageError({ message: 'expectClipboard requires a page whose context has a browser' });
    // An empty clipboard proves nothing while the app may be about to write to it.
    if (matchesText('', expectedText)) await requireIdlePage(driver, 'the clipboard', timeoutMs);
    await using reader = new ClipboardReader(browser);
    const deadline = new Deadline(timeoutMs);
    using _registration = driver.registerDeadline(deadline);
    for (;;) {
      const isLastAttempt = deadline.isExpired;
      await driver.runQuery('collectEvents', undefined, driver.settings.stepTimeout);
      const actualText = await reader.readText();
      if (matchesText(actualText, expectedText)) return;
      if (isLastAttempt) {
        throw new StepFailure({
          kind: 'expectation-failed',
          message: `The clipboard ${actualText ? `has ${quoteText(deferTruncation(actualText, 200))}` : 'is empty'}, but is expected to have ${describeTextMatch(expectedText)}`,
          hint: formatPartialMatchHint([actualText], expectedText),
        });
      }
      await waitForDelay(POLL_INTERVAL_MS);
    }
  },
});
