import { parseArgs } from 'node:util';
import { findConfigFromArguments } from './config-location.ts';
import type { RunConfig } from './run-config-schema.ts';

/** The value of a flag that is not listed here is parsed as a path, which safely marks the run as filtered. */
const VALUE_OPTIONS = {
  config: { type: 'string', short: 'c' },
  workers: { type: 'string', short: 'j' },
  retries: { type: 'string' },
  shard: { type: 'string' },
  reporter: { type: 'string' },
  'add-reporter': { type: 'string' },
  trace: { type: 'string' },
  timeout: { type: 'string' },
  output: { type: 'string' },
} as const;

const FILTER_FLAG_PATTERN = /^(?:[gGx]$|grep|project|last-failed|only-changed|test-list|max-failures|ui)/;

/** Parses the value of `--shard`. Returns undefined for an invalid value, which Playwright reports. */
export function parseShard(value: unknown): RunConfig['shard'] {
  const [, current, total] = /^(\d{1,9})\/(\d{1,9})$/.exec(String(value)) ?? [];
  return total ? { current: Number(current), total: Number(total) } : undefined;
}

/** Converts the arguments of Playwright's CLI, such as `['test', '--headed']`, to RunConfig options. */
export function parsePlaywrightArguments(args: string[]): Partial<RunConfig> & Pick<RunConfig, 'rootDir'> {
  const { values, positionals } = parseArgs({ args, strict: false, options: VALUE_OPTIONS });
  const [command, ...pathPatterns] = positionals;
  const flagNames = Object.keys(values);
  const isInteractive = command === 'test-server' || flagNames.some((name) => /^ui(?:-|$)/.test(name));
  return {
    rootDir: findConfigFromArguments(args).rootDir,
    filtered: pathPatterns.length > 0 || flagNames.some((name) => FILTER_FLAG_PATTERN.test(name)),
    shard: parseShard(values.shard),
    headed: Boolean(values.headed || values.debug === true || values.debug === 'inspector' || process.env.PWDEBUG),
    isTraced: isInteractive || values.trace !== undefined,
    isInteractive,
    isListing: values.list === true,
    isReadOnly: command !== 'test' && command !== 'test-server',
  };
}
