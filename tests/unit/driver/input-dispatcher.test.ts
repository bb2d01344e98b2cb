import { expect, test, vi } from 'vitest';
import { InputDispatcher } from '../../../src/driver/input-dispatcher.ts';
import type { InputRequest, InputStatus } from '../../../src/injected/protocol.ts';

const CLICK: InputRequest = { type: 'point', gesture: 'click', point: { x: 0, y: 0 }, ref: 0 };
const createFieldInput = (fieldIndex: number): InputRequest => ({ type: 'insert', text: 'a', fieldIndex });
const sendInput = async (): Promise<void> => {};

function createDispatcher(status?: InputStatus): InputDispatcher {
  const dispatcher = new InputDispatcher(async () => status && dispatcher.recordAcknowledgement(status));
  return dispatcher;
}

test('a received click counts as dispatched, and a blocked click permits another attempt', async () => {
  const [receivedDispatcher, blockedDispatcher] = [createDispatcher('received'), createDispatcher('blocked')];
  expect(await receivedDispatcher.dispatchClick(sendInput, CLICK)).toBeUndefined();
  expect(await blockedDispatcher.dispatchClick(sendInput, CLICK)).toContain('covered');
  expect([receivedDispatcher.inputCount, blockedDispatcher.inputCount]).toEqual([1, 0]);
});

test.each([
  ['misdirected', 'on another element'],
  [undefined, 'did not acknowledge'],
] as const)('a click with the acknowledgement %s fails the step', async (status, expectedText) => {
  await expect(createDispatcher(status).dispatchClick(sendInput, CLICK)).rejects.toThrow(expectedText);
});

test('an input counts as dispatched even if sending it rejects', async () => {
  const dispatcher = createDispatcher();
  await expect(dispatcher.dispatchInput(() => Promise.reject(new Error('closed')))).rejects.toThrow('closed');
  expect(dispatcher.inputCount).toBe(1);
});

test('a task whose document is replaced is repeated only until it has clicked', async () => {
  const dispatcher = createDispatcher('received');
  const attemptTask = vi
    .fn(async () => void (await dispatcher.dispatchClick(sendInput, CLICK)))
    .mockResolvedValueOnce(undefined);
  await dispatcher.runTask(attemptTask);
  expect([attemptTask.mock.calls.length, dispatcher.inputCount]).toEqual([2, 1]);
});

test('a repeated task can fill the next field, but cannot repeat the input of a field', async () => {
  const dispatcher = createDispatcher();
  const fieldIndexes = [0, 1, 1];
  const sendFieldInput = vi.fn(sendInput);
  const attemptTask = () => dispatcher.dispatchInput(sendFieldInput, createFieldInput(fieldIndexes.shift() as number));
  await expect(dispatcher.runTask(attemptTask)).rejects.toThrow('replaced while a field was being filled');
  expect(sendFieldInput).toHaveBeenCalledTimes(2);
});
