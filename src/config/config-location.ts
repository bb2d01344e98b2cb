import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { UsageError } from '../shared/diagnostics.ts';

const CONFIG_EXTENSIONS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'];

export interface ConfigLocation {
  /** Undefined if the project has no configuration file. */
  configFile?: string;
  rootDir: string;
}

/**
 * Resolves `fileOrDirectory` as Playwright does: a configuration file, or a directory that contains
 * playwright.config.*.
 */
export function findConfig(fileOrDirectory = '.'): ConfigLocation {
  const path = resolve(fileOrDirectory);
  if (!existsSync(path)) throw new UsageError({ message: `The configuration ${fileOrDirectory} does not exist` });
  if (!statSync(path).isDirectory()) return { configFile: path, rootDir: dirname(path) };
  return {
    configFile: CONFIG_EXTENSIONS.map((extension) => join(path, `playwright.config.${extension}`)).find(existsSync),
    rootDir: path,
  };
}

/** Resolves the configuration from `--config` in `args`, or else from the working directory. */
export function findConfigFromArguments(args: string[]): ConfigLocation {
  const { config } = parseArgs({ args, strict: false, options: { config: { type: 'string', short: 'c' } } }).values;
  return findConfig(typeof config === 'string' ? config : undefined);
}
