import { randomUUID } from 'node:crypto';

export const USER_PROMPT_TIMEOUT_MS = 600_000;

export interface ToolResponse {
  text: string;
  isError?: boolean;
}

/** A confirmation that a suspended tool call is waiting for. */
export interface UserPrompt {
  promptId: string;
  message: string;
}

type CallResult = ToolResponse | UserPrompt;

/**
 * Serializes tool calls, because all tools share one page. From protocol version 2026-07-28, a server sends no requests:
 * it returns the prompt as the call's result, and the client repeats the call with the user's response. The running
 * call is suspended in between, so that the input it has already dispatched is not repeated.
 */
export class ToolCallQueue {
  private lastCall: Promise<void> = Promise.resolve();
  /** Resolves to the running call's next result: a confirmation prompt or the tool response. */
  private nextResult = Promise.withResolvers<CallResult>();
  private pendingPrompt?: { promptId: string; resolvePrompt(isConfirmed: boolean): void };

  /** Enqueues `runTool`, which must not reject. Declines a pending prompt, because a client may never respond to it. */
  enqueueCall(runTool: () => Promise<ToolResponse>): Promise<CallResult> {
    this.pendingPrompt?.resolvePrompt(false);
    const firstResult = Promise.withResolvers<CallResult>();
    this.lastCall = this.lastCall.then(async () => {
      this.nextResult = firstResult;
      const response = await runTool();
      this.nextResult.resolve(response);
    });
    return firstResult.promise;
  }

  /** Suspends the running call until `resumeCall`. Resolves to true if the user confirms `message`. */
  promptUser(message: string): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const promptId = randomUUID();
    const resolvePrompt = (isConfirmed: boolean): void => {
      clearTimeout(timer);
      this.pendingPrompt = undefined;
      resolve(isConfirmed);
    };
    const timer = setTimeout(resolvePrompt, USER_PROMPT_TIMEOUT_MS, false);
    this.pendingPrompt = { promptId, resolvePrompt };
    this.nextResult.resolve({ promptId, message });
    this.nextResult = Promise.withResolvers();
    return promise;
  }

  async resumeCall(promptId: string, isConfirmed: boolean): Promise<CallResult> {
    if (this.pendingPrompt?.promptId !== promptId)
      return { text: 'The confirmation prompt has expired, so this call did not run the action.', isError: true };
    this.pendingPrompt.resolvePrompt(isConfirmed);
    return this.nextResult.promise;
  }
}
