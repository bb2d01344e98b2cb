import type { Frame, Page } from '@playwright/test';
import { DETACHED_FRAME_REASON, type Gesture, type InputRequest, type Point } from '../injected/protocol.ts';
import { StepFailure } from '../shared/failure.ts';
import type { ModifierKey } from '../shared/modifier-keys.ts';
import { Deadline } from './deadline.ts';
import { callWithEmptyStack } from './empty-stack.ts';
import {
  type ActionTaskContext,
  type FramePath,
  type InjectedClient,
  RESPONSE_GRACE_PERIOD_MS,
  type TaskContext,
} from './injected-client.ts';

const GESTURE_HANDLERS: Record<Gesture, (page: Page, point: Point) => Promise<void>> = {
  click: (page, { x, y }) => page.mouse.click(x, y),
  double: (page, { x, y }) => page.mouse.dblclick(x, y),
  right: (page, { x, y }) => page.mouse.click(x, y, { button: 'right' }),
  hover: (page, { x, y }) => page.mouse.move(x, y),
  async 'drag-start'(page, { x, y }) {
    await page.mouse.move(x, y);
    await page.mouse.down();
  },
  async drop(page, { x, y }) {
    await page.mouse.move(x, y);
    await page.mouse.up();
  },
};

type BrowserInput = Exclude<InputRequest, { type: 'direct-click' | 'wait-for-file-chooser' | 'select-files' }>;

/**
 * Dispatches `input` as a trusted mouse or keyboard event, holding `modifiers` unless it is a hover. Resolves to the
 * failure reason if the input was blocked.
 */
export async function sendInput(
  input: BrowserInput,
  frame: Frame,
  framePath: FramePath,
  injectedClient: InjectedClient,
  taskContext: ActionTaskContext,
  modifiers: ModifierKey[] = [],
): Promise<string | undefined> {
  const { inputDispatcher, deadline } = taskContext;
  if (input.type === 'pointer') {
    const point = await translatePointToTopDocument(input.point, framePath, injectedClient, taskContext);
    if (typeof point === 'string') return point;
    input = { ...input, point };
  }
  const gesture = input.type === 'pointer' ? input.gesture : undefined;
  // The browser responds to an input only after the page's handlers return, so an unresponsive page needs a timeout.
  const sendInputWithTimeout = (): Promise<unknown> =>
    new Deadline(deadline.durationMs + RESPONSE_GRACE_PERIOD_MS).racePromise(
      runWithKeysHeld(frame.page(), gesture === 'hover' ? [] : modifiers, () =>
        sendBrowserInput(input, frame, injectedClient),
      ),
    );
  if (gesture === 'hover') await sendInputWithTimeout();
  else if (gesture && gesture !== 'drop') return inputDispatcher.dispatchClick(sendInputWithTimeout, input);
  else await inputDispatcher.dispatchInput(sendInputWithTimeout, input);
  return undefined;
}

async function runWithKeysHeld(page: Page, keys: ModifierKey[], runOperation: () => Promise<void>): Promise<void> {
  try {
    for (const key of keys) await page.keyboard.down(key);
    await runOperation();
  } finally {
    // The operation may have closed the tab.
    await Promise.allSettled(keys.toReversed().map((key) => page.keyboard.up(key)));
  }
}

async function sendBrowserInput(input: BrowserInput, frame: Frame, injectedClient: InjectedClient): Promise<void> {
  const page = frame.page();
  try {
    if (input.type === 'pointer') await callWithEmptyStack(() => GESTURE_HANDLERS[input.gesture](page, input.point));
    else if (input.type === 'press') await page.keyboard.press(input.key);
    else if (input.type === 'upload')
      await (await injectedClient.getElementHandle(frame, input.ref))?.setInputFiles(input.paths);
    else await (input.type === 'type' ? page.keyboard.type(input.text) : page.keyboard.insertText(input.text));
  } catch (error) {
    const { message } = error as Error;
    const cause = /Unknown key: .*|ENOENT.*/.exec(message)?.[0];
    if (cause)
      throw new StepFailure({
        kind: 'invalid-value',
        message: cause.replace(/^ENOENT.*?'/, "Upload file not found: '"),
      });
    // An input may close its own tab, which is not an error.
    if (!page.isClosed()) throw error;
  }
}

async function translatePointToTopDocument(
  point: Point,
  framePath: FramePath,
  injectedClient: InjectedClient,
  { deadline }: TaskContext,
): Promise<Point | string> {
  let translatedPoint: Point | string = point;
  for (const { frame, ref } of framePath) {
    const outcome = await injectedClient.runTask(
      frame,
      'translateFramePoint',
      { ref, point: translatedPoint },
      { deadline },
    );
    translatedPoint = 'result' in outcome ? (outcome.result as Point | string) : DETACHED_FRAME_REASON;
    if (typeof translatedPoint === 'string') break;
  }
  return translatedPoint;
}
