// Passes a generated run to the built reporter, as Playwright would, and prints the duration and peak memory.
// Usage: node generated-run.ts SCENARIO_COUNT. Writes cortex-report/ in the working directory.
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import type { FullConfig, Suite, TestCase } from '@playwright/test/reporter';

const { default: CortexReporter }: typeof import('../../reporters/index.ts') = await import(
  import.meta.resolve('cortex-test/reporter')
);
const STEP_COUNT = 15;
const FAILURE_INTERVAL = 50;
const SCREENSHOT_SIZE_BYTES = 80_000;

function createTimeline(testIndex: number, file: string, isFailed: boolean): object {
  const steps = Array.from({ length: STEP_COUNT }, (_, index) => ({
    index,
    verb: 'executeAction',
    title: `executeAction save-customer-${testIndex}-${index}`,
    source: { file, line: 4 + index, column: 5 },
    startMs: index * 40 + (testIndex % 13),
    durationMs: 20 + (testIndex % 17),
    status: isFailed && index === STEP_COUNT - 1 ? 'failed' : 'passed',
    acting: true,
    mode: 'browserInput',
  }));
  const events = steps.flatMap(({ index, startMs }) => {
    const url = `http://localhost:3000/api/customers/${testIndex * 31 + index}`;
    return [
      {
        type: 'request',
        method: 'POST',
        url,
        status: 201,
        durationMs: 9,
        seq: 2 * index,
        atMs: startMs + 12,
        step: index,
      },
      {
        type: 'toast',
        shown: true,
        text: `Customer ${testIndex} saved`,
        seq: 2 * index + 1,
        atMs: startMs + 15,
        step: index,
      },
    ];
  });
  const failure = isFailed
    ? { kind: 'locate-failed', message: `No action "save-${testIndex}".`, step: STEP_COUNT - 1 }
    : undefined;
  return { steps, events, droppedEvents: 0, warnings: [], failure };
}

/** Returns only the fields that the reporter reads. */
function createTestCase(testIndex: number): TestCase {
  const file = resolve(`specs/area-${testIndex % 200}.yaml`);
  const isFailed = testIndex % FAILURE_INTERVAL === 0;
  const attachments = [
    { name: 'cortex-timeline', body: Buffer.from(JSON.stringify(createTimeline(testIndex, file, isFailed))) },
    ...(isFailed ? [{ name: 'cortex-screenshot', body: randomBytes(SCREENSHOT_SIZE_BYTES) }] : []),
  ];
  return {
    id: String(testIndex),
    title: `Scenario ${testIndex}`,
    location: { file, line: testIndex + 1, column: 1 },
    parent: { type: 'file', project: () => ({ name: 'chromium', metadata: {} }) },
    tags: ['@generated'],
    annotations: [],
    expectedStatus: 'passed',
    repeatEachIndex: 0,
    retries: 0,
    outcome: () => (isFailed ? 'unexpected' : 'expected'),
    results: [{ status: isFailed ? 'failed' : 'passed', retry: 0, duration: 620, errors: [], attachments }],
  } as unknown as TestCase;
}

const tests = Array.from({ length: Number(process.argv[2]) }, (_, testIndex) => createTestCase(testIndex));
const startMs = performance.now();
const reporter = new CortexReporter();
reporter.onBegin(
  { metadata: {}, reporter: [], projects: [], rootDir: resolve('.') } as unknown as FullConfig,
  { suites: [], allTests: () => tests } as unknown as Suite,
);
for (const test of tests) for (const result of test.results) reporter.onTestEnd(test, result);
await reporter.onEnd({ status: 'failed', startTime: new Date(), duration: 60_000 });
console.log(JSON.stringify({ writeMs: performance.now() - startMs, peakMb: process.resourceUsage().maxRSS / 1024 }));
