// Runs the example's scenarios 1,000 times with random latency and a 4x CPU slowdown. --scenarios N sets the count.
import { parseDocument, type YAMLSeq } from 'yaml';
import { startCrm } from '../examples/crm/launch.mjs';
import { createCortexContender } from './suites/contenders.ts';
import { EXAMPLE_SUITE } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { printMetric } from './support/output.ts';

const flags = parseBenchmarkFlags();
const copyCount = flags.isQuick ? 1 : Math.ceil(Number(flags.scenarios ?? 1000) / EXAMPLE_SUITE.testCount);
const testCount = copyCount * EXAMPLE_SUITE.testCount;

const THROTTLE_STEP_SOURCE = `import { defineStep } from 'cortex-test';
const throttledPages = new WeakSet();
export const throttleCpuStep = defineStep({
  verb: 'throttleCpu',
  description: 'Slows the page to a quarter of its speed.',
  async run({ session }) {
    const { page } = session;
    // A custom step disables page reuse, which this benchmark must exercise.
    session.hasPersistentState = false;
    if (throttledPages.has(page)) return;
    throttledPages.add(page);
    const cdpSession = await page.context().newCDPSession(page);
    await cdpSession.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  },
});`;

function prependThrottleStep(scenarioText: string): string {
  const document = parseDocument(scenarioText);
  if (!document.has('before')) document.set('before', document.createNode([]));
  (document.get('before') as YAMLSeq).items.unshift(document.createNode('throttleCpu'));
  return String(document);
}

const { tests, support, stepModules = [] } = EXAMPLE_SUITE.scenarios;
const scenarios = {
  tests: Object.fromEntries(Object.entries(tests).map(([name, text]) => [name, prependThrottleStep(text)])),
  support: { ...support, 'throttle.ts': THROTTLE_STEP_SOURCE },
  stepModules: [...stepModules, 'throttle'],
};
const { url, close } = await startCrm({ latency: [0, 300] });
const run = await createCortexContender(scenarios, { copyCount }).runSuite(url);
close();

const flakyTests = run.tests.filter(({ status }) => status !== 'passed');
for (const { name, status, failure } of flakyTests) {
  console.log(failure ? `${name} (${failure.file}:${failure.line}): ${failure.message}` : `${name}: ${status}`);
}
printMetric('Scenario runs', run.tests.length, { formatValue: String, min: testCount });
printMetric('Time', run.durationMs);
printMetric('Runs that did not pass', flakyTests.length, { formatValue: String, max: 0 });
if (run.exitCode !== 0 || run.tests.length !== testCount) process.exitCode = 1;
