import { stripVTControlCharacters } from 'node:util';
import { PAGE_LOAD_TIMEOUT_MS } from '../../shared/settings.ts';
import { clickWithElementHandle, type ExecutionMode, ignoreDestroyedContextError } from './execution-mode.ts';

/** Uses Playwright's `click`, including its actionability checks and scrolling. */
export const clickWithWebdriver: ExecutionMode = (executor, clickRequest) =>
  clickWithElementHandle(executor, clickRequest, async (element) => {
    const { taskContext } = executor;
    // A trial click dispatches no input, so another mode can be attempted if it fails.
    const failureReason = await element
      .click({ trial: true, timeout: taskContext.deadline.durationMs || 1 })
      .then(() => undefined, formatClickError);
    if (failureReason) return failureReason;
    const button = clickRequest.gesture === 'right' ? 'right' : 'left';
    const clickCount = clickRequest.gesture === 'double' ? 2 : 1;
    return executor.inputDispatcher.dispatchInput(() =>
      element
        .click({
          button,
          clickCount,
          modifiers: executor.actionRecord.options.modifiers,
          timeout: PAGE_LOAD_TIMEOUT_MS,
        })
        .then(() => undefined, ignoreDestroyedContextError),
    );
  });

function formatClickError(error: Error): string {
  const callLog = stripVTControlCharacters(error.message);
  const cause =
    /<.*intercepts pointer events|element is (not|outside) .*/i.exec(callLog)?.[0] ?? callLog.split('\n', 1)[0];
  return `cannot be clicked by Playwright: ${cause}`;
}
