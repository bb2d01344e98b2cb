#!/usr/bin/env node
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findConfigFromArguments } from '../config/config-location.ts';
import { PACKAGE_ROOT } from '../config/entry-points.ts';

/**
 * Returns the CLI path of the cortex-test installation that the project imports, if it is not this one. Playwright
 * throws when it is loaded twice, so that installation must run instead.
 */
function findProjectLocalCli(): string | undefined {
  try {
    const { rootDir } = findConfigFromArguments(process.argv.slice(2));
    const packageRoot = dirname(createRequire(join(rootDir, 'package.json')).resolve('cortex-test/package.json'));
    return realpathSync(packageRoot) === PACKAGE_ROOT ? undefined : join(packageRoot, 'dist', 'cli.js');
  } catch {
    return undefined;
  }
}

const projectLocalCli = findProjectLocalCli();
if (projectLocalCli) void import(pathToFileURL(projectLocalCli).href);
else void import('./program.ts').then(({ runProgram }) => runProgram(process.argv));
