import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FullConfig } from '@playwright/test';

const REPORTER_ENTRY_POINTS = ['reporter', 'mask-steps', 'preflight-reporter'] as const;

type EntryPointName = (typeof REPORTER_ENTRY_POINTS)[number] | 'cli' | 'global-setup' | 'playwright-process';

/** The directory of the built files. Every bundled chunk is directly in it. */
export const DIST_DIRECTORY = import.meta.dirname;
export const PACKAGE_ROOT = resolve(DIST_DIRECTORY, '..');

export function getEntryPointPath(name: EntryPointName): string {
  return join(DIST_DIRECTORY, `${name}.js`);
}

/** Returns the path of the CLI of the Playwright installation that cortex-test imports. */
export function getPlaywrightCliPath(): string {
  return fileURLToPath(import.meta.resolve('@playwright/test/cli'));
}

export function hasCortexReporter({ reporter }: FullConfig): boolean {
  return reporter.some(([name]) => name === getEntryPointPath('reporter'));
}

/** Returns true if the run has a reporter that cortex-test did not add. */
export function hasUserReporter({ reporter }: FullConfig): boolean {
  const builtInReporterPaths = REPORTER_ENTRY_POINTS.map(getEntryPointPath);
  return reporter.some(([name]) => !builtInReporterPaths.includes(name));
}
