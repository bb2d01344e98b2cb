import type { NodeIdentifiers } from '../../model/page-contract.ts';
import type { FieldValue, TargetQuery } from '../../model/target-query.ts';
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { type Failure, StepFailure } from '../../shared/failure.ts';
import { getReportBox } from '../dom/describe.ts';
import { getFocusedElement } from '../dom/tree.ts';
import { addUnloadingListener, canUnloadWithoutEvent, isDocumentUnloading, recordEvent } from '../event-buffer.ts';
import { createNotActionableResult } from '../input/hit-test.ts';
import { createInputActions } from '../input/input-actions.ts';
import { checkActionability } from '../input/pointer.ts';
import { describeQuery } from '../locate/diagnostics.ts';
import { createTargetTask, FrameRedirect, locateElement } from '../locate/locate.ts';
import { findMatches } from '../locate/matches.ts';
import { getTimestampMs } from '../natives.ts';
import { getLatestActionId } from '../pending-work/async-context.ts';
import { resetAnimationBudget } from '../pending-work/fast-forward.ts';
import { flushRendering } from '../pending-work/idle.ts';
import { getPendingWork } from '../pending-work/registry.ts';
import {
  getFieldNames,
  getFieldVisibility,
  getFocusTarget,
  getHitTarget,
  hasSensitiveValue,
  isField,
} from '../read/fields.ts';
import { getDeclaredScreenId } from '../read/screen.ts';
import { isDisabled } from '../read/states.ts';
import { RetryResult } from '../retry.ts';
import type { Task, TaskFunction } from '../task.ts';
import { findWidgetForQuery } from '../widgets/index.ts';
import { selectWidget } from '../widgets/select.ts';
import { textWidget } from '../widgets/text.ts';
import { replaceText } from '../widgets/text-editing.ts';
import { uploadTriggerWidget } from '../widgets/upload-trigger.ts';
import { requireSingleValue } from '../widgets/values.ts';
import type { Widget } from '../widgets/widget.ts';
import { lastFilled } from './actions.ts';
import { type SubmitOptions, submitForm } from './submit.ts';

/** Maximum timer delay with which a field is expected to reformat its value. Longer timers are debounces or effects. */
const MAX_REFORMAT_DELAY_MS = 120;

export interface FieldEntry {
  query: TargetQuery;
  value: FieldValue;
  /** The value must not be sent through the driver's keyboard or appear in messages. */
  secret: boolean;
  /** The index of this field in the step's field list. */
  index: number;
  /** The field was filled in a document that has since been replaced, so it is only verified. */
  isFilled?: boolean;
}

export interface FillOptions {
  shouldTypeKeys: boolean;
  verify: boolean;
  /** True if the last field is not blurred after it is filled. */
  shouldKeepFocus: boolean;
  submit?: SubmitOptions;
}

interface FilledField extends FieldEntry {
  field: Element;
  widget: Widget;
  previousValue?: FieldValue;
}

/** The fields that the current step has filled in this document. All are verified after the last one is filled. */
let filledFields: FilledField[] = [];
let fillingTask: Task | undefined;

/** Returns a function that restores the state of the current step, after an overlay's steps have filled other fields. */
export function saveFillState(): () => void {
  const savedState = [filledFields, fillingTask, lastFilled.field] as const;
  return () => {
    [filledFields, fillingTask, lastFilled.field] = savedState;
  };
}

export async function fillForm(
  task: Task,
  { entries, ...options }: { entries: FieldEntry[] } & FillOptions,
): Promise<void> {
  for (const [index, entry] of entries.entries()) {
    await fillFieldTask(task, { ...entry, ...options, isLast: index === entries.length - 1 });
  }
  if (fillingTask === task && options.verify && filledFields.length > 0) await verifyFilledFields(task);
}

type FillFieldArguments = FieldEntry & FillOptions & { isLast: boolean };

export const fillFieldTask: TaskFunction<FillFieldArguments, void> = createTargetTask(
  async (task, args: FillFieldArguments) => {
    task.fieldIndex = args.index;
    resetAnimationBudget();
    const field = await (args.isFilled ? verifyEarlierInput : enterValue)(task, args).catch((error) =>
      fillEditorFrame(task, args, error),
    );
    if (!args.isLast) return;
    const entries = filledFields;
    await verifyFilledFields(task);
    task.fieldIndex = undefined;
    if (args.submit) await submitForm(task, field, args.submit, () => findValueMismatch(entries));
  },
);

