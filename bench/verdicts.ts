// Runs the example's scenarios and their Playwright equivalents against seeded bugs and refactors. --only TEXT filters them.
import { startCrm } from '../examples/crm/launch.mjs';
import { BUGS } from './seeded/bugs.ts';
import type { Patch } from './seeded/patch.ts';
import { REFACTORS } from './seeded/refactors.ts';
import {
  assertTestCounts,
  type Contender,
  createCortexContender,
  createPlaywrightContender,
  type SuiteRun,
} from './suites/contenders.ts';
import { EXAMPLE_SUITE } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { printMetric } from './support/output.ts';

/** The timeout of both contenders, set low to reduce the duration of failing tests. */
const TIMEOUT_MS = 2000;

interface AppChange {
  name: string;
  patches: Patch[];
  /** The base name of the spec file that covers the changed code. */
  specName?: string;
}

interface DetectionCounts {
  total: number;
  cortex: number;
  playwright: number;
}

const { isQuick, only = '' } = parseBenchmarkFlags();
const cortexContender = createCortexContender(EXAMPLE_SUITE.scenarios);
const playwrightContender = createPlaywrightContender(EXAMPLE_SUITE.playwrightTests, { timeoutMs: TIMEOUT_MS });

async function runSuiteAgainstPatchedApp(contender: Contender, patches: Patch[], args: string[]): Promise<SuiteRun> {
  const { url, close } = await startCrm({ patches });
  const timeoutArgs = contender === cortexContender ? [`--step-timeout=${TIMEOUT_MS}ms`] : [];
  return contender.runSuite(url, { args: [...args, ...timeoutArgs] }).finally(close);
}

/**
 * Returns the suite's failure cause, or undefined if it passes. Runs `specName` first, because it is the most likely to
 * fail.
 */
async function findFailureCause(contender: Contender, { patches, specName }: AppChange): Promise<string | undefined> {
  const specFile = `specs/${specName}-0.${contender === cortexContender ? 'yaml' : 'spec.ts'}`;
  for (const files of specName ? [[specFile], []] : [[]]) {
    const { exitCode, tests } = await runSuiteAgainstPatchedApp(contender, patches, [...files, '--max-failures=1']);
    const failedTest = tests.find(({ status }) => status === 'failed');
    if (failedTest) return failedTest.failure?.kind ?? 'failed';
    if (exitCode !== 0) return contender === cortexContender ? 'drift' : 'failed';
  }
  return undefined;
}

function printRow(name: string, cortexCell: string, playwrightCell: string): void {
  console.log(`  ${name.padEnd(52)} ${cortexCell.padEnd(20)} ${playwrightCell}`);
}

/** Prints a row for each of `changes`, and counts those that fail each contender's suite. */
async function countDetections(title: string, changes: AppChange[], passLabel: string): Promise<DetectionCounts> {
  const selectedChanges = changes
    .filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()))
    .slice(0, isQuick ? 1 : undefined);
  const counts = { total: selectedChanges.length, cortex: 0, playwright: 0 };
  printRow(title, 'cortex-test', 'Playwright');
  for (const change of selectedChanges) {
    const cortexCause = await findFailureCause(cortexContender, change);
    const playwrightCause = await findFailureCause(playwrightContender, change);
    printRow(`  ${change.name}`, cortexCause ?? passLabel, playwrightCause ?? passLabel);
    if (cortexCause) counts.cortex++;
    if (playwrightCause) counts.playwright++;
  }
  return counts;
}

function listChanges(patchesByName: Record<string, Patch[]>, specName?: string): AppChange[] {
  return Object.entries(patchesByName).map(([name, patches]) => ({ name, patches, specName }));
}

// Both suites must pass on the unchanged app. The first run also records the contracts.
assertTestCounts(await runSuiteAgainstPatchedApp(cortexContender, [], ['snapshot']), EXAMPLE_SUITE);
assertTestCounts(await runSuiteAgainstPatchedApp(playwrightContender, [], []), EXAMPLE_SUITE);

const bugChanges = Object.entries(BUGS).flatMap(([specName, patchesByName]) => listChanges(patchesByName, specName));
const bugs = await countDetections('Bug', bugChanges, 'MISSED');
const refactors = await countDetections('Harmless refactor', listChanges(REFACTORS), 'passed');

console.log('\n  The bugs and refactors were chosen by this project, after both suites were written.');
printMetric(`Bugs caught of ${bugs.total}, Playwright`, bugs.playwright, { formatValue: String });
printMetric(`Bugs caught of ${bugs.total}, cortex-test`, bugs.cortex, { formatValue: String, min: bugs.total });
printMetric(`False alarms in ${refactors.total} refactors, Playwright`, refactors.playwright, { formatValue: String });
printMetric(`False alarms in ${refactors.total} refactors, cortex-test`, refactors.cortex, {
  formatValue: String,
  max: 0,
});
