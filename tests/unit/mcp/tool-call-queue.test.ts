import { expect, onTestFinished, test, vi } from 'vitest';
import { ToolCallQueue, USER_PROMPT_TIMEOUT_MS, type UserPrompt } from '../../../src/mcp/tool-call-queue.ts';

async function suspendCall() {
  const queue = new ToolCallQueue();
  const confirmations: boolean[] = [];
  const prompt = (await queue.enqueueCall(async () => {
    confirmations.push(await queue.promptUser('Run it?'));
    return { text: 'first' };
  })) as UserPrompt;
  return { queue, confirmations, prompt };
}

test('a call starts only after the previous call has finished', async () => {
  const queue = new ToolCallQueue();
  const firstResponse = Promise.withResolvers<{ text: string }>();
  const runSecondTool = vi.fn(async () => ({ text: 'second' }));
  const results = Promise.all([queue.enqueueCall(() => firstResponse.promise), queue.enqueueCall(runSecondTool)]);
  await new Promise(setImmediate);
  expect(runSecondTool).not.toHaveBeenCalled();
  firstResponse.resolve({ text: 'first' });
  expect(await results).toEqual([{ text: 'first' }, { text: 'second' }]);
});

test('only the pending promptId resumes a call, and only once', async () => {
  const { queue, confirmations, prompt } = await suspendCall();
  expect(prompt.message).toBe('Run it?');
  expect(await queue.resumeCall('other', true)).toMatchObject({ isError: true });
  expect(confirmations).toEqual([]);
  expect(await queue.resumeCall(prompt.promptId, true)).toEqual({ text: 'first' });
  expect(await queue.resumeCall(prompt.promptId, true)).toMatchObject({ isError: true });
  expect(confirmations).toEqual([true]);
});

test('a new call declines the pending prompt', async () => {
  const { queue, confirmations, prompt } = await suspendCall();
  expect(await queue.enqueueCall(async () => ({ text: 'second' }))).toEqual({ text: 'second' });
  expect(await queue.resumeCall(prompt.promptId, true)).toMatchObject({ isError: true });
  expect(confirmations).toEqual([false]);
});

test('a prompt is declined after its timeout', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { confirmations } = await suspendCall();
  await vi.advanceTimersByTimeAsync(USER_PROMPT_TIMEOUT_MS);
  expect(confirmations).toEqual([false]);
});
