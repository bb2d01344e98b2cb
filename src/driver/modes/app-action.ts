import type { Frame } from '@playwright/test';
import { listNodeNames } from '../../model/page-contract.ts';
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { StepFailure } from '../../shared/failure.ts';
import { isSameName, quoteText } from '../../shared/text.ts';
import type { ActionExecutor, DirectClickInput } from '../action-executor.ts';
import { isDocumentDestroyedError } from '../browser-errors.ts';
import { INTERNALS } from '../driver-internals.ts';
import { type ExecutionMode, ignoreDestroyedContextError } from './execution-mode.ts';

type WebMcpTool = Awaited<ReturnType<Frame['webmcp']['tools']>>[number];

/**
 * Calls the app's handler: a WebMCP tool with the action's name, else the runtime's `trigger`. No rendered element is
 * required.
 */
export const clickWithAppAction: ExecutionMode = async (executor, clickRequest) => {
  const { driver, taskContext } = executor;
  executor.dispatchDirectClick = async (input, frame) => {
    if (clickRequest.gesture !== 'click') return `has no handler for a ${clickRequest.gesture} click`;
    if (executor.actionRecord.options.modifiers?.length) return 'has no handler for a click with modifiers';
    const names = listNodeNames(input.actionTarget.action);
    // `tools` rejects if WebMCP is disabled in the browser.
    const tools = input.hasDuplicateMatches
      ? []
      : await frame.webmcp.tools({ timeout: taskContext.deadline.durationMs }).catch(() => []);
    const tool = tools.find(({ name }) => names.some((actionName) => isSameName(actionName, name)));
    return tool ? callWebMcpTool(executor, tool, input, frame) : triggerRuntimeAction(executor, input, frame);
  };
  const { name } = clickRequest;
  let isRendered = name === undefined;
  if (name !== undefined) {
    await executor.inputDispatcher.runTask(async () => {
      const outcome = await driver.attemptTask('invokeHiddenAction', name, taskContext);
      isRendered = outcome?.result === false;
      return outcome;
    });
  }
  if (isRendered) await clickRequest.locateAndClick('direct');
};

async function callWebMcpTool(
  executor: ActionExecutor,
  tool: WebMcpTool,
  { actionTarget }: DirectClickInput,
  frame: Frame,
): Promise<undefined> {
  const { driver, taskContext, actionRecord } = executor;
  const requiresConfirmation = actionTarget.confirm || tool.annotations?.consequential === true;
  if (
    await executor.authorizeAction(
      { ...actionTarget, confirm: requiresConfirmation, names: [...actionTarget.names, tool.name] },
      frame,
    )
  )
    return;
  executor.inputDispatcher.recordReceivedInput();
  const result = await frame.webmcp
    .callTool(tool.name, {}, { timeout: taskContext.deadline.durationMs })
    .catch((error: Error) => {
      const text = error.message.split('\n', 1)[0];
      return isDocumentDestroyedError(error) ? undefined : { isError: true, content: [{ text }] };
    });
  const text: unknown = result?.content?.[0]?.text;
  const message = typeof text === 'string' ? deferTruncation(text, 500) : undefined;
  const outcome = { type: 'outcome', ok: !result?.isError, names: actionRecord.names, message, via: 'event' } as const;
  driver[INTERNALS].eventLog.addEvent(outcome, { origin: { actionId: actionRecord.timelineStep.index } });
}

async function triggerRuntimeAction(
  { taskContext, inputDispatcher }: ActionExecutor,
  input: DirectClickInput,
  frame: Frame,
): Promise<string | undefined> {
  const { declaredId, elementId } = input.actionTarget.action;
  // The action name is ambiguous if `input.hasDuplicateMatches` is true, so `triggerById` is called with `elementId`.
  const [method, id] = input.hasDuplicateMatches ? ['triggerById', elementId] : ['trigger', declaredId];
  if (!id)
    return input.hasDuplicateMatches
      ? 'matches multiple elements and has no data-ai-id for triggerById'
      : 'has no declared id for trigger';
  const hasRuntimeMethod = await frame.evaluate(
    (name) => Boolean(Reflect.get(window, '__CORTEX_UI__')?.[name]),
    method,
  );
  if (!hasRuntimeMethod) return `has no WebMCP tool, and the app has no runtime with ${method}`;
  // A handler that throws may already have had side effects, so no other mode is attempted after this point.
  inputDispatcher.recordReceivedInput();
  const invocationResult = frame.evaluate(
    async (invocation) => void (await Reflect.get(window, '__CORTEX_UI__')[invocation.method](invocation.id)),
    { method, id },
  );
  const invocationError = invocationResult.catch(ignoreDestroyedContextError).then(
    () => '',
    (error: Error) => `could not be triggered: ${error.message.split('\n', 1)[0]?.replace(/^frame.evaluate: /, '')}`,
  );
  const failureReason =
    (await taskContext.deadline.racePromise(invocationError)) ??
    `was triggered, and its handler timed out after ${taskContext.deadline.durationMs} ms`;
  if (!failureReason) return undefined;
  throw new StepFailure({ kind: 'action-failed', message: `The action ${quoteText(id)} ${failureReason}` });
}
