// The IPC protocol between the CLI and its Playwright process.

/** Windows cannot deliver a signal to a child process without killing it, so the CLI sends this message instead. */
export const STOP_MESSAGE = 'stop';
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Playwright exits with 1 for every failure. The latest RunStage that its process sent determines the cause. */
export type RunStage =
  | { stage: 'validation' }
  | { stage: 'environment' }
  | { stage: 'plain-config' }
  | { stage: 'tests'; resultsFile: string };

export function sendRunStage(runStage: RunStage): void {
  if (process.connected) process.send?.(runStage);
}
