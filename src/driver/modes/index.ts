// A step without a `mode` option uses only the mouse. The mode implementations are imported on demand.
import type { TaskArguments } from '../../injected/tasks/index.ts';
import type { ActionExecutor } from '../action-executor.ts';
import type { ClickRequest } from './execution-mode.ts';

async function runWithExecutionModes(executor: ActionExecutor, clickRequest: ClickRequest): Promise<void> {
  // Disable prefetching, because a mode may dispatch its input after the step's last task.
  executor.driver.setPrefetchSource();
  await (await import('./mode-fallback.ts')).clickWithModeFallback(executor, clickRequest);
}

export function clickActionTarget(executor: ActionExecutor, args: TaskArguments<'performGesture'>): Promise<void> {
  if (!executor.actionRecord.options.mode) return executor.runTask('performGesture', args);
  const { target, in: scopes, nth } = args.query;
  const isUnscopedName = typeof target === 'string' && !scopes && !nth;
  return runWithExecutionModes(executor, {
    name: isUnscopedName ? target : undefined,
    description: JSON.stringify(isUnscopedName ? target : { target, in: scopes, nth }),
    gesture: args.gesture,
    locateAndClick: async (clickMethod) =>
      clickMethod === 'none'
        ? undefined
        : executor.runTask('performGesture', { ...args, isDirect: clickMethod === 'direct' }),
  });
}

/** Submits the form that contains the field `args.query`. */
export function submitWithExecutionModes(executor: ActionExecutor, args: TaskArguments<'submitForm'>): Promise<void> {
  return runWithExecutionModes(executor, {
    description: `the submit button of the form that has the field ${JSON.stringify(args.query.target)}`,
    gesture: 'click',
    locateAndClick: (clickMethod) => executor.runTask('submitForm', { ...args, clickMethod }),
  });
}
