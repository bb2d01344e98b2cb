import { type Failure, StepFailure } from '../../shared/failure.ts';
import type { ExecutionModeName } from '../../shared/schemas.ts';
import type { ActionExecutor } from '../action-executor.ts';
import { clickWithAppAction } from './app-action.ts';
import type { ClickRequest, ExecutionMode } from './execution-mode.ts';
import { clickWithSemanticDom } from './semantic-dom.ts';
import { clickWithVision } from './vision.ts';
import { clickWithWebdriver } from './webdriver.ts';

/** Dispatches a trusted mouse click at a point that passes the hit test. */
export const clickWithBrowserInput: ExecutionMode = (_executor, clickRequest) => clickRequest.locateAndClick();

const MODE_HANDLERS: Record<ExecutionModeName, ExecutionMode> = {
  browserInput: clickWithBrowserInput,
  webdriver: clickWithWebdriver,
  semanticDom: clickWithSemanticDom,
  appAction: clickWithAppAction,
  vision: clickWithVision,
};
const FALLBACK_FAILURE_KINDS = ['locate-failed', 'not-actionable', 'plan-missing'];

/** Attempts the step's execution modes in order. Falls back to the next mode only if no input was dispatched. */
export async function clickWithModeFallback(executor: ActionExecutor, clickRequest: ClickRequest): Promise<void> {
  const { taskContext, actionRecord, inputDispatcher } = executor;
  const { mode: modes = [] } = actionRecord.options;
  for (const [index, mode] of modes.entries()) {
    actionRecord.timelineStep.mode = mode;
    const inputCount = inputDispatcher.inputCount;
    taskContext.deadline.restartTimer();
    try {
      return await MODE_HANDLERS[mode](executor, clickRequest);
    } catch (error) {
      const failure: Failure | undefined = error instanceof StepFailure ? error.failure : undefined;
      const hasDispatched = inputDispatcher.inputCount > inputCount;
      if (!failure || !FALLBACK_FAILURE_KINDS.includes(failure.kind) || hasDispatched || index === modes.length - 1)
        throw error;
      actionRecord.timelineStep.notes = [
        ...(actionRecord.timelineStep.notes ?? []),
        `Mode ${mode} was unavailable: ${failure.message}`,
      ];
    }
  }
}
