// Command-line flags shared by several commands.
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { RunConfig } from '../config/run-config-schema.ts';
import { parseDuration } from '../shared/duration.ts';
import type { FailOn } from '../shared/run-options.ts';

export interface ProjectFlags {
  config?: string;
  baseUrl?: string;
  var?: Record<string, string>;
  stepTimeout?: number;
  contracts?: string;
  reportDir?: string;
}

/** Converts the flags that override the configuration to RunConfig options. */
export function convertProjectFlags(
  flags: ProjectFlags & { failOn?: FailOn },
): Pick<RunConfig, 'baseURL' | 'settings' | 'vars'> {
  return {
    baseURL: flags.baseUrl,
    settings: {
      failOn: flags.failOn,
      stepTimeout: flags.stepTimeout,
      contracts: flags.contracts && resolve(flags.contracts),
      reportDir: flags.reportDir && resolve(flags.reportDir),
    },
    vars: flags.var ?? {},
  };
}

export function appendFlagValue(value: string, previousValues: string[] = []): string[] {
  return [...previousValues, value];
}

export function parseUrl(text: string): string {
  const url = /^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `http://${text}`;
  if (/^(https?|file):/i.test(url) && !text.startsWith('/') && URL.canParse(url)) return url;
  throw new InvalidArgumentError('Expected a URL such as http://localhost:3000.');
}

function parseVariable(text: string, previousVariables: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Expected name=value.');
  return { ...previousVariables, [name]: value };
}

export function parseTimeout(text: string): number {
  const timeoutMs = parseDuration(/^\d+$/.test(text) ? `${text}ms` : text);
  if (!timeoutMs || timeoutMs >= 2 ** 31) throw new InvalidArgumentError('Expected a duration such as 500ms or 5s.');
  return timeoutMs;
}

const PROJECT_FLAGS = {
  config: [
    '-c, --config <file>',
    'the configuration file or its directory (default: playwright.config.ts, if it exists)',
  ],
  baseUrl: ['--base-url <url>', 'the base URL of the app', parseUrl],
  var: ['--var <name=value>', "set a variable, overriding the scenario's value; may be repeated", parseVariable],
  stepTimeout: ['--step-timeout <duration>', 'the timeout of each step (default: 5s)', parseTimeout],
  contracts: ['--contracts <dir>', 'the contracts directory (default: contracts)'],
  reportDir: ['--report-dir <dir>', 'the report output directory (default: cortex-report)'],
} satisfies Record<keyof ProjectFlags, unknown>;

export const PLANNER_FLAG = [
  '--planner <model>',
  'anthropic:MODEL, openai:MODEL or the URL of an HTTP provider',
] as const;

/** Adds the flags in `flagNames` (by default all) to `command`. Pass the parsed values to `loadProject`. */
export function addProjectFlags(
  command: Command,
  flagNames = Object.keys(PROJECT_FLAGS) as (keyof ProjectFlags)[],
): Command {
  for (const flagName of flagNames) {
    const [flag, description, parseValue = String] = PROJECT_FLAGS[flagName] as [
      string,
      string,
      ((text: string) => unknown)?,
    ];
    command.option(flag, description, parseValue);
  }
  return command;
}

/** Adds the `<url>` argument and the flags of a command that launches its own browser. */
export function addAuthoringFlags(command: Command, extraFlagNames: (keyof ProjectFlags)[] = []): Command {
  command
    .argument('<url>', "the page's URL, or its path under the base URL", (text) =>
      text.startsWith('/') ? text : parseUrl(text),
    )
    .option('--session <flow>', 'sign in first with this login flow');
  return addProjectFlags(command, ['config', 'baseUrl', 'var', 'stepTimeout', ...extraFlagNames]);
}

/** Appends `examples` to the help text of `command`. */
export function addExamples(command: Command, examples: string[]): Command {
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((example) => `  $ cortex-test ${example}`).join('\n')}`,
  );
}
