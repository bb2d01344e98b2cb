// Measures the reporting overhead of a passing run, and the write and load times of a report of 5,000 scenarios.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from '@playwright/test';
import { createCortexContender } from './suites/contenders.ts';
import { LIGHT_SUITE } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatMb, printMetric } from './support/output.ts';
import { type NodeRun, runNode } from './support/process.ts';
import { BROWSER_PATH, createTemporaryProject, PLAYWRIGHT_CLI_PATH } from './support/project.ts';
import {
  computeDurationRatio,
  measureDurationMs,
  runTasksAlternately,
  type Statistics,
  summarizeDurations,
  summarizeValues,
} from './support/timing.ts';

const { isQuick, runCount } = parseBenchmarkFlags();

/** Both variants record the timeline, because test results depend on it. */
async function measureReportingOverhead(): Promise<void> {
  const { url, close } = await LIGHT_SUITE.startApp();
  const copyCount = isQuick ? 1 : 5;
  const { cwd, warmUpCaches } = createCortexContender(LIGHT_SUITE.scenarios, { copyCount });
  const env = { BENCH_URL: url, CORTEX_BROWSER: BROWSER_PATH };
  const runPlaywright = (...flags: string[]): Promise<NodeRun> =>
    runNode([PLAYWRIGHT_CLI_PATH, 'test', ...flags], { cwd, env });
  await warmUpCaches(url);
  const { full, dot } = await runTasksAlternately(
    { full: () => runPlaywright(), dot: () => runPlaywright('--reporter=dot') },
    runCount,
  );
  close();
  const testCount = LIGHT_SUITE.testCount * copyCount;
  printMetric(`${testCount} passing scenarios with Playwright's dot reporter`, summarizeDurations(dot));
  printMetric('With the terminal output and report directory', summarizeDurations(full));
  const overheadPercent = 100 * (computeDurationRatio(full, dot) - 1);
  printMetric('Reporting overhead', overheadPercent, { formatValue: (percent) => `${percent.toFixed(1)}%`, max: 5 });
}

async function measureReportLoadMs(browser: Browser, projectDirectory: string, scenarioCount: number): Promise<number> {
  await using page = await browser.newPage();
  const durationMs = await measureDurationMs(async () => {
    await page.goto(pathToFileURL(join(projectDirectory, 'cortex-report', 'index.html')).href);
    await page.locator('.waterfall').waitFor();
  });
  await page.locator('h1', { hasText: `of ${scenarioCount} scenarios` }).waitFor();
  return durationMs;
}

async function measureLargeReport(): Promise<void> {
  const scenarioCount = isQuick ? 200 : 5000;
  const cwd = createTemporaryProject();
  await using browser = await chromium.launch({ executablePath: BROWSER_PATH });
  const results: Record<'writeMs' | 'peakMb' | 'loadMs', number>[] = [];
  while (results.length < runCount) {
    const { output } = await runNode([join(import.meta.dirname, 'report', 'generated-run.ts'), String(scenarioCount)], {
      cwd,
    });
    const loadMs = await measureReportLoadMs(browser, cwd, scenarioCount);
    results.push({ ...JSON.parse(output.trim().split('\n').at(-1) ?? ''), loadMs });
  }
  const summarizeField = (key: keyof (typeof results)[number]): Statistics =>
    summarizeValues(results.map((result) => result[key]));
  printMetric(`Writing a report of ${scenarioCount} generated scenarios`, summarizeField('writeMs'), { max: 5000 });
  printMetric('Peak memory', summarizeField('peakMb'), { formatValue: formatMb, max: 500 });
  printMetric('Report load time until the first timeline renders', summarizeField('loadMs'), { max: 2000 });
}

await measureReportingOverhead();
await measureLargeReport();
