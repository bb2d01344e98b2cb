// The contenders of a comparison: temporary projects that run with the same browser and worker count.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { RunResults, ScenarioResult } from '../../src/model/run-results.ts';
import { type NodeRun, runNode } from '../support/process.ts';
import { BROWSER_PATH, CLI_PATH, createTemporaryProject, type Files, PLAYWRIGHT_CLI_PATH } from '../support/project.ts';
import { createRange, runTasksAlternately } from '../support/timing.ts';

export const WORKER_COUNT = 2;

export interface SpecFiles {
  /** The test files, duplicated `copyCount` times to increase the test count. */
  tests: Files;
  support?: Files;
  /** The support modules whose exports are custom step definitions. */
  stepModules?: string[];
  /** True if the support file login.setup.ts writes a storage state. */
  hasStoredLogin?: boolean;
}

/** Only cortex-test's results include the fields picked from ScenarioResult. */
type TestOutcome = { name: string; status: string } & Partial<Pick<ScenarioResult, 'failure' | 'events' | 'steps'>>;

export interface SuiteRun extends NodeRun {
  tests: TestOutcome[];
}

export interface Contender {
  cwd: string;
  /** Populates the compilation caches, so that timed runs exclude first-run compilation. */
  warmUpCaches(url: string): Promise<unknown>;
  runSuite(url: string, options?: { args?: string[]; shouldSampleMemory?: boolean }): Promise<SuiteRun>;
}

interface ExpectedCounts {
  testCount: number;
  failureCount?: number;
}

function expandSpecFiles({ tests, support = {} }: SpecFiles, copyCount: number): Files {
  const copies = Object.entries(tests).flatMap(([name, text]) =>
    createRange(copyCount).map((copyIndex): [string, string] => [name.replace('.', `-${copyIndex}.`), text]),
  );
  return Object.fromEntries([...copies, ...Object.entries(support)].map(([name, text]) => [`specs/${name}`, text]));
}

function createContender<Report>(
  command: string[],
  files: Files,
  reportFile: string,
  listTests: (report: Report) => TestOutcome[],
): Contender {
  const cwd = createTemporaryProject(files);
  const reportPath = join(cwd, reportFile);
  const createEnvironment = (url: string): Record<string, string | undefined> => ({
    BENCH_URL: url,
    CORTEX_BROWSER: BROWSER_PATH,
    CRM_PASSWORD: 'tulip-harbor-42',
  });
  return {
    cwd,
    warmUpCaches: (url) => runNode([...command, '--list'], { cwd, env: createEnvironment(url) }),
    async runSuite(url, { args = [], shouldSampleMemory } = {}) {
      rmSync(reportPath, { force: true });
      const env = createEnvironment(url);
      const run = await runNode([...command, ...args], { cwd, env, expectedExitCodes: [0, 1], shouldSampleMemory });
      return { ...run, tests: listTests(JSON.parse(readFileSync(reportPath, 'utf8'))) };
    },
  };
}

/** Creates a contender that runs cortex-test with its default settings and reporters. */
export function createCortexContender(
  specFiles: SpecFiles,
  { copyCount = 1, reuseTabs }: { copyCount?: number; reuseTabs?: boolean } = {},
): Contender {
  const { stepModules = [] } = specFiles;
  const config = `import { defineConfig } from 'cortex-test';
${stepModules.map((file, index) => `import * as module${index} from './specs/${file}';`).join('\n')}
const steps = [${stepModules.map((_, index) => `module${index}`)}].flatMap(Object.values);
export default defineConfig({
  testDir: 'specs', fullyParallel: true, workers: ${WORKER_COUNT},
  use: { baseURL: process.env.BENCH_URL, cortexOptions: { steps, reuseTabs: ${reuseTabs} } },
});`;
  const files = { ...expandSpecFiles(specFiles, copyCount), 'playwright.config.ts': config };
  return createContender([CLI_PATH], files, 'cortex-report/results.json', ({ scenarios }: RunResults) => scenarios);
}

function listPlaywrightTests({ specs = [], suites = [] }: Partial<JSONReportSuite>): TestOutcome[] {
  const outcomes = specs.map(({ title, tests }) => ({
    name: title,
    status: tests[0]?.results[0]?.status ?? 'skipped',
  }));
  return [...outcomes, ...suites.flatMap(listPlaywrightTests)];
}

/**
 * Creates a Playwright Test contender with action and assertion timeouts equal to the step timeout, and no HTML report.
 */
export function createPlaywrightContender(specFiles: SpecFiles, { copyCount = 1, timeoutMs = 5000 } = {}): Contender {
  const { hasStoredLogin } = specFiles;
  const config = `import { defineConfig } from '@playwright/test';
export default defineConfig({
  testDir: 'specs', fullyParallel: true, workers: ${WORKER_COUNT},
  reporter: [['list'], ['json', { outputFile: 'results.json' }]],
  globalSetup: ${hasStoredLogin && "'./specs/login.setup.ts'"},
  expect: { timeout: ${timeoutMs} },
  use: {
    baseURL: process.env.BENCH_URL, storageState: ${hasStoredLogin && "'login.json'"},
    actionTimeout: ${timeoutMs}, navigationTimeout: 30000,
    launchOptions: { executablePath: process.env.CORTEX_BROWSER },
  },
});`;
  const files = { ...expandSpecFiles(specFiles, copyCount), 'playwright.config.ts': config };
  return createContender<JSONReport>([PLAYWRIGHT_CLI_PATH, 'test'], files, 'results.json', listPlaywrightTests);
}

/**
 * Throws unless the pass and failure counts of `run` match `testCount` and `failureCount`. Otherwise its duration is
 * not comparable.
 */
export function assertTestCounts(run: SuiteRun, { testCount, failureCount = 0 }: ExpectedCounts): SuiteRun {
  const countTests = (status: string): number => run.tests.filter((test) => test.status === status).length;
  const [passedCount, failedCount] = [countTests('passed'), countTests('failed')];
  if (passedCount === testCount - failureCount && failedCount === failureCount) return run;
  const expectedCountsText = `${testCount - failureCount} to pass and ${failureCount} to fail`;
  throw new Error(`Expected ${expectedCountsText}, not ${passedCount} and ${failedCount}:\n${run.output.slice(-6000)}`);
}

/** Runs `contenders` against `url` alternately, and returns their verified runs by name. */
export async function runContenders<Name extends string>(
  contenders: Record<Name, Contender>,
  options: ExpectedCounts & { url: string; runCount: number; shouldSampleMemory?: boolean },
): Promise<Record<Name, SuiteRun[]>> {
  const { url, runCount, shouldSampleMemory } = options;
  const tasks = {} as Record<Name, () => Promise<SuiteRun>>;
  for (const [name, contender] of Object.entries<Contender>(contenders)) {
    await contender.warmUpCaches(url);
    tasks[name as Name] = async () => assertTestCounts(await contender.runSuite(url, { shouldSampleMemory }), options);
  }
  return runTasksAlternately(tasks, runCount);
}
