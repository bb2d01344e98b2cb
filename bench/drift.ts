// Measures `check` on 1,000 scenario files and `diff` on 500 screens, both also at 10x input size, and contract
// comparison overhead.
import { assertTestCounts, createCortexContender, runContenders } from './suites/contenders.ts';
import { LIGHT_SUITE } from './suites/suites.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatRatio, printMetric } from './support/output.ts';
import { type NodeRun, runNode } from './support/process.ts';
import { CLI_PATH, createTemporaryProject, type Files } from './support/project.ts';
import { computeDurationRatio, createRange, type Statistics, summarizeDurations } from './support/timing.ts';

const { isQuick, runCount } = parseBenchmarkFlags();

const FIELD_NAMES = ['name', 'email', 'phone', 'street', 'city', 'country', 'notes', 'owner'];

/** Uses letters only, because contracts treat digits as data. */
const createScreenId = (index: number): string =>
  `screen-${index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'.charAt(Number(digit)))}`;

/** Returns the contract file of a screen with 20 nodes. */
const formatScreenContract = (screenId: string, actionId: string): string => `version: 1
screen: ${screenId}
declared: true
route: /${screenId}
parts:
  - form: details
    label: Details
    parts:
      - { action: ${actionId}, label: Save, declared: true, submits: true }
      - { field: plan, label: Plan, type: select, options: [ ${FIELD_NAMES.join(', ')} ] }
${FIELD_NAMES.map((name) => `      - { field: ${name}, type: text }\n`).join('')}  - section: menu
    label: Menu
    parts:
${FIELD_NAMES.map((name) => `      - { action: sort-by-${name}, label: Sort by ${name} }\n`).join('')}`;

/** If `hasRenames` is true, every tenth screen has a renamed action. */
function createContractFiles(directory: string, screenCount: number, hasRenames = false): Files {
  return Object.fromEntries(
    createRange(screenCount).map((index) => [
      `${directory}/${createScreenId(index)}.yaml`,
      formatScreenContract(createScreenId(index), hasRenames && index % 10 === 0 ? 'store' : 'save'),
    ]),
  );
}

const formatScenario = (index: number, screenId: string): string => `name: Scenario ${index}
steps:
  - open: /${screenId}
  - expectScreen: ${screenId}
  - fillForm: { name: Acme, email: a@example.com, Plan: city }
    in: Details
  - executeAction: save
  - assertSuccess:
      - toast.contains: saved
`;

interface CliBenchmark {
  args: string[];
  files: Files;
  expectedExitCode: number;
  expectedOutput: string;
}

function createCheckBenchmark(fileCount: number): CliBenchmark {
  const screenCount = fileCount / 20;
  const scenarios = createRange(fileCount).map((index) => [
    `specs/${index}.yaml`,
    formatScenario(index, createScreenId(index % screenCount)),
  ]);
  const files = { ...Object.fromEntries(scenarios), ...createContractFiles('contracts', screenCount) };
  return { args: ['check'], files, expectedExitCode: 0, expectedOutput: `${fileCount} files: no errors\n` };
}

function createDiffBenchmark(screenCount: number): CliBenchmark {
  return {
    args: ['diff', 'baseline', 'current'],
    files: { ...createContractFiles('baseline', screenCount), ...createContractFiles('current', screenCount, true) },
    expectedExitCode: 1,
    expectedOutput: `and ${screenCount / 10 - 1} other screen`,
  };
}

async function measureCliDuration(
  { args, files, expectedExitCode, expectedOutput }: CliBenchmark,
  repeatCount: number,
): Promise<Statistics> {
  const cwd = createTemporaryProject(files);
  const runs: NodeRun[] = [];
  while (runs.length < repeatCount) {
    const run = await runNode([CLI_PATH, ...args], { cwd, expectedExitCodes: [expectedExitCode] });
    if (!run.output.includes(expectedOutput)) throw new Error(`Expected "${expectedOutput}":\n${run.output}`);
    runs.push(run);
  }
  return summarizeDurations(runs);
}

async function measureScaling(
  label: string,
  createBenchmark: (size: number) => CliBenchmark,
  size: number,
  maxDurationMs: number,
): Promise<void> {
  const baselineDuration = await measureCliDuration(createBenchmark(size), runCount);
  printMetric(label.replace('N', String(size)), baselineDuration, { max: maxDurationMs });
  const tenfoldDuration = await measureCliDuration(createBenchmark(size * 10), 1);
  printMetric(label.replace('N', String(size * 10)), tenfoldDuration, { max: baselineDuration.median * 10 });
}

async function measureComparisonOverhead(): Promise<void> {
  const copyCount = isQuick ? 1 : 6;
  const testCount = LIGHT_SUITE.testCount * copyCount;
  const { url, close } = await LIGHT_SUITE.startApp();
  const contenders = {
    withoutContracts: createCortexContender(LIGHT_SUITE.scenarios, { copyCount }),
    withContracts: createCortexContender(LIGHT_SUITE.scenarios, { copyCount }),
  };
  assertTestCounts(await contenders.withContracts.runSuite(url, { args: ['snapshot'] }), { testCount });
  const { withoutContracts, withContracts } = await runContenders(contenders, { url, runCount, testCount });
  close();
  const driftedRun = withContracts.find(({ output }) => !output.includes('Contract drift: none'));
  if (driftedRun) throw new Error(driftedRun.output);
  printMetric(`${testCount} scenarios with no contracts`, summarizeDurations(withoutContracts));
  printMetric('The same scenarios with contract comparison', summarizeDurations(withContracts));
  printMetric('Ratio', computeDurationRatio(withContracts, withoutContracts), { formatValue: formatRatio, max: 1.1 });
}

await measureScaling('check on N scenario files', createCheckBenchmark, isQuick ? 40 : 1000, 2000);
await measureScaling('diff on N screens', createDiffBenchmark, isQuick ? 20 : 500, 1000);
await measureComparisonOverhead();