/**
 * Handles `error` if it redirects the last field to the frame of a rich text editor, whose form is in this document.
 * Resolves to the frame, which then stands for the field.
 */
async function fillEditorFrame(task: Task, args: FillFieldArguments, error: unknown): Promise<Element> {
  if (!(error instanceof FrameRedirect && args.isLast && args.submit)) throw error;
  const { frame, query } = error;
  if (!(frame as HTMLIFrameElement).contentDocument?.body?.isContentEditable) throw error;
  if ((await task.runInFrame(frame, fillFieldTask, { ...args, query, submit: undefined })) === undefined) throw error;
  trackField(task, frame);
  return frame;
}

/** Only a query with `includesUploadTriggers` matches an element that is not a field. */
function getFillWidget(element: Element, { query, value }: FieldEntry): Widget {
  return (isField(element) && findWidgetForQuery(element, query, value)) || uploadTriggerWidget;
}

function trackField(task: Task, field: Element, entry?: FilledField): void {
  filledFields = fillingTask === task ? filledFields.filter((filledField) => filledField.field !== field) : [];
  fillingTask = task;
  if (entry) filledFields.push(entry);
}

function recordFilledField(fieldIndex: number, field: NodeIdentifiers): void {
  recordEvent({ type: 'filled', fieldIndex, field, url: location.href, screenId: getDeclaredScreenId() });
}

async function verifyEarlierInput(task: Task, entry: FillFieldArguments): Promise<Element> {
  const field = await task.retryUntil(() => locateElement(task, entry.query));
  const entryToVerify = {
    ...entry,
    secret: entry.secret || hasSensitiveValue(field),
    field,
    widget: getFillWidget(field, entry),
  };
  // An upload trigger in a new document has no value to verify.
  trackField(task, field, entry.verify && isField(field) ? entryToVerify : undefined);
  return field;
}

/**
 * Calls `listener` when a navigation starts, because a self-submitting field may unload the document before the driver
 * resumes the task. In a frame or popup, which can be destroyed without an event, also calls it on each `input` event.
 */
function addEarlyUnloadListener(listener: () => void): () => void {
  const removeUnloadingListener = addUnloadingListener(listener);
  if (canUnloadWithoutEvent()) window.addEventListener('input', listener, true);
  return () => {
    removeUnloadingListener();
    window.removeEventListener('input', listener, true);
  };
}

async function enterValue(task: Task, args: FillFieldArguments): Promise<Element> {
  const { query, value, index, isLast } = args;
  const targetDescription = describeQuery(query);
  const { field, widget } = await task.retryUntil(() => focusField(task, args, targetDescription));
  const isSecret = args.secret || hasSensitiveValue(field);
  if (isSecret && typeof value === 'string') recordEvent({ type: 'secret', value });
  const entry = { query, value, index, secret: isSecret, field, widget, previousValue: widget.readValue(field) };
  const inputActions = createInputActions(task, field, targetDescription, {
    isSecret,
    shouldVerify: args.verify,
    isFollowedBySubmit: isLast && (args.shouldKeepFocus || args.submit !== undefined),
  });
  const fieldNames = getFieldNames(field);
  const shouldTypeKeys =
    args.shouldTypeKeys &&
    widget.acceptsText === true &&
    (widget.clearText !== undefined || field.matches(':read-write'));
  const removeListener = addEarlyUnloadListener(
    () => (widget.hasNavigated?.(field) || widget.hasValue(field, value)) && recordFilledField(index, fieldNames),
  );
  task.isMidInput = true;
  try {
    if (shouldTypeKeys) {
      await (widget.clearText ? widget.clearText(field, inputActions) : replaceText(field, ''));
      await inputActions.typeText(requireSingleValue(value, inputActions));
      widget.onTextTyped?.(field);
    } else await widget.fillValue(field, value, inputActions);
  } finally {
    task.isMidInput = false;
    removeListener();
  }
  if (!shouldTypeKeys && widget === textWidget) dispatchKeyUp(field);
  recordFilledField(index, fieldNames);
  lastFilled.field = getFocusTarget(field);
  if (!(isLast && (args.shouldKeepFocus || shouldTypeKeys)) && field.matches(':focus-within'))
    (getFocusedElement() as HTMLElement).blur();
  await flushRendering();
  // Typing does not select an option, so the value is verified as plain text.
  const entryToVerify = shouldTypeKeys && field.matches('input') ? { ...entry, widget: textWidget } : entry;
  trackField(task, field, args.verify ? entryToVerify : undefined);
  return field;
}

