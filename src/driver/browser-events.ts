import type { BrowserContext, ConsoleMessage, Dialog, Download, Page, Request, WebError } from '@playwright/test';
import type { TimelineEvent } from '../model/timeline.ts';
import { deferTruncation } from '../shared/deferred-truncation.ts';
import { quoteText } from '../shared/text.ts';
import { isRequestCancelled } from './browser-errors.ts';
import type { DriverInternals } from './driver-internals.ts';
import type { EventLog } from './event-log.ts';
import type { FailureMonitor } from './failure-monitor.ts';
import { isBrowserMessage, isFirefoxFetchError } from './firefox.ts';

interface TabListenerContext extends DriverInternals {
  downloads: WeakMap<TimelineEvent, Download>;
  runUnreported<Result>(runOperation: () => Result): Result;
}

/**
 * Records the events of `page` that the injected script cannot observe. Returns a function that removes the listeners.
 */
export function attachTabListeners(page: Page, context: TabListenerContext): () => void {
  const { eventLog, failureMonitor, exceptionMonitor, navigationTracker, downloads } = context;
  const recordConsoleError = (text: string): unknown =>
    eventLog.addEvent({ type: 'console-error', text: deferTruncation(text, 1000) });
  let wasLastFetchCancelled = false;
  return combineCleanups([
    addListener(
      page,
      'framenavigated',
      (frame: unknown) => frame === page.mainFrame() && navigationTracker.handleFrameNavigation(page),
    ),
    addListener(page, 'close', () => navigationTracker.endNavigation(page)),
    addListener(page, 'crash', () => failureMonitor.reportFailure({ kind: 'page-error', message: 'The page crashed' })),
    addListener(page, 'console', (message: ConsoleMessage) => {
      if (message.type() === 'error') recordConsoleError(message.text());
    }),
    addListener(page, 'requestfailed', (request: Request) => {
      if (request.resourceType() === 'fetch')
        wasLastFetchCancelled = isRequestCancelled(request.failure()?.errorText ?? '');
    }),
    addListener(page, 'dialog', (dialog: Dialog) =>
      context.runUnreported(() => handleDialog(dialog, eventLog, failureMonitor)).catch(() => {}),
    ),
    addListener(page, 'download', async (download: Download) => {
      navigationTracker.endNavigation(page);
      const actionRecord = failureMonitor.findReceivingAction();
      const causeActionId = actionRecord?.timelineStep.index;
      if (await download.failure().catch(() => 'closed')) return;
      downloads.set(
        eventLog.addEvent(
          { type: 'download', file: download.suggestedFilename() },
          { causeActionId, isStale: actionRecord !== failureMonitor.findReceivingAction(causeActionId) },
        ),
        download,
      );
    }),
    addListener(page.context(), 'weberror', (webError: WebError) => {
      const error = webError.error();
      if (webError.page() !== page || (wasLastFetchCancelled && isFirefoxFetchError(error))) return;
      if (isBrowserMessage(webError)) return recordConsoleError(error.message);
      eventLog.addEvent({ type: 'page-error', text: deferTruncation(error.message, 1000) });
      exceptionMonitor.evaluateException(error, webError.location().url);
    }),
  ]);
}

export function combineCleanups(cleanupCallbacks: (() => void)[]): () => void {
  return () => {
    for (const runCleanup of cleanupCallbacks) runCleanup();
  };
}

export function addListener<Value>(
  emitter: Page | BrowserContext,
  event: string,
  onEvent: (value: Value) => unknown,
): () => void {
  const eventEmitter = emitter as unknown as NodeJS.EventEmitter;
  eventEmitter.on(event, onEvent);
  return () => eventEmitter.off(event, onEvent);
}

async function handleDialog(dialog: Dialog, eventLog: EventLog, failureMonitor: FailureMonitor): Promise<void> {
  if (dialog.type() === 'beforeunload') return dialog.accept();
  eventLog.addEvent({ type: 'native-dialog', dialog: dialog.type(), text: dialog.message() });
  const response = failureMonitor.currentAction?.options.dialog;
  if (response)
    return response === 'dismiss'
      ? dialog.dismiss()
      : dialog.accept(response === 'accept' ? dialog.defaultValue() : response.answer);
  // If the test has registered its own `dialog` listener, the dialog is expected.
  if ((dialog.page() as unknown as NodeJS.EventEmitter).listenerCount('dialog') > 1) return;
  failureMonitor.reportFailure({
    kind: 'unexpected-dialog',
    message: `The page opened a native ${dialog.type()} that the step did not expect: ${quoteText(deferTruncation(dialog.message(), 200))}`,
    hint: 'Add `dialog: accept` or `dialog: dismiss` to the step.',
  });
  return dialog.dismiss();
}
