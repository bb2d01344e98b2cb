// Times the steps for tables, values, bodies, time and scrolling through YAML, the fixture API and MCP.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from '@playwright/test';
import type { RunResults } from '../src/model/run-results.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { printMetric } from './support/output.ts';
import { runNode } from './support/process.ts';
import { BROWSER_PATH, CLI_PATH, createTemporaryProject, importEntryPoint } from './support/project.ts';
import { createRange, measureDurationMs, summarizeValues } from './support/timing.ts';

type RawStep = Record<string, unknown>;
/** Resolves to the durations of `runCount` executions of each of `steps`, on the page at `path`. */
type StepTimer = (path: string, steps: RawStep[]) => Promise<number[][]>;

const { attach } = await importEntryPoint<typeof import('../src/index.ts')>('index');
const { runCount } = parseBenchmarkFlags(5);
const ROW_COUNTS = [100, 1000];

const createProducts = (rowCount: number): Record<string, string>[] =>
  createRange(rowCount).map((index) => ({
    Name: `Product ${index}`,
    Price: `$${(index * 12.5).toLocaleString('en-US', { minimumFractionDigits: 2 })}`,
    Stock: String(index % 50),
    State: index % 2 ? 'Active' : 'Archived',
  }));

const renderRow = (tag: string, cells: string[]): string => `<tr>${cells.map((cell) => `<${tag}>${cell}`).join('')}`;

const renderPage = (products: Record<string, string>[]): string => `<!doctype html><html lang="en"><title>Shop</title>
  <main><h1>Shop</h1><table><caption>Products</caption><thead>${renderRow('th', Object.keys(products[0] ?? {}))}<tbody>
  ${products.map((product) => renderRow('td', Object.values(product))).join('')}</table><button>Top</button></main>`;

function createSteps(rowCount: number): Record<string, RawStep> {
  const products = createProducts(rowCount);
  const rows = products.map((product, index) => ({ ...product, Price: index * 12.5 }));
  return {
    'expectTable, all cells': { expectTable: 'Products', rows },
    'expectTable, sorted': { expectTable: 'Products', sortedBy: { Price: 'ascending' }, containsRows: rows.slice(-3) },
    expectValue: { expectValue: '$1,234.50', equals: 1234.5 },
    extract: { extract: { regex: `Product ${rowCount - 1}\\b` }, from: JSON.stringify(products) },
    retry: { retry: '5s', steps: [{ expectText: 'Shop' }] },
    scroll: { scroll: 'Top' },
    advanceClock: { advanceClock: '30m' },
    expectAccessible: { expectAccessible: null },
  };
}

const server = createServer(({ url = '' }, response) =>
  response.setHeader('content-type', 'text/html').end(renderPage(createProducts(Number(url.slice(1)) || 1))),
).listen(0, '127.0.0.1');
await once(server, 'listening');
const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function measureEachStep(steps: RawStep[], runStep: (step: RawStep) => Promise<unknown>): Promise<number[][]> {
  const durationLists: number[][] = [];
  for (const step of steps)
    durationLists.push(await Array.fromAsync(createRange(runCount), () => measureDurationMs(() => runStep(step))));
  return durationLists;
}

const timeYamlSteps: StepTimer = async (path, steps) => {
  const repeatedSteps = steps.map((step) => ({ repeat: runCount, steps: [step] }));
  const cwd = createTemporaryProject({ 'specs/a.yaml': JSON.stringify({ steps: [{ open: path }, ...repeatedSteps] }) });
  await runNode([CLI_PATH, '--base-url', baseURL], { cwd });
  const results: RunResults = JSON.parse(readFileSync(join(cwd, 'cortex-report/results.json'), 'utf8'));
  const timelineSteps = results.scenarios[0]?.steps ?? [];
  return timelineSteps
    .filter(({ verb }) => verb === 'repeat')
    .map(({ index }) => timelineSteps.filter(({ parent }) => parent === index).map(({ durationMs }) => durationMs));
};

const timeFixtureSteps: StepTimer = async (path, steps) => {
  await using browser = await chromium.launch({ executablePath: BROWSER_PATH });
  const cortex = await attach(await browser.newPage(), { baseURL });
  await cortex.open(path);
  return await measureEachStep(steps, (step) => {
    const [keyword = ''] = Object.keys(step);
    const { [keyword]: argument, ...options } = step;
    return Reflect.get(cortex, keyword)(argument ?? options, options);
  });
};

const timeMcpSteps: StepTimer = async (path, steps) => {
  const client = new Client({ name: 'bench', version: '1' });
  const args = [CLI_PATH, 'mcp', '--base-url', baseURL];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: createTemporaryProject() }));
  await client.callTool({ name: 'open', arguments: { path } });
  return measureEachStep(steps, async (step) => {
    const { isError, content } = await client.callTool({ name: 'act', arguments: { step } });
    if (isError) throw new Error(JSON.stringify(content));
  }).finally(() => client.close());
};

for (const rowCount of ROW_COUNTS) {
  const stepsByName = createSteps(rowCount);
  for (const [interfaceName, timeSteps] of Object.entries({
    YAML: timeYamlSteps,
    fixture: timeFixtureSteps,
    MCP: timeMcpSteps,
  })) {
    const durationLists = await timeSteps(`/${rowCount}`, Object.values(stepsByName));
    for (const [index, name] of Object.keys(stepsByName).entries())
      printMetric(`${rowCount} rows, ${interfaceName}: ${name}`, summarizeValues(durationLists[index] ?? []));
  }
}
server.close();
