// Compares whole suites with the same tests hand-written in Playwright. --suite NAME selects one, and is repeatable.
import { deepStrictEqual } from 'node:assert';
import {
  type Contender,
  createCortexContender,
  createPlaywrightContender,
  runContenders,
  type SuiteRun,
  WORKER_COUNT,
} from './suites/contenders.ts';
import { SUITES, type Suite } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatMb, formatRatio, printMetric } from './support/output.ts';
import { computeDurationRatio, summarizeDurations, summarizeValues } from './support/timing.ts';

const flags = parseBenchmarkFlags();

/** Creates `testCount` tests that only open a context and load the first page. */
function createBaselineContender({ playwrightTests, startPath }: Suite, testCount: number): Contender {
  const spec = `import { test } from '@playwright/test';
for (let index = 0; index < ${testCount}; index++) test('Load ' + index, async ({ page }) => void (await page.goto('${startPath}')));`;
  return createPlaywrightContender({ ...playwrightTests, tests: { 'baseline.spec.ts': spec } });
}

function printPeakMemory(runs: Record<'cortex' | 'playwright', SuiteRun[]>): void {
  const getPeakMemoryMb = ([run]: SuiteRun[]): number => Math.max(0, ...(run?.samplesMb ?? []));
  const [cortexMb, playwrightMb] = [getPeakMemoryMb(runs.cortex), getPeakMemoryMb(runs.playwright)];
  if (cortexMb === 0) return;
  printMetric('Peak memory, Playwright', playwrightMb, { formatValue: formatMb });
  printMetric('Peak memory, cortex-test', cortexMb, { formatValue: formatMb, max: playwrightMb });
}

/** Sums, over all scenarios, the time during which at least one request was pending. No runner can avoid that time. */
function computeNetworkWaitMs({ tests }: SuiteRun): number {
  let totalMs = 0;
  for (const { events = [], steps = [] } of tests) {
    const intervals = [
      ...events
        .filter((event) => event.type === 'request')
        .map(({ atMs, durationMs }) => ({ startMs: atMs - durationMs, durationMs })),
      ...steps.filter(({ verb }) => verb === 'request'),
    ];
    let countedUntilMs = 0;
    for (const { startMs, durationMs } of intervals.sort((left, right) => left.startMs - right.startMs)) {
      totalMs += Math.max(0, startMs + durationMs - Math.max(startMs, countedUntilMs));
      countedUntilMs = Math.max(countedUntilMs, startMs + durationMs);
    }
  }
  return totalMs;
}

const listStatuses = ([run]: SuiteRun[]): string[] | undefined =>
  run?.tests.map(({ name, status }) => `${name}: ${status}`).sort();

async function measureSuite(name: string, suite: Suite): Promise<void> {
  const copyCount = flags.isQuick ? 1 : suite.copyCount;
  const [testCount, failureCount] = [suite.testCount * copyCount, (suite.failureCount ?? 0) * copyCount];
  console.log(`\n${suite.title} (${name}): ${testCount} tests${failureCount ? `, of which ${failureCount} fail` : ''}`);
  const { url, close } = await suite.startApp();
  const contenders = {
    playwright: createPlaywrightContender(suite.playwrightTests, { copyCount }),
    cortex: createCortexContender(suite.scenarios, { copyCount }),
  };
  const options = { url, testCount, failureCount };
  // Memory sampling uses CPU time, so it has a separate, untimed run.
  const sampledRuns = await runContenders(contenders, { ...options, runCount: 1, shouldSampleMemory: true });
  const { cortex, playwright } = await runContenders(contenders, { ...options, runCount: flags.runCount });
  const { baseline } = await runContenders(
    { baseline: createBaselineContender(suite, testCount) },
    { url, runCount: 1, testCount },
  );
  close();
  deepStrictEqual(listStatuses(cortex), listStatuses(playwright));
  printMetric('Hand-written Playwright', summarizeDurations(playwright));
  printMetric('cortex-test', summarizeDurations(cortex));
  printMetric('Baseline: a new context and the first page load', summarizeDurations(baseline));
  printMetric(
    'Network wait time per worker',
    summarizeValues(cortex.map((run) => computeNetworkWaitMs(run) / WORKER_COUNT)),
  );
  printMetric('Speed-up', computeDurationRatio(playwright, cortex), {
    formatValue: formatRatio,
    min: suite.targetSpeedup,
  });
  printPeakMemory(sampledRuns);
}

const suiteNames = flags.suite ?? Object.keys(SUITES);
if (suiteNames.some((name) => !Object.hasOwn(SUITES, name))) {
  console.error(`--suite must be one of ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}
for (const name of suiteNames) await measureSuite(name, SUITES[name] as Suite);
