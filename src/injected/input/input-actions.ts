import { type Failure, StepFailure } from '../../shared/failure.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { quoteText } from '../../shared/text.ts';
import { getReportBox } from '../dom/describe.ts';
import { getFocusedElement } from '../dom/tree.ts';
import { getElementRef } from '../element-refs.ts';
import { formatCandidateList } from '../locate/diagnostics.ts';
import { flushRendering } from '../pending-work/idle.ts';
import type { FileChooserMode } from '../protocol.ts';
import { type Attempt, RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { insertTextAtSelection } from '../widgets/text-editing.ts';
import type { InputActions } from '../widgets/widget.ts';
import { getActionTarget, getKeyActionTarget } from './action-target.ts';
import { isFirefox } from './firefox-gestures.ts';
import { sendDriverInput } from './guard.ts';
import { performGesture } from './pointer.ts';

/** Creates the input and wait operations with which a widget fills `field`. */
export function createInputActions(
  task: Task,
  field: Element,
  targetDescription: string,
  { isSecret, ...stepOptions }: { isSecret: boolean } & Pick<InputActions, 'isFollowedBySubmit' | 'shouldVerify'>,
): InputActions {
  const createInvalidValueFailure = (reason: string, overrides?: Partial<Failure>): Failure => ({
    kind: 'invalid-value',
    message: `The ${targetDescription} ${reason}`,
    box: getReportBox(field),
    ...overrides,
  });
  const sendInput = async (input: Parameters<Task['sendDriverRequest']>[0]): Promise<void> => {
    await sendDriverInput(() => task.sendDriverRequest(input));
    await flushRendering();
  };
  return {
    ...stepOptions,
    retryUntil: (runAttempt) => task.retryUntil(runAttempt),
    pollWithTimeout: (timeoutMs, runAttempt) => task.pollWithTimeout(timeoutMs, runAttempt),
    hasTimedOut: () => task.isExpired,
    async clickElement(target) {
      const findTarget: Attempt<Element> = target instanceof Element ? () => target : target;
      await performGesture(task, { targetDescription, gesture: 'click', findTarget, getActionTarget });
      await flushRendering();
    },
    pressKey: (key) => sendInput({ type: 'press', key }),
    // Text typed through the driver's keyboard appears in Playwright's reports, so secrets are typed in the page.
    async typeText(text) {
      for (const [index, line] of text.split(/\r\n|[\r\n]/).entries()) {
        // A line break is sent as the Enter key, which may submit a form.
        if (index > 0)
          await sendInput({
            type: 'press',
            key: 'Enter',
            actionTarget: getKeyActionTarget('Enter', getFocusedElement() ?? field),
          });
        if (line) await (isSecret ? typeInPage(line) : sendInput({ type: 'type', text: line }));
      }
    },
    // In Firefox, Playwright inserts text with a script of its own, which a frame that the app has written lacks,
    // and which loses the blank lines of rich text.
    insertText: async (text) =>
      isSecret || (isFirefox && (window !== top || (field as HTMLElement).isContentEditable))
        ? insertTextAtSelection(text)
        : sendInput({ type: 'insert', text }),
    waitForFileChooser: async () =>
      (await task.sendDriverRequest<FileChooserMode | null>({ type: 'wait-for-file-chooser' })) ?? undefined,
    uploadFiles: (input, paths) => sendInput({ type: 'upload', ref: getElementRef(input), paths }),
    selectFiles: (paths) => sendInput({ type: 'select-files', paths }),
    failStep(reason) {
      throw new StepFailure(createInvalidValueFailure(reason));
    },
    createRetry: (reason) => new RetryResult(() => createInvalidValueFailure(reason)),
    createMissingOptionRetry: (value, options) =>
      new RetryResult(() =>
        createInvalidValueFailure(`does not offer ${quoteText(value)}`, {
          offered: formatCandidateList(options),
          hint: formatSuggestion(value, options),
        }),
      ),
  };
}

async function typeInPage(text: string): Promise<void> {
  for (const key of text) {
    const dispatchKeyEvent = (type: string): boolean =>
      document.activeElement?.dispatchEvent(
        new KeyboardEvent(type, { key, bubbles: true, cancelable: true, composed: true }),
      ) ?? false;
    if (dispatchKeyEvent('keydown') && dispatchKeyEvent('keypress')) insertTextAtSelection(key);
    dispatchKeyEvent('keyup');
    await flushRendering();
  }
}
