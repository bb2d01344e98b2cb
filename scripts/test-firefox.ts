// Runs Vitest on Firefox with this script's arguments. Installs conda-forge's Firefox unless FIREFOX_PATH is set.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import which from 'which';

const FIREFOX_PREFIX = resolve('node_modules/.cache/firefox');
/** The firefox package does not declare the shared libraries that it loads. */
const PACKAGE_NAMES = ['firefox', 'gtk3', 'alsa-lib', 'dbus'];

/** Returns the environment variables with which the installed Firefox runs. */
function installFirefox(): NodeJS.ProcessEnv {
  const environment = {
    FIREFOX_PATH: resolve(FIREFOX_PREFIX, 'bin/FirefoxApp/firefox'),
    LD_LIBRARY_PATH: resolve(FIREFOX_PREFIX, 'lib'),
  };
  if (existsSync(environment.FIREFOX_PATH)) return environment;
  const installer = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (!installer) {
    console.error('Set FIREFOX_PATH to a Firefox executable, or install micromamba so that one can be downloaded.');
    process.exit(3);
  }
  const flags = ['--yes', '--prefix', FIREFOX_PREFIX, '--override-channels', '--channel', 'conda-forge'];
  execFileSync(installer, ['create', ...flags, ...PACKAGE_NAMES], { stdio: 'inherit' });
  return environment;
}

const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: {
    ...process.env,
    TEST_BROWSER: 'firefox',
    ...(!process.env.FIREFOX_PATH && installFirefox()),
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import=${pathToFileURL('tests/firefox/redirect-playwright.ts')}`,
  },
});
process.exit(status ?? 1);