/** Many apps filter or validate only on `keyup`. The key is `Unidentified`, as with a virtual keyboard. */
function dispatchKeyUp(field: Element): void {
  field.dispatchEvent(new KeyboardEvent('keyup', { key: 'Unidentified', bubbles: true, composed: true }));
}

/** Makes one attempt to locate and focus the field of `entry`. */
async function focusField(
  task: Task,
  entry: FieldEntry,
  targetDescription: string,
): Promise<{ field: Element; widget: Widget } | RetryResult> {
  const field = await locateElement(task, entry.query);
  if (field instanceof RetryResult) return field;
  const widget = getFillWidget(field, entry);
  if (isDisabled(field)) return createNotActionableResult(targetDescription, 'is disabled', field);
  if (getFieldVisibility(field) !== 'visible')
    return createNotActionableResult(targetDescription, 'is transparent', field);
  const hitTestResult = await checkActionability(task, targetDescription, getHitTarget(field));
  if (hitTestResult instanceof RetryResult) return hitTestResult;
  task.beginAction();
  getFocusTarget(field).focus({ preventScroll: true });
  // Some fields are read-only until focused, to prevent autofill.
  if (widget.isReadOnly?.(field) ?? field.matches('[readonly],[aria-readonly=true]'))
    return createNotActionableResult(targetDescription, 'is read-only', field);
  const isFocusRequired =
    widget === selectWidget || (widget.acceptsText && field.matches('input,textarea,[contenteditable]'));
  return isFocusRequired && getFocusedElement() !== field
    ? createNotActionableResult(targetDescription, 'is not focusable', field)
    : { field, widget };
}

async function verifyFilledFields(task: Task): Promise<void> {
  const entries = filledFields;
  filledFields = [];
  if (entries.length === 0) return;
  const isReformatPending = (): boolean =>
    getPendingWork().some(
      ({ context, kind, delayMs = 0 }) =>
        context.actionId === getLatestActionId() && kind !== 'request' && delayMs <= MAX_REFORMAT_DELAY_MS,
    );
  await task.pollWithTimeout(2 * MAX_REFORMAT_DELAY_MS, () => !isReformatPending());
  const startMs = getTimestampMs();
  await task.retryUntil(() => {
    const failure = findValueMismatch(entries);
    if (!failure) return true;
    // A field may display its value only after the app saves it. With no pending work, fail before the step's timeout.
    if (getPendingWork().length === 0 && getTimestampMs() - startMs > 4 * MAX_REFORMAT_DELAY_MS)
      throw new StepFailure(failure);
    return new RetryResult(() => failure);
  });
}

function findValueMismatch(entries: FilledField[]): Failure | undefined {
  const mismatchedEntry = isDocumentUnloading() ? undefined : entries.find((entry) => !hasRetainedValue(entry));
  return mismatchedEntry && explainValueMismatch(mismatchedEntry);
}

/** Returns `field` or its re-rendered replacement. Undefined if it was removed, as on the next page of a wizard. */
function findCurrentField({ field, query }: FilledField): Element | undefined {
  if (field.isConnected) return field;
  const { elements } = findMatches(query);
  return elements.length === 1 && query.nth === undefined ? elements[0] : undefined;
}

function hasRetainedValue(entry: FilledField): boolean {
  // An upload trigger has no value, so its re-rendered replacement cannot be verified.
  const field = entry.widget === uploadTriggerWidget ? undefined : findCurrentField(entry);
  return (
    !field || entry.widget.hasNavigated?.(entry.field) || entry.widget.hasValue(field, entry.value, entry.previousValue)
  );
}

function explainValueMismatch(entry: FilledField): Failure {
  const field = findCurrentField(entry) ?? entry.field;
  const formatValue = (value: FieldValue): string => deferTruncation(JSON.stringify(value), 200);
  const mismatchDescription = entry.secret
    ? 'did not keep its value'
    : `has the value ${formatValue(entry.widget.readValue(field))} after it was filled with ${formatValue(entry.value)}`;
  return {
    kind: 'invalid-value',
    message: `The ${describeQuery(entry.query)} ${mismatchDescription}`,
    hint: entry.isFilled
      ? 'The page was replaced while the field was filled, and input is never dispatched twice.'
      : 'If the field transforms its input by design, add `verify: false`.',
    box: getReportBox(field),
  };
}
