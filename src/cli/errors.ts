// Errors that several commands throw.
import { formatDisplayPath } from '../results/display-path.ts';
import { UsageError } from '../shared/diagnostics.ts';

/** The configuration file is a Playwright configuration that does not call cortex-test's `defineConfig`. */
export class PlainConfigError extends UsageError {
  constructor(configFile: string) {
    super({
      message: `${formatDisplayPath(configFile, process.cwd())} does not use defineConfig from cortex-test`,
      hint: "Change its import to: import { defineConfig } from 'cortex-test';",
    });
  }
}

export function createNoContractsError(directory: string): UsageError {
  return new UsageError({
    message: `No contracts found in ${formatDisplayPath(directory, process.cwd()) || '.'}`,
    hint: 'Generate the contracts with "cortex-test snapshot".',
  });
}
