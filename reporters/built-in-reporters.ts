// Interoperation with Playwright's built-in reporters. Suite and result objects are shared, so mutations here affect
// their output.

import { relative } from 'node:path';
import type { FullConfig, Suite, TestResult } from '@playwright/test/reporter';
import { isYamlFile } from '../src/shared/read-file.ts';

/**
 * Replaces the generated stub's name in the title of each YAML file's suite, which the JUnit reporter uses as the class
 * name.
 */
export function setYamlSuiteTitles(rootSuite: Suite, { rootDir }: FullConfig): void {
  for (const suite of rootSuite.suites.flatMap((project) => project.suites)) {
    const file = suite.location?.file ?? '';
    if (isYamlFile(file)) suite.title = relative(rootDir, file);
  }
}

/** Removes Playwright's snippet from each StepFailure, whose message already contains a redacted source excerpt. */
export function removeDuplicateCodeFrames({ errors }: TestResult): void {
  for (const error of errors) if (error.message?.startsWith('StepFailure: ')) error.snippet = undefined;
}

const PROGRESS_REPORTERS = ['list', 'line', 'dot', 'failures'];
const STRUCTURED_REPORTERS = ['json', 'junit'];

function isStructuredStdoutReporter([name, options]: FullConfig['reporter'][number]): boolean {
  const isRedirected = ['FILE', 'NAME'].some((key) => process.env[`PLAYWRIGHT_${name.toUpperCase()}_OUTPUT_${key}`]);
  return STRUCTURED_REPORTERS.includes(name) && !options?.outputFile && !isRedirected;
}

/** Returns stdout, or stderr if a JSON or JUnit reporter writes to stdout. */
export function getOutputStream(config: FullConfig): NodeJS.WriteStream {
  return config.reporter.some(isStructuredStdoutReporter) ? process.stderr : process.stdout;
}

/** Returns true if `config` has a built-in reporter that prints progress and failures. */
export function hasProgressReporter(config: FullConfig): boolean {
  return config.reporter.some(([name]) => PROGRESS_REPORTERS.includes(name));
}
