export const FAIL_ON_LEVELS = ['breaking', 'warning', 'any', 'never'] as const;
export type FailOn = (typeof FAIL_ON_LEVELS)[number];

/** `rule`, `screen` and `target` are wildcard patterns. The first override that matches a change sets its severity. */
export interface DriftOverride {
  rule?: string;
  screen?: string;
  target?: string;
  severity: 'breaking' | 'warning' | 'info' | 'ignore';
}

/** The parameters of the reporter. A blob report records them for a merge, so they must contain no secret. */
export interface RunOptions {
  command: 'run' | 'snapshot';
  /** The working directory. Paths in reports are relative to it. */
  cwd: string;
  /** The CLI flags that a rerun of the failed tests requires, with secrets redacted. */
  rerunFlags?: string[];
  /** The directory of the configuration file, or the working directory if there is none. */
  rootDir: string;
  reportDir: string;
  contracts: string;
  failOn: FailOn;
  drift?: DriftOverride[];
  /** True if a filter such as a path or tag excluded tests. Sharding is not a filter, because shards are merged. */
  filtered: boolean;
}

/**
 * Returns the options that `defineConfig` stored in `metadata` of the loaded configuration. A file can call
 * `defineConfig` several times, so they may differ from the options of the latest call.
 */
export function findRunOptions({ metadata }: { metadata: { cortex?: RunOptions } }): RunOptions | undefined {
  return metadata.cortex;
}
