import { getTargetName } from '../../model/page-contract.ts';
import type { TargetQuery } from '../../model/target-query.ts';
import { type Failure, StepFailure } from '../../shared/failure.ts';
import { quoteText } from '../../shared/text.ts';
import { getReportBox } from '../dom/describe.ts';
import { getAncestors, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { findDefaultButton, getActionTarget } from '../input/action-target.ts';
import { performGesture } from '../input/pointer.ts';
import { createTargetTask, locateElement } from '../locate/locate.ts';
import { ACTION_SELECTOR, getActionNames } from '../read/actions.ts';
import { findForm } from '../read/containers.ts';
import { isDialog } from '../read/dialogs.ts';
import { findFields, getFieldNames, getFieldVisibility, getFocusTarget, isRequiredField } from '../read/fields.ts';
import { getAccessibleName } from '../read/names.ts';
import { isDisabled } from '../read/states.ts';
import type { Task } from '../task.ts';
import { findWidget } from '../widgets/index.ts';
import { sendKey, waitForActionProgress } from './actions.ts';

const SUBMIT_LABEL_PATTERN = /^(save|submit|send|create|update|apply|confirm|continue|ok|done|(sign|log) ?(in|up))\b/i;

export interface SubmitOptions {
  shouldCheckRequiredFields: boolean;
  shouldWaitForProgress: boolean;
  /** `direct`: the step's execution mode clicks the button. `none`: only the required fields are checked. */
  clickMethod?: 'direct' | 'none';
}

/** Submits the form of a field that an earlier task has filled. */
export const submitFormTask = createTargetTask(async (task, args: { query: TargetQuery } & SubmitOptions) =>
  submitForm(task, await task.retryUntil(() => locateElement(task, args.query)), args),
);

/**
 * Submits the form of `field` by clicking its default button, or by pressing Enter if no button is visible.
 * `findValueMismatch` verifies the filled values again just before that input.
 */
export async function submitForm(
  task: Task,
  field: Element,
  options: SubmitOptions,
  findValueMismatch?: () => Failure | undefined,
): Promise<void> {
  const assertValuesRetained = (): void => {
    const failure = findValueMismatch?.();
    if (failure) throw new StepFailure(failure);
  };
  // Resolved first, because the wait may render the field again.
  const form = findForm(field);
  const dialog = getAncestors(field).find(isDialog);
  const fieldContainer = form ?? dialog;
  await task.waitForIdlePage();
  assertValuesRetained();
  if (options.shouldCheckRequiredFields && fieldContainer) assertRequiredFieldsFilled(fieldContainer);
  if (options.clickMethod === 'none') return;
  const isDirect = options.clickMethod === 'direct';
  const findSubmitButton = (): Element | undefined =>
    [form && findDefaultButton(form), findSubmitButtonByLabel(form, dialog)].find(
      (candidate) => candidate && isVisible(candidate),
    );
  const button = findSubmitButton();
  if (!button) {
    if (isDirect) throw new StepFailure({ kind: 'locate-failed', message: 'The form has no visible submit button' });
    getFocusTarget(field).focus();
    return sendKey(task, 'Enter', field);
  }
  const targetDescription = `submit button ${quoteText(getTargetName(getActionNames(button)))}`;
  const getCurrentButton = (): Element => findSubmitButton() ?? button;
  await performGesture(task, {
    targetDescription,
    gesture: 'click',
    findTarget: getCurrentButton,
    getActionTarget,
    verifyState: assertValuesRetained,
    isDirect,
  });
  if (options.shouldWaitForProgress)
    await waitForActionProgress(task, targetDescription, () =>
      fieldContainer?.isConnected ? getCurrentButton() : undefined,
    );
}

/** Finds the only button with a submit label in a form without a submit button, or in the enclosing dialog. */
function findSubmitButtonByLabel(...containers: (Element | undefined)[]): Element | undefined {
  const hasSubmitLabel = (button: Element): boolean =>
    SUBMIT_LABEL_PATTERN.test(getAccessibleName(button)) && isVisible(button);
  const buttonGroups = containers.map((container) =>
    container ? queryAll(ACTION_SELECTOR, container).filter(hasSubmitLabel) : [],
  );
  return buttonGroups.find((buttons) => buttons.length === 1)?.[0];
}

function isFieldEmpty(field: Element): boolean {
  const widget = findWidget(field);
  const value = widget?.readValue(field) ?? '';
  return widget?.getType(field) === 'checkbox' ? value === 'false' : String(value).trim() === '';
}

function assertRequiredFieldsFilled(form: Element): void {
  const emptyFields = findFields(form).filter(
    (field) =>
      !findWidget(field)?.isGroupMember?.(field) &&
      isRequiredField(field) &&
      isFieldEmpty(field) &&
      !isDisabled(field) &&
      getFieldVisibility(field) === 'visible',
  );
  if (!emptyFields[0]) return;
  throw new StepFailure({
    kind: 'missing-required',
    message: `The form was not submitted, because required fields are empty: ${emptyFields.map((field) => quoteText(getTargetName(getFieldNames(field)))).join(', ')}`,
    hint: "Fill them, or add `outcome: error` to test the app's validation.",
    box: getReportBox(emptyFields[0]),
  });
}
