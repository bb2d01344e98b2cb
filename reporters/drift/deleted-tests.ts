// A recorded test can be absent from a run because of a CLI or configuration filter, or a project, glob or test that
// depends on the environment. Its contracts are removed only if its deletion can be verified.

import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FullProject } from '@playwright/test/reporter';
import { getTestKey, type TestIdentity } from '../../src/contracts/contracts.ts';
import type { RunResults } from '../../src/model/run-results.ts';
import { memoizeByString } from '../../src/shared/collections.ts';
import { isYamlFile } from '../../src/shared/read-file.ts';
import type { ReporterRun } from '../types.ts';
import { getTestIdentity } from './observations.ts';

export interface MissingTests {
  deletedTests: Set<TestIdentity>;
  /** Number of tests absent from a run without CLI filters whose deletion could not be verified. */
  excludedCount: number;
}

function hasTitleFilter({ grep, grepInvert }: FullProject): boolean {
  return [grep].flat().some(({ source }) => source !== '.*') || [grepInvert ?? []].flat().length > 0;
}

/**
 * Matches a test or describe call whose title is not a plain string literal, which a source text search cannot find.
 */
const COMPUTED_TITLE_PATTERN =
  /\b(?:\w*[tT]est|it)(?:\.(?:describe|serial|parallel|fixme|fail))*\s*\((?!\s*(['"`])(?:(?!\1|\\|\$\{).)*\1\s*,)/;

const isCodeFile = (file: string): boolean => !isYamlFile(file);

export function classifyMissingTests(
  recordedTests: TestIdentity[],
  results: RunResults,
  run: ReporterRun,
): MissingTests {
  const { options, config, suite } = run;
  const readSource = memoizeByString((file) => readFileSync(resolve(options.rootDir, file), 'utf8'));
  const hasFile = (file: string): boolean => existsSync(resolve(options.rootDir, file));
  const suiteTests = results.scenarios.map((scenario) => getTestIdentity(scenario, run));
  // Playwright does not expose to reporters that `test.only` excluded other tests.
  const isFocused = [...new Set(suiteTests.map(({ file }) => file))].some(
    (file) => isCodeFile(file) && (!hasFile(file) || /\.only\s*\(/.test(readSource(file))),
  );
  if (results.exitCode !== 0 || options.filtered || config.shard || isFocused)
    return { deletedTests: new Set(), excludedCount: 0 };

  const suiteKeys = new Set(suiteTests.map(getTestKey));
  const getFileKey = (test: TestIdentity): string => getTestKey({ ...test, title: '' });
  const loadedFiles = new Set(suiteTests.map(getFileKey));
  const projects = suite.suites.flatMap((projectSuite) => projectSuite.project() ?? []);
  const filteredProjects = new Set(projects.filter(hasTitleFilter).map(({ name }) => name));
  const isTestPossiblyDeclaredInCode = ({ file, title }: TestIdentity): boolean =>
    isCodeFile(file) &&
    (COMPUTED_TITLE_PATTERN.test(readSource(file)) ||
      [...'\'"`'].some((quoteCharacter) =>
        readSource(file).includes(quoteCharacter + title.split(' › ').at(-1) + quoteCharacter),
      ));
  const isTestDeleted = (test: TestIdentity): boolean =>
    !hasFile(test.file) ||
    (loadedFiles.has(getFileKey(test)) && !filteredProjects.has(test.project) && !isTestPossiblyDeclaredInCode(test));

  const missingTests = recordedTests.filter((test) => test.file !== '' && !suiteKeys.has(getTestKey(test)));
  const deletedTests = new Set(missingTests.filter(isTestDeleted));
  return { deletedTests, excludedCount: missingTests.length - deletedTests.size };
}
