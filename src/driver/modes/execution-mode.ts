import type { ElementHandle, Frame } from '@playwright/test';
import type { Gesture } from '../../injected/protocol.ts';
import type { ActionExecutor, DirectClickInput } from '../action-executor.ts';
import { isDocumentDestroyedError } from '../browser-errors.ts';

/** The click that a step requests from an execution mode. */
export interface ClickRequest {
  /** The target name. Undefined for a CSS target, or if the step has `in` or `nth`. */
  name?: string;
  /** A textual description of the target. */
  description: string;
  gesture: Gesture;
  /**
   * Locates the target and clicks it with the mouse. `direct` uses `ActionExecutor.dispatchDirectClick`, and `none`
   * only runs the checks.
   */
  locateAndClick(clickMethod?: 'direct' | 'none'): Promise<void>;
}

/**
 * Performs `clickRequest`. An unavailable mode fails with `locate-failed` or `not-actionable`, without dispatching
 * input.
 */
export type ExecutionMode = (executor: ActionExecutor, clickRequest: ClickRequest) => Promise<void>;

/**
 * Locates the target and passes its handle to `clickElement`, which resolves to the failure reason if the target is not
 * clickable.
 */
export function clickWithElementHandle(
  executor: ActionExecutor,
  clickRequest: ClickRequest,
  clickElement: (element: ElementHandle<Element>) => Promise<string | undefined>,
): Promise<void> {
  executor.dispatchDirectClick = async ({ ref = -1 }: DirectClickInput, frame: Frame) => {
    const element = await executor.driver.getElementHandle(frame, ref);
    return element ? clickElement(element) : 'was detached from the document';
  };
  return clickRequest.locateAndClick('direct');
}

/** Rethrows `error` unless the click destroyed its own document before the browser responded. */
export function ignoreDestroyedContextError(error: Error): undefined {
  if (isDocumentDestroyedError(error)) return undefined;
  throw error;
}
