// Until its reporters exist, Playwright prints an error with `console.error`, which adds a stack trace. Node publishes
// the arguments of that call on a diagnostics channel before it formats them.
import { channel, subscribe, unsubscribe } from 'node:diagnostics_channel';
import { getRunConfig } from '../../config/run-config.ts';
import { EXIT_CODES } from '../../shared/diagnostics.ts';
import { convertToUsageError, describeError } from '../print-error.ts';
import { sendRunStage } from './process-messages.ts';
import { findUnknownProjectError } from './project-filter.ts';

function formatLoggedError(message: unknown): void {
  const args = message as unknown[];
  const [error] = args;
  if (args.length !== 1 || !(error instanceof Error)) return;
  // Playwright's message for an unknown project lists each name twice, because of the scenario projects.
  const availableNames = /^Project\(s\) .* Available projects: (.*)/.exec(error.message)?.[1]?.match(/"[^"]*"/g);
  const projects = [...new Set(availableNames)].map((quotedName) => ({ name: quotedName.slice(1, -1) }));
  const projectError = availableNames && findUnknownProjectError(projects, getRunConfig().preflight?.projectNames);
  const { text, exitCode } = describeError(projectError || convertToUsageError(error));
  args[0] = text;
  if (exitCode === EXIT_CODES.environment) sendRunStage({ stage: 'environment' });
}

// `startFormattingErrors` and `stopFormattingErrors` run in different bundles, so they cannot share a module variable.
const startupEndChannel = channel('cortex-test:startup-end');

export function startFormattingErrors(): void {
  subscribe('console.error', formatLoggedError);
  startupEndChannel.subscribe(() => unsubscribe('console.error', formatLoggedError));
}

export function stopFormattingErrors(): void {
  startupEndChannel.publish(undefined);
}
