// Converts the command line of a run to its RunConfig and to the arguments of `playwright test`.

import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { getEntryPointPath } from '../../config/entry-points.ts';
import { parseShard } from '../../config/playwright-arguments.ts';
import type { RunConfig } from '../../config/run-config-schema.ts';
import { createRunConfig } from '../../config/run-config-writer.ts';
import type { PathFilter } from '../../scenario/select.ts';
import { isYamlFile } from '../../shared/read-file.ts';
import { convertProjectFlags } from '../flags.ts';
import { getRerunFlags, listForwardedArguments, type RunFlags } from '../run-flags.ts';
import { createGrepPattern } from './title-filter.ts';

const FILTER_FLAGS = [
  'tag',
  'grep',
  'grepInvert',
  'project',
  'lastFailed',
  'onlyChanged',
  'testList',
  'testListInvert',
  'ui',
];

export const isUiMode = (flags: RunFlags): boolean => Boolean(flags.ui || flags.uiPort);

export function convertRunFlags(flags: RunFlags, options: Pick<RunConfig, 'command' | 'rootDir' | 'paths'>): RunConfig {
  const isInteractive = isUiMode(flags);
  const grep = createGrepPattern(flags)?.toString();
  return createRunConfig({
    ...options,
    ...convertProjectFlags(flags),
    filtered: options.paths.length > 0 || FILTER_FLAGS.some((flag) => flags[flag]),
    shard: parseShard(flags.shard),
    rerunFlags: getRerunFlags(flags),
    preflight: isInteractive ? undefined : { grep, grepInvert: flags.grepInvert, projectNames: flags.project },
    headed: Boolean(flags.headed || (flags.debug && flags.debug !== 'cli') || process.env.PWDEBUG),
    isTraced: isInteractive || Boolean(flags.trace),
    isInteractive,
    isListing: Boolean(flags.list),
    plan: flags.plan,
    planner: flags.planner,
  });
}

/**
 * Formats a filter as the regular expression that Playwright expects. YAML files share one, which keeps the command
 * line short: `RunConfig.paths` selects their files and lines.
 */
function formatPathArgument({ path, line }: PathFilter): string {
  if (statSync(path).isDirectory()) return `^${RegExp.escape(path)}[\\\\/]`;
  return isYamlFile(path) ? '\\.ya?ml$' : `^${RegExp.escape(path)}$${line ? `:${line}` : ''}`;
}

/** The path is relative, because Playwright splits a reporter list at each comma, even in a parent directory's name. */
const getReporterPath = (name: Parameters<typeof getEntryPointPath>[0]): string =>
  relative(process.cwd(), getEntryPointPath(name));

export function createPlaywrightArguments(flags: RunFlags, { paths, preflight }: RunConfig): string[] {
  const valueByFlag = {
    grep: createGrepPattern(flags),
    reporter: flags.reporter && [getReporterPath('mask-steps'), flags.reporter, getReporterPath('reporter')].join(),
    'add-reporter': [preflight && getReporterPath('preflight-reporter'), flags.addReporter].filter(Boolean).join(),
  };
  // The paths are first, because a flag with an optional or variadic value would consume them.
  return [
    ...new Set(paths.map(formatPathArgument)),
    ...listForwardedArguments(flags),
    ...Object.entries(valueByFlag).flatMap(([name, value]) => (value ? `--${name}=${value}` : [])),
  ];
}
