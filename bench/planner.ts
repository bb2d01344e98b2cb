// Compares a saved plan's replay with explicit steps, and the page state sent to a model with Playwright's AI snapshots.
import { chromium } from '@playwright/test';
import { stringify } from 'yaml';
import { startCrm } from '../examples/crm/launch.mjs';
import type { ModelAnswer, ModelRequest } from '../src/agent.ts';
import { type Contender, createCortexContender, runContenders } from './suites/contenders.ts';
import { parseBenchmarkFlags } from './support/flags.ts';
import { formatRatio, printMetric } from './support/output.ts';
import { BROWSER_PATH, type Files, importEntryPoint, readRepositoryFiles } from './support/project.ts';
import { computeDurationRatio, createRange, summarizeDurations } from './support/timing.ts';

const { attach } = await importEntryPoint<typeof import('../src/index.ts')>('index');
const { runAgent } = await importEntryPoint<typeof import('../src/agent.ts')>('agent');
const { isQuick, runCount } = parseBenchmarkFlags();
const { url, close } = await startCrm();

const PLAN_STEPS = [
  { type: 'click', target: 'new-customer' },
  { type: 'fill', target: 'name', value: 'Hooli' },
  { type: 'fill', target: 'email', value: 'sales@hooli.example' },
  { type: 'fill', target: 'plan', value: 'Pro' },
  { type: 'click', target: 'save-customer' },
  { type: 'fill', target: 'text', value: 'Call back' },
  { type: 'click', target: 'add-note' },
  { type: 'click', target: 'send-invoice' },
  { type: 'click', target: 'go-to-customers' },
  { type: 'click', target: 'go-to-settings' },
];

async function compareReplayWithExplicitSteps(): Promise<void> {
  const testCount = isQuick ? 2 : 20;
  const goal = 'Add a customer, a note and an invoice';
  const successSignals = [{ 'screen.changed': 'settings' }];
  const steps = PLAN_STEPS.map(({ type, target, value }) =>
    type === 'click' ? { executeAction: target } : { fillForm: { [target]: value } },
  );
  const createContender = (scenarioSteps: object[], extraFiles?: Files): Contender => {
    const scenarios = createRange(testCount).map((index) => ({
      name: `Copy ${index}`,
      steps: [{ open: '/customers' }, ...scenarioSteps],
    }));
    const scenarioFile = stringify({ session: 'flows/sign-in.flow.yaml', scenarios });
    const loginFiles = readRepositoryFiles('specs', ['flows/sign-in.flow.yaml']);
    return createCortexContender({ tests: {}, support: { ...loginFiles, 'flow.yaml': scenarioFile, ...extraFiles } });
  };
  const contenders = {
    explicit: createContender([...steps, { assertSuccess: successSignals }]),
    replayed: createContender([{ goal, success: successSignals }], {
      'flow.plan.yaml': stringify({ version: 1, plans: [{ goal, steps }] }),
    }),
  };
  const { explicit, replayed } = await runContenders(contenders, { url, runCount, testCount });
  printMetric(`${testCount} scenarios with explicit steps`, summarizeDurations(explicit));
  printMetric('The same steps replayed from a plan', summarizeDurations(replayed));
  printMetric('Ratio of replay to explicit steps', computeDurationRatio(replayed, explicit), {
    formatValue: formatRatio,
    max: 1.05,
  });
}

/** The mock provider requests the page state after every step, which is the worst case. */
async function compareStateWithAriaSnapshots(): Promise<void> {
  const browser = await chromium.launch({ executablePath: BROWSER_PATH });
  const page = await browser.newPage();
  const cortex = await attach(page, { baseURL: url });
  await cortex.open('/login');
  await cortex.fillForm({ email: 'dana@example.com', password: 'tulip-harbor-42' }, { submit: true });
  await cortex.expectScreen('customer-list');
  const characterCounts = { state: 0, ariaSnapshots: 0 };
  async function completeRequest({ messages }: ModelRequest): Promise<ModelAnswer> {
    characterCounts.state += messages.at(-1)?.content.length ?? 0;
    characterCounts.ariaSnapshots += (await page.ariaSnapshot({ mode: 'ai' })).length;
    const turnIndex = (messages.length - 1) / 2;
    return { text: JSON.stringify({ steps: PLAN_STEPS.slice(turnIndex, turnIndex + 1), more: true }) };
  }
  const result = await runAgent('Work through the flow', {
    cortex,
    provider: { complete: completeRequest },
    success: [{ 'screen.changed': 'settings' }],
  });
  await browser.close();
  if (!result.ok || result.calls !== PLAN_STEPS.length + 1) {
    throw new Error(`The plan did not complete: ${JSON.stringify(result)}`);
  }
  const { state, ariaSnapshots } = characterCounts;
  const formatValue = (characterCount: number): string => `${characterCount} characters`;
  printMetric('Page state sent over ten steps', state, { formatValue });
  printMetric("Playwright's AI snapshots at the same steps", ariaSnapshots, { formatValue });
  printMetric('Ratio of page state size to snapshot size', state / ariaSnapshots, {
    formatValue: formatRatio,
    max: 0.5,
  });
}

await compareReplayWithExplicitSteps();
await compareStateWithAriaSnapshots();
close();
