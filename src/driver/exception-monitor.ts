import type { ActionRecord } from './action-record.ts';
import type { FailureMonitor } from './failure-monitor.ts';
import { INJECTED_SCRIPT_URL } from './install-script.ts';

export const IGNORE_ERROR_HINT = 'If this error is harmless, add a pattern for it to `ignore.errors`.';

/** Fails a step for an uncaught exception in a first-party script, or in the handlers of an action. */
export class ExceptionMonitor {
  /** The third-party scripts that have started a timer or a request in an action's event handler. */
  private readonly handlerScriptUrls = new Set<string>();
  /** The third-party scripts that have thrown without an input. */
  private readonly faultyScriptUrls = new Set<string>();
  private readonly loadingActionByUrl = new Map<string, ActionRecord | undefined>();

  constructor(private readonly failureMonitor: FailureMonitor) {}

  recordHandlerScript(url: string): void {
    this.handlerScriptUrls.add(url);
  }

  recordScriptLoad(url: string): void {
    this.loadingActionByUrl.set(url, this.failureMonitor.currentAction);
  }

  evaluateException(error: Error, sourceUrl: string): void {
    const { failureMonitor } = this;
    const text = error.message || String(error.stack ?? error);
    const stackFrames = (error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line));
    const urls = [
      ...stackFrames.flatMap((line) => /https?:\/\/[^\s)]+?(?=(:\d+){0,2}\)?$)/.exec(line)?.[0] ?? []),
      ...(sourceUrl && sourceUrl !== INJECTED_SCRIPT_URL ? [sourceUrl] : []),
    ];
    if (failureMonitor.isIgnoredError(`${error.name}: ${text}`, ...urls)) return;
    const isAppError = (url: string): boolean =>
      failureMonitor.firstPartySites.containsUrl(url) || this.isHandlerScript(url);
    if (urls.length > 0 && !urls.some(isAppError)) {
      for (const url of urls) this.faultyScriptUrls.add(url);
      return;
    }
    failureMonitor.reportFailure({
      kind: 'page-error',
      message: `The page threw an uncaught ${error.name || 'error'}: ${text}`,
      offered: stackFrames.slice(0, 4).map((line) => line.trim()),
      hint: IGNORE_ERROR_HINT,
    });
  }

  /** A script that was already loaded, and that throws for the first time during an input, is handling that input. */
  private isHandlerScript(url: string): boolean {
    if (this.faultyScriptUrls.has(url)) return false;
    const action = this.failureMonitor.currentAction;
    const isDuringInput = action !== undefined && !action.isNavigation && action.timelineStep.status === 'interrupted';
    return this.handlerScriptUrls.has(url) || (isDuringInput && this.loadingActionByUrl.get(url) !== action);
  }
}
