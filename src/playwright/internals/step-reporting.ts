import { AsyncLocalStorage } from 'node:async_hooks';
import { type PlaywrightWorkerOptions, type TestInfo, test } from '@playwright/test';
import type { RunServices } from '../../driver/run-services.ts';

export type TraceOption = PlaywrightWorkerOptions['trace'];

/** Trace modes that do not record a test's first attempt. */
const RETRY_ONLY_TRACE_MODES = ['on-first-retry', 'on-all-retries', 'retry-with-trace'];

/**
 * Must be called during the setup of a boxed fixture. Playwright reports no steps inside such a fixture, and attributes
 * API calls to steps by async context, so later calls in the captured context are not reported.
 */
export async function createStepReporting(
  trace: TraceOption,
  { retry }: TestInfo,
): Promise<Pick<RunServices, 'runUnreported' | 'isTraced'>> {
  const mode = typeof trace === 'string' ? trace : trace.mode;
  return {
    runUnreported: await test.step('cortex-test', () => AsyncLocalStorage.snapshot()),
    isTraced: mode !== 'off' && (retry > 0 || !RETRY_ONLY_TRACE_MODES.includes(mode)),
  };
}
