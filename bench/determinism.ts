// Checks that 20 snapshots of the example and 5 of an unannotated MUI app are byte-identical. --snapshots N sets both counts.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startCrm } from '../examples/crm/launch.mjs';
import type { DriftReport } from '../src/model/drift-report.ts';
import { assertTestCounts, createCortexContender } from './suites/contenders.ts';
import { type AppServer, EXAMPLE_SUITE, HEAVY_SUITE, type Suite } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { printMetric } from './support/output.ts';
import { createRange } from './support/timing.ts';

const flags = parseBenchmarkFlags();

/** Returns every line of every file in `directory`, prefixed with the file's name. */
function readContractLines(directory: string): string[] {
  return readdirSync(directory).flatMap((name) =>
    readFileSync(join(directory, name), 'utf8')
      .split('\n')
      .map((line) => `${name}: ${line}`),
  );
}

async function checkDeterminism(
  title: string,
  { scenarios, testCount }: Suite,
  defaultSnapshotCount: number,
  startApp: (runIndex: number) => Promise<AppServer>,
): Promise<void> {
  const snapshotCount = Number(flags.snapshots ?? (flags.isQuick ? 2 : defaultSnapshotCount));
  const contender = createCortexContender(scenarios);
  const contractsDirectory = join(contender.cwd, 'contracts');
  const runCommand = async (runIndex: number, command: string[]): Promise<void> => {
    const { url, close } = await startApp(runIndex);
    const args = [...command, '--workers', String(1 + (runIndex % 2))];
    assertTestCounts(await contender.runSuite(url, { args }).finally(close), { testCount });
  };
  const snapshots: string[][] = [];
  for (const runIndex of createRange(snapshotCount)) {
    rmSync(contractsDirectory, { recursive: true, force: true });
    await runCommand(runIndex, ['snapshot']);
    snapshots.push(readContractLines(contractsDirectory));
  }
  const [baselineLines = []] = snapshots;
  const differingSnapshots = snapshots.filter((lines) => lines.join('\n') !== baselineLines.join('\n'));
  for (const line of new Set(differingSnapshots.flat()).difference(new Set(baselineLines))) console.log(line);
  printMetric(`${title}: identical snapshots`, snapshotCount - differingSnapshots.length, {
    formatValue: String,
    min: snapshotCount,
  });

  await runCommand(snapshotCount, []);
  const { changes }: DriftReport = JSON.parse(readFileSync(join(contender.cwd, 'cortex-report/drift.json'), 'utf8'));
  for (const { message } of changes) console.log(message);
  printMetric(`${title}: drift changes in a subsequent run`, changes.length, { formatValue: String, max: 0 });
  if (differingSnapshots.length + changes.length > 0) process.exitCode = 1;
}

await checkDeterminism('The example', EXAMPLE_SUITE, 20, (runIndex) =>
  startCrm({ seed: runIndex + 1, latency: [0, 300] }),
);
await checkDeterminism('The MUI app', HEAVY_SUITE, 5, HEAVY_SUITE.startApp);
