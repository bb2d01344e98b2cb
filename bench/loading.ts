// Measures the load time of 1,000 scenario files and 10,000 data rows, and the --watch rerun latency.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatRatio, printMetric } from './support/output.ts';
import { type NodeRun, runNode } from './support/process.ts';
import { CLI_PATH, createTemporaryProject, type Files, writeFiles } from './support/project.ts';
import { createRange, runTasksAlternately, summarizeDurations, summarizeValues } from './support/timing.ts';

const { isQuick, runCount } = parseBenchmarkFlags();

const formatScenario = (name: string): string => `name: Create ${name}
tags: [smoke]
vars: { plan: Pro }
steps:
  - open: /customers
  - expectScreen: customer-list
  - executeAction: new-customer
  - fillForm: { name: "${name}", plan: "\${plan}", newsletter: true }
    in: customer-form
  - executeAction: save-customer
  - assertSuccess:
      - route.changed: /customers/:id
      - toast.contains: created
`;

function createScenarioFiles(fileCount: number): Files {
  return Object.fromEntries(
    createRange(fileCount).map((index) => [`specs/${index % 20}/${index}.yaml`, formatScenario(`Company ${index}`)]),
  );
}

function createDataDrivenFiles(rowCount: number): Files {
  const rows = createRange(rowCount).map((index) => `Company ${index},Oslo\n`);
  return {
    'specs/rows.yaml': `each: rows.csv\n${formatScenario('${company}')}`,
    'specs/rows.csv': `company,city\n${rows.join('')}`,
  };
}

/** Returns the median process duration for each of `scenarioCounts`, which must be in ascending order. */
async function measureProjectDurations(
  args: string[],
  createFiles: (scenarioCount: number) => Files,
  scenarioCounts: number[],
): Promise<number[]> {
  const tasks: Record<string, () => Promise<NodeRun>> = {};
  for (const scenarioCount of scenarioCounts) {
    const cwd = createTemporaryProject(createFiles(scenarioCount));
    tasks[scenarioCount] = async () => {
      const run = await runNode([CLI_PATH, ...args], { cwd });
      if (new RegExp(`\\b${scenarioCount} (scenario|test)`).test(run.output)) return run;
      throw new Error(`Expected ${scenarioCount} scenarios:\n${run.output.slice(-500)}`);
    };
  }
  return Object.values(await runTasksAlternately(tasks, runCount)).map((runs) => summarizeDurations(runs).median);
}

async function measureFileLoading(fileCount: number): Promise<void> {
  const [baselineMs = 0, totalMs = 0] = await measureProjectDurations(['check'], createScenarioFiles, [1, fileCount]);
  printMetric(`check of ${fileCount} files, whole process`, totalMs);
  printMetric(`Loading ${fileCount} files, compared with one file`, totalMs - baselineMs, { max: 1000 });
  const [listBaselineMs = 0, listTotalMs = 0] = await measureProjectDurations(['--list'], createScenarioFiles, [
    1,
    fileCount,
  ]);
  printMetric('The same, declared as Playwright tests', listTotalMs - listBaselineMs);
}

async function measureRowLoading(rowCount: number): Promise<void> {
  const rowCounts = [1, rowCount / 2, rowCount];
  const [baselineMs = 0, halfMs = 0, totalMs = 0] = await measureProjectDurations(
    ['--list'],
    createDataDrivenFiles,
    rowCounts,
  );
  printMetric(`Loading ${rowCount} rows as tests, compared with one row`, totalMs - baselineMs);
  printMetric('Duration ratio at 2x row count', (totalMs - baselineMs) / (halfMs - baselineMs), {
    formatValue: formatRatio,
    max: 2.5,
  });
}

async function measureWatchDelay(fileCount: number): Promise<void> {
  const server = createServer((_, response) => response.end('Hello')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const skippedFiles = Object.entries(createScenarioFiles(fileCount)).map(([file, text]) => [
    file,
    `skip: only loaded\n${text}`,
  ]);
  const cwd = createTemporaryProject({ ...Object.fromEntries(skippedFiles), 'specs/saved.yaml': 'steps: [open: /]' });
  const args = [CLI_PATH, '--watch', '--base-url', `http://127.0.0.1:${(server.address() as AddressInfo).port}`];
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  const waitForOutput = async (text: string): Promise<void> => {
    while (!output.includes(text)) await once(child.stdout, 'data', { signal: AbortSignal.timeout(120_000) });
    output = output.slice(output.indexOf(text) + text.length);
  };
  const rerunDelaysMs: number[] = [];
  const pageLoadDelaysMs: number[] = [];
  try {
    for (const runIndex of createRange(runCount)) {
      await waitForOutput('Watching');
      const savedAtMs = performance.now();
      writeFiles(cwd, { 'specs/saved.yaml': `steps: [open: /${runIndex}]` });
      const pageLoad = once(server, 'request').then(() => pageLoadDelaysMs.push(performance.now() - savedAtMs));
      await waitForOutput('Running 1 scenario');
      rerunDelaysMs.push(performance.now() - savedAtMs);
      await pageLoad;
    }
  } finally {
    child.kill('SIGINT');
    await once(child, 'exit');
    server.close();
  }
  printMetric(`Latency from file save to rerun, with ${fileCount} files`, summarizeValues(rerunDelaysMs), {
    max: 1500,
  });
  printMetric('Latency from file save to first page load', summarizeValues(pageLoadDelaysMs));
}

await measureFileLoading(isQuick ? 50 : 1000);
await measureRowLoading(isQuick ? 400 : 10_000);
await measureWatchDelay(isQuick ? 10 : 1000);
