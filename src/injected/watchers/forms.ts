import { listNodeNames } from '../../model/page-contract.ts';
import { queryAll } from '../dom/tree.ts';
import { recordEvent } from '../event-buffer.ts';
import { interceptMethod } from '../intercept.ts';
import { getOrigin } from '../pending-work/async-context.ts';
import { listContainerNames } from '../read/containers.ts';
import {
  getFieldError,
  hasInvalidStyle,
  INVALID_FIELD_SELECTOR,
  INVALID_STYLE_SELECTOR,
  nativelyInvalidFields,
} from '../read/field-errors.ts';
import { getFieldNames, resolveField } from '../read/fields.ts';
import { createListDiffer, type Watcher } from './watcher.ts';

interface ValidationError {
  names: string[];
  text: string;
  wasCleared?: boolean;
}

const diffValidationErrors = createListDiffer<ValidationError>((validationError) => JSON.stringify(validationError));
let submittedForm: Element | undefined;
/** The fields that had a value at the latest submit. */
let filledFields = new WeakSet<Element>();

/** `invalidElement` may be the field, its wrapper, or a hidden native input beside it. */
function findOwningField(invalidElement: Element): Element[] {
  const field =
    resolveField(invalidElement) ??
    (invalidElement.parentElement ? resolveField(invalidElement.parentElement) : undefined);
  return field ? [field] : [];
}

function findInvalidField(element: Element): Element[] {
  if (element.matches(INVALID_FIELD_SELECTOR)) return findOwningField(element);
  const field = hasInvalidStyle(element) ? resolveField((element as HTMLLabelElement).control ?? element) : undefined;
  return field && getFieldError(field) !== undefined ? [field] : [];
}

function readValidationError(field: Element): ValidationError {
  const wasCleared = filledFields.has(field) && (field as HTMLInputElement).value === '';
  return {
    names: listNodeNames(getFieldNames(field)),
    text: getFieldError(field) ?? '',
    wasCleared: wasCleared || undefined,
  };
}

export const validationWatcher: Watcher = {
  selector: `${INVALID_FIELD_SELECTOR},${INVALID_STYLE_SELECTOR}`,
  processElements(elements) {
    // A server-rendered field is complete only with its label and message, which may follow it.
    if (document.readyState === 'loading') return;
    const fields = new Set(elements.flatMap(findInvalidField));
    for (const validationError of diffValidationErrors([...fields].map(readValidationError)).added)
      recordEvent({ type: 'invalid', ...validationError }, getOrigin());
  },
};

export function hasUnresolvedValidationErrors(): boolean {
  return Boolean(submittedForm?.querySelector(INVALID_FIELD_SELECTOR));
}

/** A submit that leaves a field invalid causes no DOM change, but is still a failed validation. */
export function recordUnresolvedValidationErrors(): void {
  for (const field of queryAll(INVALID_FIELD_SELECTOR, submittedForm).flatMap(findOwningField))
    recordEvent({ type: 'invalid', ...readValidationError(field) });
  submittedForm = undefined;
}

export function clearSubmittedForm(): void {
  submittedForm = undefined;
}

function recordSubmit(form: Element): void {
  submittedForm = form;
  filledFields = new WeakSet(
    [...form.querySelectorAll<HTMLInputElement>('input,textarea')].filter(({ value }) => value),
  );
  recordEvent({ type: 'submit', names: listContainerNames(form) });
}

function handleSubmitEvent({ target }: Event): void {
  if (target instanceof Element) recordSubmit(target);
}

function handleInvalidEvent({ target }: Event): void {
  if (!(target instanceof Element)) return;
  nativelyInvalidFields.add(target);
  const text = (target as HTMLInputElement).validationMessage;
  recordEvent({ type: 'invalid', names: findOwningField(target).map(readValidationError)[0]?.names ?? [], text });
}

/** `submit` and `invalid` do not cross shadow boundaries, so each `root` needs its own listeners. */
export function addFormListeners(root: Window | ShadowRoot): void {
  root.addEventListener('submit', handleSubmitEvent, true);
  root.addEventListener('invalid', handleInvalidEvent, true);
}

export function trackScriptedSubmits(): void {
  interceptMethod(HTMLFormElement.prototype, 'submit', (callOriginal, _args, form) => {
    recordSubmit(form);
    callOriginal();
  });
}
