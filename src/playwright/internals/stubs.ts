// Playwright loads only JavaScript and TypeScript, so a stub module is generated for each YAML file. A stub contains
// only the file path, so it is never stale and concurrent runs write identical content.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** The `Symbol.for` key of the global function that `defineConfig` sets and the stubs call. */
export const DECLARE_SYMBOL_KEY = 'cortex-test.declare';

export const getGeneratedDirectory = (rootDir: string): string => join(rootDir, '.cortex');
export const getStubDirectory = (rootDir: string): string => join(getGeneratedDirectory(rootDir), 'yaml');

/**
 * Returns the stub's relative path for `file`. Escapes `..`, drive letters, and `node_modules`, which Playwright skips.
 */
function getStubPath(rootDir: string, file: string): string {
  const segments = relative(rootDir, file).split(sep);
  return `${join(...segments.map((segment) => (/^(\.\.|node_modules|[A-Z]:)$/i.test(segment) ? `_${segment.replace(':', '')}_` : segment)))}.js`;
}

function createStubSource(file: string): string {
  // The source map lets Playwright's path filters and UI mode match the stub by its YAML file path.
  const encodedSourceMap = Buffer.from(
    JSON.stringify({ version: 3, sources: [file], names: [], mappings: '' }),
  ).toString('base64');
  const declareCall = `globalThis[Symbol.for('${DECLARE_SYMBOL_KEY}')](${JSON.stringify(file)});`;
  // Built with `join`, so that tools do not parse this line as the source map comment of this file.
  const sourceMapComment = ['//#', 'sourceMappingURL=data:application/json;base64,'].join(' ').concat(encodedSourceMap);
  return `/* eslint-disable */\n${declareCall}\n${sourceMapComment}\n`;
}

/**
 * Writes `text` to `path` in the git-ignored .cortex directory. Skips an unchanged file, since a write would make UI
 * mode reload in a loop.
 */
export function writeGeneratedFile(rootDir: string, path: string, text: string): string {
  const file = join(getGeneratedDirectory(rootDir), path);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return file;
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, text, { fsync: false });
  if (path !== '.gitignore') writeGeneratedFile(rootDir, '.gitignore', '*\n');
  return file;
}

function removeOrphanedStubs(rootDir: string, expectedStubPaths: Set<string>): void {
  const stubDirectory = getStubDirectory(rootDir);
  for (const path of readdirSync(stubDirectory, { recursive: true, encoding: 'utf8' })) {
    const isOrphan =
      path.endsWith('.js') &&
      !expectedStubPaths.has(path) &&
      !path.includes('_.._') &&
      !existsSync(join(rootDir, path.slice(0, -3)));
    if (isOrphan) rmSync(join(stubDirectory, path), { force: true });
  }
}

export function writeStubs(rootDir: string, files: string[]): void {
  writeGeneratedFile(rootDir, 'yaml/package.json', '{ "type": "commonjs" }\n');
  for (const file of files)
    writeGeneratedFile(rootDir, join('yaml', getStubPath(rootDir, file)), createStubSource(file));
  removeOrphanedStubs(rootDir, new Set(files.map((file) => getStubPath(rootDir, file))));
}

/** Returns a `testMatch` pattern that matches only the stubs of `files`. */
export function createStubPattern(rootDir: string, files: string[]): RegExp {
  const pathPatterns = files.map((file) => RegExp.escape(getStubPath(rootDir, file)));
  return new RegExp(`\\.cortex[\\\\/]yaml[\\\\/](?:${pathPatterns.join('|')})$`);
}
