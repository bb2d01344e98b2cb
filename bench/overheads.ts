// Compares the fixture with YAML and start-up time with Playwright's, and measures memory over 1,000 scenarios.
import { createCortexContender, createPlaywrightContender, runContenders } from './suites/contenders.ts';
import { LIGHT_SUITE } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatMb, formatRatio, printMetric } from './support/output.ts';
import { readRepositoryFiles } from './support/project.ts';
import { computeDurationRatio, summarizeDurations, summarizeValues } from './support/timing.ts';

const { isQuick, runCount } = parseBenchmarkFlags();
const { url, close } = await LIGHT_SUITE.startApp();

const SHORT_SCENARIO = 'steps:\n  - open: /\n  - executeAction: New order\n  - expectScreen: Contact\n';
const SHORT_TEST = `import { expect, test } from '@playwright/test';
test('Start an order', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'New order' }).click();
  await expect(page.getByRole('heading', { name: 'Contact' })).toBeVisible();
});`;

async function compareFixtureWithYaml(): Promise<void> {
  const copyCount = isQuick ? 1 : 10;
  const [fixtureSource = ''] = Object.values(readRepositoryFiles('bench/suites/light', ['order.fixture.ts']));
  const contenders = {
    yaml: createCortexContender(LIGHT_SUITE.scenarios, { copyCount }),
    newContexts: createCortexContender(LIGHT_SUITE.scenarios, { copyCount, reuseTabs: false }),
    fixture: createCortexContender({ tests: { 'order.spec.ts': fixtureSource } }, { copyCount }),
  };
  const testCount = LIGHT_SUITE.testCount * copyCount;
  const { yaml, newContexts, fixture } = await runContenders(contenders, { url, runCount, testCount });
  printMetric(`${testCount} scenarios in YAML`, summarizeDurations(yaml));
  printMetric('YAML with a new context per test, as in fixture tests', summarizeDurations(newContexts));
  printMetric('The same steps through the fixture', summarizeDurations(fixture));
  const ratioOptions = { formatValue: formatRatio, max: 1 };
  printMetric('Fixture over YAML', computeDurationRatio(fixture, yaml), ratioOptions);
  printMetric('Ratio of fixture to YAML with new contexts', computeDurationRatio(fixture, newContexts), ratioOptions);
}

async function measureStartup(): Promise<void> {
  const contenders = {
    playwright: createPlaywrightContender({ tests: { 'short.spec.ts': SHORT_TEST } }),
    cortex: createCortexContender({ tests: { 'short.yaml': SHORT_SCENARIO } }),
  };
  // Short runs have a high variance, so the run count is tripled.
  const runs = await runContenders(contenders, { url, runCount: isQuick ? 1 : runCount * 3, testCount: 1 });
  const [playwrightTimes, cortexTimes] = [summarizeDurations(runs.playwright), summarizeDurations(runs.cortex)];
  printMetric('One Playwright test', playwrightTimes);
  printMetric('One scenario', cortexTimes);
  printMetric('Added start-up', cortexTimes.median - playwrightTimes.median, { max: 300 });
}

async function measureMemoryGrowth(): Promise<void> {
  const testCount = isQuick ? 30 : 1000;
  const cortex = createCortexContender({ tests: { 'short.yaml': SHORT_SCENARIO } }, { copyCount: testCount });
  const runs = await runContenders({ cortex }, { url, runCount: 1, shouldSampleMemory: true, testCount });
  const samplesMb = runs.cortex[0]?.samplesMb ?? [];
  if (samplesMb.length === 0) return console.log('  Memory is measured on Linux only.');
  const getMedianMemoryMb = (startFraction: number, endFraction: number): number =>
    summarizeValues(samplesMb.slice(samplesMb.length * startFraction, Math.ceil(samplesMb.length * endFraction)))
      .median;
  const [earlyMb, lateMb] = [getMedianMemoryMb(0.15, 0.35), getMedianMemoryMb(0.75, 0.95)];
  printMetric(`Initial memory usage in a run of ${testCount} scenarios`, earlyMb, { formatValue: formatMb });
  printMetric('Final memory usage', lateMb, { formatValue: formatMb });
  printMetric('Peak memory', Math.max(...samplesMb), { formatValue: formatMb });
  printMetric('Ratio of final to initial memory usage', lateMb / earlyMb, { formatValue: formatRatio, max: 1.1 });
}

await compareFixtureWithYaml();
await measureStartup();
await measureMemoryGrowth();
close();
