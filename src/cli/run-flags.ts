import { type Command, Option } from 'commander';
import { FAIL_ON_LEVELS, type FailOn } from '../shared/run-options.ts';
import { Secrets } from '../shared/secrets.ts';
import { addProjectFlags, appendFlagValue, PLANNER_FLAG, type ProjectFlags } from './flags.ts';

export interface RunFlags extends ProjectFlags {
  tag?: string[];
  grep?: string;
  grepInvert?: string;
  project?: string[];
  failOn?: FailOn;
  plan?: boolean;
  planner?: string;
  reporter?: string;
  addReporter?: string;
  watch?: boolean;
  onlyChanged?: string | true;
  /** Flags that are forwarded to Playwright. */
  [flag: string]: unknown;
}

const PLAYWRIGHT_FLAGS: [flag: string, description: string][] = [
  ['-G, --grep-invert <regex>', 'exclude tests whose title matches'],
  ['-j, --workers <count>', 'the number of parallel workers, or a percentage of the cores such as 50%'],
  ['--shard <index/total>', 'run one shard of the suite, such as 1/3'],
  ['--retries <count>', 'the maximum number of retries for a failed test'],
  ['--repeat-each <count>', 'run each test this many times'],
  ['--max-failures <count>', 'stop after this many failures'],
  ['-x', 'stop after the first failure'],
  ['--trace <mode>', 'record traces: on, retain-on-failure, …'],
  ['--output <dir>', 'the output directory for traces and screenshots (default: test-results)'],
  ['--timeout <ms>', "the timeout of a TypeScript test; a scenario's is derived from its steps"],
  ['--global-timeout <ms>', 'the timeout of the whole run'],
  ['--headed', 'run the browser in headed mode'],
  ['--debug [mode]', "step through with Playwright's inspector, or with --debug=cli from a terminal"],
  ['--ui', "open Playwright's UI mode"],
  ['--ui-port <port>', 'serve UI mode on a port, for a browser tab'],
  ['--last-failed', 'run only the tests that failed in the last run'],
  ['--list', 'list the tests without running them'],
  ['--no-deps', 'skip setup projects'],
  ['-u, --update-snapshots [mode]', "update the baselines of expectScreenshot, and Playwright's own snapshots"],
  ['--shuffle [seed]', 'run the tests in a random order; an integer seed repeats an order'],
  ['--test-list <file>', 'run only the tests that a file lists, in the format of --list'],
  ['--test-list-invert <file>', 'exclude the tests that a file lists'],
  ['--forbid-only', 'fail on test.only'],
  ['--fail-on-flaky-tests', 'fail if a test passed only on a retry'],
  ['--pass-with-no-tests', 'pass if no tests are found'],
];

/** The values that each flag with an optional value accepts. */
const OPTIONAL_VALUE_PATTERNS = {
  debug: /^(?:inspector|cli)$/,
  updateSnapshots: /^(?:all|changed|missing|none|default)$/,
  shuffle: /^\d+$/,
};

/** Moves each path that a flag with an optional value has consumed, as in `--debug FILE`, back to `paths`. */
export function restoreConsumedPaths(paths: string[], flags: RunFlags): { paths: string[]; flags: RunFlags } {
  const restoredArguments = { paths: [...paths], flags: { ...flags } };
  for (const [name, valuePattern] of Object.entries(OPTIONAL_VALUE_PATTERNS)) {
    const value = flags[name];
    if (typeof value !== 'string' || valuePattern.test(value)) continue;
    restoredArguments.paths.push(value);
    restoredArguments.flags[name] = true;
  }
  return restoredArguments;
}

export function createFailOnOption(): Option {
  return new Option(
    '--fail-on <severity>',
    'the minimum drift severity that fails the run (default: breaking)',
  ).choices(FAIL_ON_LEVELS);
}

/** Adds the arguments and flags shared by the commands that run tests. */
export function addRunFlags(command: Command): Command {
  addProjectFlags(command)
    .argument('[paths...]', 'files, directories or globs; file.yaml:12 selects the scenario at that line')
    .option(
      '--tag <tag>',
      'run only tests with this tag; may be repeated to match any of several tags',
      appendFlagValue,
    )
    .addOption(createFailOnOption())
    .option('--plan', 'let a model generate missing plans for goals, and repair stale ones')
    .option(...PLANNER_FLAG)
    .option('--watch', 'watch files, and rerun the tests that each change affects')
    .option('--only-changed [ref]', 'run only the tests affected by changes since a git revision (default: HEAD)')
    .optionsGroup("Playwright's options:")
    .option('-g, --grep <regex>', 'run only tests whose title matches')
    .option('--reporter <names>', "Playwright's reporters to add: junit, blob, github, …")
    .option('--add-reporter <names>', "reporters to add to the configuration's")
    .option('--project <name>', 'run only this project; may be repeated', appendFlagValue);
  for (const [flag, description] of PLAYWRIGHT_FLAGS) command.option(flag, description);
  return command.optionsGroup('Options:');
}

/** Returns the arguments for the `flags` that Playwright receives unchanged. */
export function listForwardedArguments(flags: RunFlags): string[] {
  const forwardedArguments = PLAYWRIGHT_FLAGS.flatMap(([flag]) => {
    const option = new Option(flag);
    const [name, value] = [option.long ?? option.short ?? '', flags[option.attributeName()]];
    if (typeof value === 'string') return `${name}=${value}`;
    return value === !option.negate ? name : [];
  });
  return [...forwardedArguments, ...(flags.project ?? []).map((name) => `--project=${name}`)];
}

/**
 * Returns the flags for a printed rerun command. Omits `--var` and redacts the base URL, since either may contain a
 * secret.
 */
export function getRerunFlags({ config, baseUrl }: RunFlags): string[] {
  return [
    ...(config ? ['--config', config] : []),
    ...(baseUrl ? ['--base-url', new Secrets().redactText(baseUrl)] : []),
  ];
}
