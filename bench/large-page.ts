// Compares step durations with getByRole on 10,000 and 100,000 elements, and measures the injected script's rendering
// overhead.
import { chromium, expect, type Locator, type Page } from '@playwright/test';
import type { Cortex } from '../src/index.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatRatio, printMetric } from './support/output.ts';
import { BROWSER_PATH, importEntryPoint } from './support/project.ts';
import {
  computeDurationRatio,
  measureDurationMs,
  runTasksAlternately,
  summarizeDurations,
  summarizeValues,
} from './support/timing.ts';

const { attach } = await importEntryPoint<typeof import('../src/index.ts')>('index');
const { isQuick, runCount } = parseBenchmarkFlags(5);
const ROW_COUNT = isQuick ? 100 : 1000;

/** Each row has ten elements. */
const renderPage = (rowCount: number): string => `<!doctype html><title>Orders</title><main><h1>Orders</h1>
  <label>Note <input></label> <button id="save">Save note</button> <p role="status"></p>
  <table style="table-layout: fixed; width: 900px"><thead><tr><th>Order<th>State<th>Round<th></thead><tbody></tbody></table></main>
  <script>
    const body = document.querySelector('tbody');
    const formatRow = (n, round) => '<tr class="row"><td>Order ' + n + '.<td><span class="tag">open</span><td>' + round +
      '<td><a href="#' + n + '">View</a> <button><span>Edit</span></button>';
    const drawTable = (round) => { body.innerHTML = Array.from({ length: ${rowCount} }, (_, n) => formatRow(n, round)).join('') };
    let clickCount = 0;
    document.onclick = () => { document.querySelector('p').textContent = 'Clicked ' + ++clickCount };
    drawTable(0);
    // Each round rebuilds the table, changes 100 cells in separate tasks, and waits for layout.
    window.measureRendering = async () => {
      const start = performance.now();
      for (let round = 1; round <= 3; round++) {
        drawTable(round);
        await new Promise(requestAnimationFrame);
        for (let n = 0; n < 100; n++) {
          body.rows[n].cells[2].textContent = n;
          body.rows[n].className = 'row changed';
          await scheduler.postTask(() => {});
        }
        await new Promise(requestAnimationFrame);
      }
      return performance.now() - start;
    };
  </script>`;

const browser = await chromium.launch({ executablePath: BROWSER_PATH });

/** Calls `preparePage` before the page loads. */
async function openPage<Result>(
  rowCount: number,
  preparePage: (page: Page) => Promise<Result>,
): Promise<[Page, Result]> {
  const page = await browser.newPage();
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: renderPage(rowCount) }));
  const result = await preparePage(page);
  await page.goto('http://localhost/');
  return [page, result];
}

const attachCortex = (page: Page): Promise<Cortex> => attach(page, { stepTimeout: '60s' });
const skipPreparation = async (): Promise<void> => {};

const ORDER_TEXT = `Order ${ROW_COUNT / 2}.`;
const ROW_PATTERNS = [/State/, ...Array.from({ length: ROW_COUNT }, (_, index) => new RegExp(`Order ${index}\\.open`))];
const MAX_TABLE_CHECK_MS = 100;
const getOrderRow = (page: Page): Locator => page.getByRole('row').filter({ hasText: ORDER_TEXT });
const STEP_PAIRS: Record<
  string,
  [(cortex: Cortex, rowCount: number) => Promise<unknown>, (page: Page) => Promise<unknown>]
> = {
  'click a button': [
    (cortex) => cortex.executeAction('Save note'),
    (page) => page.getByRole('button', { name: 'Save note' }).click(),
  ],
  "click a row's button": [
    (cortex) => cortex.executeAction('Edit', { in: { text: ORDER_TEXT } }),
    (page) => getOrderRow(page).getByRole('button', { name: 'Edit' }).click(),
  ],
  'fill a field': [
    (cortex) => cortex.fillForm({ Note: 'hello' }),
    (page) => page.getByRole('textbox', { name: 'Note' }).fill('hello'),
  ],
  'check a text': [
    (cortex) => cortex.expectText(ORDER_TEXT),
    (page) => expect(page.getByRole('cell', { name: ORDER_TEXT })).toBeVisible(),
  ],
  'count the rows': [
    (cortex, rowCount) => cortex.expectEntity('row', { count: rowCount }),
    (page) => expect(page.getByRole('row')).toHaveCount(ROW_COUNT + 1),
  ],
  'check a table': [
    (cortex, rowCount) =>
      cortex.expectTable('table', {
        rowCount,
        sortedBy: { Order: 'ascending' },
        containsRows: [{ Order: ORDER_TEXT, State: 'open' }],
      }),
    (page) => expect(page.getByRole('row')).toHaveText(ROW_PATTERNS),
  ],
};

const [cortexPage, cortex] = await openPage(ROW_COUNT, attachCortex);
const [plainPage] = await openPage(ROW_COUNT, skipPreparation);
const [tenfoldPage, tenfoldCortex] = await openPage(ROW_COUNT * 10, attachCortex);
for (const [name, [runCortexStep, runPlaywrightStep]] of Object.entries(STEP_PAIRS)) {
  const durationsMs = await runTasksAlternately(
    {
      cortex: () => measureDurationMs(() => runCortexStep(cortex, ROW_COUNT)),
      playwright: () => measureDurationMs(() => runPlaywrightStep(plainPage)),
      tenfold: () => measureDurationMs(() => runCortexStep(tenfoldCortex, ROW_COUNT * 10)),
    },
    runCount,
  );
  const [cortexTimes, playwrightTimes] = [summarizeValues(durationsMs.cortex), summarizeValues(durationsMs.playwright)];
  printMetric(`${name}: getByRole`, playwrightTimes);
  const maxMs = name === 'check a table' ? MAX_TABLE_CHECK_MS : playwrightTimes.median;
  printMetric(`${name}: cortex-test`, cortexTimes, { max: maxMs });
  const growthRatio = summarizeValues(durationsMs.tenfold).median / cortexTimes.median;
  printMetric(`${name}: at 10x page size`, growthRatio, { formatValue: formatRatio, max: 10 });
}
for (const page of [cortexPage, plainPage, tenfoldPage]) await page.close();

/** Opens a new page per measurement, because a page renders more slowly after the step benchmarks have run on it. */
async function measureRendering(preparePage: (page: Page) => Promise<unknown>): Promise<{ durationMs: number }> {
  const [page] = await openPage(ROW_COUNT, preparePage);
  return { durationMs: await page.evaluate<number>('measureRendering()').finally(() => page.close()) };
}
const { injected, plain } = await runTasksAlternately(
  { injected: () => measureRendering(attachCortex), plain: () => measureRendering(skipPreparation) },
  runCount * 2,
);
printMetric('rendering without the injected script', summarizeDurations(plain));
printMetric('rendering with the injected script', computeDurationRatio(injected, plain), {
  formatValue: formatRatio,
  max: 1.1,
});
await browser.close();
