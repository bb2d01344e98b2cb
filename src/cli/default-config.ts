// Generates a configuration for a project that has none. It is written under node_modules, which Playwright does not
// transform with Babel.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DIST_DIRECTORY } from '../config/entry-points.ts';
import { writeGeneratedFile } from '../playwright/internals/stubs.ts';

const COMMONJS_ENTRY_POINT = join(DIST_DIRECTORY, 'index.cjs');

const DEFAULT_CONFIG_SOURCE = `const { resolve } = require('node:path');
const root = resolve(__dirname, '..', '..');
module.exports = require(${JSON.stringify(COMMONJS_ENTRY_POINT)}).defineConfig({
  testDir: root,
  outputDir: resolve(root, 'test-results'),
  projects: [{ testDir: resolve(root, 'specs'), testMatch: '**/*.spec.ts' }],
});
`;

export function isPackageInstalled(rootDir: string): boolean {
  try {
    return Boolean(createRequire(join(rootDir, 'package.json')).resolve('cortex-test'));
  } catch {
    return false;
  }
}

/** Maps import specifiers to the files of this installation. Empty if cortex-test resolves from `rootDir`. */
export function getImportAliases(rootDir: string): Record<string, string> {
  if (isPackageInstalled(rootDir)) return {};
  return {
    'cortex-test/agent': join(DIST_DIRECTORY, 'agent.cjs'),
    'cortex-test': COMMONJS_ENTRY_POINT,
    // The ESM entry point, because the mapping also applies to the named imports of a linked cortex-test.
    '@playwright/test': fileURLToPath(import.meta.resolve('@playwright/test')),
  };
}

/**
 * Returns Playwright's `--config` and `--tsconfig` arguments. Generates a configuration if `configFile` is undefined.
 */
export function createConfigArguments(rootDir: string, configFile?: string): string[] {
  const configArgument = `--config=${configFile ?? writeGeneratedFile(rootDir, 'node_modules/playwright.config.cjs', DEFAULT_CONFIG_SOURCE)}`;
  const importAliases = Object.entries(getImportAliases(rootDir));
  if (importAliases.length === 0) return [configArgument];
  const paths = Object.fromEntries(importAliases.map(([specifier, file]) => [specifier, [file]]));
  const tsconfig = JSON.stringify({ compilerOptions: { allowJs: true, paths } });
  return [configArgument, `--tsconfig=${writeGeneratedFile(rootDir, 'node_modules/tsconfig.json', tsconfig)}`];
}
