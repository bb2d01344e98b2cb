/**
 * Calls `runOperation` in a microtask, with an empty call stack. Playwright source-maps each caller stack frame, which
 * takes longer than most API calls.
 */
export function callWithEmptyStack<Result>(runOperation: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => queueMicrotask(() => runOperation().then(resolve, reject)));
}
