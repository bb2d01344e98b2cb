// Installs a browser if none is found: Debian's headless shell, which the benchmarks use, else Playwright's download.
import { spawnSync } from 'node:child_process';
import { fileURLToPath, pathToFileURL } from 'node:url';
import which from 'which';

const { findBrowser }: typeof import('../src/tooling.ts') = await import(pathToFileURL('dist/tooling.js').href);

const INSTALL_TIMEOUT_MS = 300_000;
const isRoot = process.getuid?.() === 0;

/** Returns true if the command exits with 0. */
function runCommand(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: 'inherit', timeout: INSTALL_TIMEOUT_MS }).status === 0;
}

function runAptGet(...args: string[]): boolean {
  return isRoot ? runCommand('apt-get', ...args) : runCommand('sudo', 'apt-get', ...args);
}

function installDebianBrowser(): void {
  if (!which.sync('apt-get', { nothrow: true })) return;
  runAptGet('update');
  runAptGet('install', '--yes', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation');
}

function installPlaywrightBrowser(): void {
  const cliPath = fileURLToPath(import.meta.resolve('@playwright/test/cli'));
  if (!runCommand(process.execPath, cliPath, 'install', '--only-shell', 'chromium')) return;
  // Playwright's browser requires shared libraries that a minimal Linux installation does not include.
  if (process.platform === 'linux' && isRoot) runCommand(process.execPath, cliPath, 'install-deps', 'chromium');
}

if (!process.env.CORTEX_BROWSER) {
  for (const installBrowser of [installDebianBrowser, installPlaywrightBrowser]) if (!findBrowser()) installBrowser();
}
if (!findBrowser()) {
  console.error(
    'No browser could be installed. Install Chromium, and add it to PATH or set CORTEX_BROWSER to its path.',
  );
  process.exit(3);
}
