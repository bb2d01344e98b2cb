// Playwright would derive a scenario's baseline path from its generated stub. It is derived from the YAML file here.

import { dirname, parse, relative, resolve } from 'node:path';
import type { CortexConfig, ProjectConfig } from '../../config/project.ts';
import { isWithinPath } from '../../scenario/select.ts';

const DEFAULT_TEMPLATE =
  '{snapshotDir}/{testFileDir}/{testFileName}-snapshots/{arg}{-projectName}{-snapshotSuffix}{ext}';

export interface BaselineIdentity {
  scenarioFile: string;
  testName: string;
  name: string;
  extension: string;
  snapshotSuffix: string;
}

/** Replaces each run of ASCII characters other than letters, digits and hyphens, as Playwright does in a file name. */
export function sanitizeFileName(name: string): string {
  return name.replace(/[^a-zA-Z\d\u0080-\uffff-]+/g, '-');
}

/** Expands the user's path template as Playwright would if `scenarioFile` were a test file. */
export function resolveBaselinePath(
  { config, rootDir }: { config: CortexConfig; rootDir: string },
  leafProject: ProjectConfig,
  { scenarioFile, testName, name, extension, snapshotSuffix }: BaselineIdentity,
): string {
  const template =
    (leafProject.expect ?? config.expect)?.toHaveScreenshot?.pathTemplate ??
    leafProject.snapshotPathTemplate ??
    config.snapshotPathTemplate ??
    DEFAULT_TEMPLATE;
  // Unlike a test file, a scenario file may be outside `testDir`.
  const testDir =
    [resolve(rootDir, leafProject.testDir ?? config.testDir ?? '.'), rootDir].find((directory) =>
      isWithinPath(scenarioFile, directory),
    ) ?? dirname(scenarioFile);
  const testFilePath = relative(testDir, scenarioFile);
  const { dir: testFileDir, base: testFileName, name: testFileBaseName } = parse(testFilePath);
  const valueByToken: Record<string, string> = {
    testDir,
    snapshotDir: resolve(rootDir, leafProject.snapshotDir ?? config.snapshotDir ?? testDir),
    snapshotSuffix,
    testFilePath,
    testFileDir,
    testFileName,
    testFileBaseName,
    testName: sanitizeFileName(testName),
    projectName: sanitizeFileName(leafProject.name ?? config.name ?? ''),
    platform: process.platform,
    arg: sanitizeFileName(name),
    ext: extension,
  };
  const tokenPattern = new RegExp(`\\{(.)?(${Object.keys(valueByToken).join('|')})\\}`, 'g');
  const expandToken = (_match: string, prefix: string | undefined, token: string): string =>
    valueByToken[token] ? `${prefix ?? ''}${valueByToken[token]}` : '';
  return resolve(rootDir, template.replace(tokenPattern, expandToken));
}
