import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import type { Project } from '../config/project.ts';
import type { TargetQuery } from '../model/target-query.ts';
import { formatDisplayPath } from '../results/display-path.ts';
import type { Step } from '../runner/step-definition.ts';
import { isScenarioFile } from '../scenario/files.ts';
import { serializeScenario } from '../scenario/serialize.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { convertToKebabCase } from '../shared/text.ts';
import type { AuthoringBrowser } from './authoring-browser.ts';

const SCHEMA_PATH = 'node_modules/cortex-test/dist/scenario.schema.json';

export const formatRelativePath = (path: string): string => formatDisplayPath(path, process.cwd());

/** Returns the base directory of the first `settings.specs` pattern. */
export function getSpecsDirectory({ rootDir, settings }: Project): string {
  const { base, isGlob } = picomatch.scan([settings.specs].flat()[0] ?? 'specs');
  return resolve(rootDir, isGlob || !extname(base) ? base : dirname(base));
}

export function createScenarioFileName(name: string): string {
  return `${
    convertToKebabCase(name)
      .replace(/[^\p{L}\p{N}-]/gu, '')
      .slice(0, 60) || 'home'
  }.yaml`;
}

export function validateNewScenarioPath(file: string): void {
  if (!isScenarioFile(file))
    throw new UsageError({
      message: `${formatRelativePath(file)} is not a valid scenario file name: expected the extension .yaml`,
    });
  if (existsSync(file))
    throw new UsageError({
      message: `${formatRelativePath(file)} already exists`,
      hint: 'Specify a different file name.',
    });
}

function getRelativePosixPath(file: string, target: string): string {
  return relative(dirname(file), target).replaceAll('\\', '/');
}

/** Returns the `yaml-language-server` comment that enables completion and validation of `file` in editors. */
function formatSchemaComment(file: string, rootDir: string): string {
  const ancestorDirectories = resolve(rootDir)
    .split(/(?=[\\/])/)
    .map((_, index, segments) => segments.slice(0, segments.length - index).join(''));
  const schemaPath =
    ancestorDirectories.map((directory) => join(directory, SCHEMA_PATH)).find(existsSync) ?? join(rootDir, SCHEMA_PATH);
  return `# yaml-language-server: $schema=${getRelativePosixPath(file, schemaPath)}\n`;
}

/** Creates `file` and returns true, or returns false if it already exists. */
export function createFileIfAbsent(file: string, text: string): boolean {
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

export interface ScenarioLogins {
  /** The path of a login flow, relative to the working directory. */
  session?: string;
  /** The actors' names, each with such a path if it logs in. */
  actors?: Map<string, string | undefined>;
}

export interface ScenarioFileContent extends ScenarioLogins {
  name: string;
  use?: object;
  /** An object with either a `steps` or a `scenarios` key. */
  body: Record<string, unknown>;
}

export function createScenarioFile(
  file: string,
  { name, session: loginFlowPath, actors, use, body }: ScenarioFileContent,
  { rootDir }: Project,
): boolean {
  const formatFlowPath = (path?: string): string | undefined => path && getRelativePosixPath(file, resolve(path));
  const text = serializeScenario({
    name,
    session: formatFlowPath(loginFlowPath),
    actors:
      actors && Object.fromEntries(actors.entries().map(([actor, path]) => [actor, { session: formatFlowPath(path) }])),
    use,
    ...body,
  });
  return createFileIfAbsent(file, formatSchemaComment(file, rootDir) + text);
}

/**
 * Returns the command that runs the scenarios at `path`, with `--base-url` if the application is not at the project's
 * base URL.
 */
export function formatRunCommand(path: string, { isProjectOrigin, baseURL }: AuthoringBrowser): string {
  const quotedPath = /^[\w./-]+$/.test(formatRelativePath(path))
    ? formatRelativePath(path)
    : JSON.stringify(formatRelativePath(path));
  return `npx cortex-test ${quotedPath}${isProjectOrigin || !baseURL ? '' : ` --base-url ${baseURL}`}`;
}

/** Creates a step with the query's `target` as its argument and the query's `in` and `nth` as options. */
export function createQueryStep(
  keyword: string,
  { target, in: scopes, nth }: TargetQuery,
  options: Step['options'] = {},
): Step {
  return { verb: keyword, argument: target, options: { in: scopes, nth, ...options } };
}
