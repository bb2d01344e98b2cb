import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Maps a relative path to the file's text. */
export type Files = Record<string, string>;

export const REPOSITORY_ROOT = join(import.meta.dirname, '..', '..');

function createTemporaryDirectory(prefix: string): string {
  const directory = realpathSync(mkdtempSync(prefix));
  temporaryDirectories.push(directory);
  return directory;
}

const temporaryDirectories: string[] = [];
process.on('exit', () => {
  for (const directory of temporaryDirectories) rmSync(directory, { recursive: true, force: true });
});

// Playwright compiles every file outside node_modules with Babel, so the build is copied there, as users install it.
const PACKAGE_DIRECTORY = createTemporaryDirectory(join(REPOSITORY_ROOT, 'node_modules', '.cortex-bench-'));
for (const name of ['dist', 'package.json']) {
  cpSync(join(REPOSITORY_ROOT, name), join(PACKAGE_DIRECTORY, name), { recursive: true });
}

export const CLI_PATH = join(PACKAGE_DIRECTORY, 'dist', 'cli.js');
export const PLAYWRIGHT_CLI_PATH = fileURLToPath(import.meta.resolve('@playwright/test/cli'));

/** Imports the built entry point `name`. `Module` is the type of its source file. */
export function importEntryPoint<Module>(name: string): Promise<Module> {
  return import(pathToFileURL(join(PACKAGE_DIRECTORY, 'dist', `${name}.js`)).href);
}

const browser = (await importEntryPoint<typeof import('../../src/tooling.ts')>('tooling')).findBrowser();
if (!browser) throw new Error('No browser was found. Run: npm run browser');
/** The browser executable path of every contender. Undefined selects the browser installed by Playwright. */
export const BROWSER_PATH = browser.executablePath;

export function readRepositoryFiles(directory: string, names: string[]): Files {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(REPOSITORY_ROOT, directory, name), 'utf8')]));
}

export function writeFiles(directory: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

/** Creates a directory with `files` that can import cortex-test and Playwright. It is deleted at exit. */
export function createTemporaryProject(files: Files = {}): string {
  const directory = createTemporaryDirectory(join(tmpdir(), 'cortex-bench-'));
  writeFiles(directory, { 'package.json': '{ "private": true }\n', ...files });
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(PACKAGE_DIRECTORY, join(directory, 'node_modules/cortex-test'), 'junction');
  symlinkSync(
    join(REPOSITORY_ROOT, 'node_modules/@playwright'),
    join(directory, 'node_modules/@playwright'),
    'junction',
  );
  return directory;
}
