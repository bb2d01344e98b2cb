// Installs the package into empty CommonJS and ESM projects, and runs a scenario and a fixture test in each. Usage:
// node scripts/check-install.ts [METHOD...]. A git install excludes uncommitted changes. Requires npm registry access.
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { globSync, lstatSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { RunResults } from '../src/model/run-results.ts';

const MAX_INSTALL_SIZE_MB = 30;

const PROJECT_FILES = {
  'page.html': '<button onclick="this.after(\'Clicked\')">Go</button>',
  'playwright.config.ts': `import { defineConfig } from 'cortex-test';
export default defineConfig({ testDir: 'specs', workers: 1, use: { cortexOptions: { stepTimeout: '20s' } } });`,
  'specs/page.yaml': 'steps: [open: page.html, executeAction: Go, expectText: Clicked]',
  'specs/page.spec.ts': `import { expect, test } from 'cortex-test';
test('fixture', async ({ cortex, page }) => {
  await cortex.open('page.html');
  await cortex.executeAction('Go');
  await expect(page.getByText('Clicked')).toBeVisible();
  // @ts-expect-error Fails the type check if the declarations resolve to any.
  void cortex.unknownMethod;
});`,
};

using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), 'cortex-install-'));

function runShell(command: string, cwd?: string): string {
  return execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

function packTarball(): string {
  const output = runShell(`npm pack --silent --pack-destination "${temporaryDirectory.path}"`);
  return join(temporaryDirectory.path, output.split('\n').at(-1) ?? '');
}

const gitUrl = `git+${pathToFileURL(resolve('.'))}`;
const playwrightDirectory = resolve('node_modules/@playwright/test');

/** The command of each install method that docs/getting-started.md describes. */
const INSTALL_COMMAND_BUILDERS: Record<string, () => string> = {
  tarball: () => `npm install --save-dev @playwright/test "${packTarball()}"`,
  git: () => `npx --yes npm@12 install --save-dev --allow-git=root @playwright/test "${gitUrl}"`,
  link: () => `npm install --save-dev "${playwrightDirectory}" "${resolve('.')}"`,
  pnpm: () => `npx --yes pnpm@12 add --save-dev @playwright/test "${packTarball()}"`,
  yarn: () => `npx --yes yarn@1 add --dev @playwright/test "${packTarball()}"`,
  'yarn-git': () => `npx --yes yarn@1 add --dev @playwright/test "${gitUrl}"`,
};

/** Returns the disk usage of node_modules in `projectDirectory`, excluding Playwright. */
function measureInstallSizeMb(projectDirectory: string): number {
  const paths = globSync('node_modules/**', {
    cwd: projectDirectory,
    exclude: ['node_modules/{@playwright,playwright*}'],
  });
  return paths.reduce((byteCount, path) => byteCount + lstatSync(join(projectDirectory, path)).blocks * 512, 0) / 1e6;
}

function checkInstall(method: string, installCommand: string, moduleType: string): void {
  const projectDirectory = join(temporaryDirectory.path, `${method}-${moduleType}`);
  const files = { ...PROJECT_FILES, 'package.json': JSON.stringify({ private: true, type: moduleType }) };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(projectDirectory, name)), { recursive: true });
    writeFileSync(join(projectDirectory, name), text);
  }
  runShell(installCommand, projectDirectory);
  runShell('npx --no cortex-test check', projectDirectory);
  runShell(`npx --no -- cortex-test --base-url "${pathToFileURL(projectDirectory)}/"`, projectDirectory);
  const results: RunResults = JSON.parse(readFileSync(join(projectDirectory, 'cortex-report/results.json'), 'utf8'));
  assert.deepEqual(
    results.scenarios.map(({ status }) => status),
    ['passed', 'passed'],
  );
  const compilerFlags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
  execFileSync(
    process.execPath,
    [resolve('node_modules/typescript/bin/tsc'), ...compilerFlags, 'playwright.config.ts', 'specs/page.spec.ts'],
    { cwd: projectDirectory, stdio: 'inherit' },
  );
  console.log(`${method}, ${moduleType}: a scenario and a fixture test passed`);
  if (method !== 'tarball') return;
  const sizeMb = measureInstallSizeMb(projectDirectory);
  console.log(`  ${sizeMb.toFixed(1)} MB without Playwright`);
  assert.ok(sizeMb < MAX_INSTALL_SIZE_MB, `The install size is ${sizeMb} MB; the limit is ${MAX_INSTALL_SIZE_MB} MB`);
}

const requestedMethods = process.argv.slice(2);
for (const method of requestedMethods.length > 0 ? requestedMethods : Object.keys(INSTALL_COMMAND_BUILDERS)) {
  const installCommand = INSTALL_COMMAND_BUILDERS[method]?.();
  assert.ok(installCommand, `Unknown method "${method}". Use ${Object.keys(INSTALL_COMMAND_BUILDERS).join(', ')}.`);
  for (const moduleType of ['commonjs', 'module']) checkInstall(method, installCommand, moduleType);
}
