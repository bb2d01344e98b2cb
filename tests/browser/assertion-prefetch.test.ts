// Assertions are prefetched together with the preceding step. A prefetched result must be discarded if the page changes
// before the assertion runs.
import { expect, test } from 'vitest';
import { createPageWithHelpers, handleApiRequest } from '../support/pages.ts';
import { createProject, servePages } from '../support/project.ts';

const CONFIG = `import { defineConfig, defineStep } from 'cortex-test';
const clearPage = defineStep({
  verb: 'clearPage',
  description: 'Reads the page, then empties it.',
  role: 'acts',
  async run({ session }) {
    await session.readPage();
    await session.page.evaluate('document.body.replaceChildren()');
  },
});
export default defineConfig({ use: { cortexOptions: { steps: [clearPage] } } });`;

const PAGE = createPageWithHelpers(`<h1>Draft</h1><p id=note>Unsaved</p><a href="/api/next?delay=100&body=Next">Next</a>
<button onclick="setTimeout(() => { note.remove(); showToast('Stored') }, 100)">Save</button>
<button onclick="history.pushState(0, '', '/notes/2'); note.textContent = 'Note 1'">Open</button>
<button onclick="emitEvent('action_failed', { actionId: 'Break' })">Break</button>`);

const EXPECT_INITIAL_TEXT = '{ expectText: Unsaved, timeout: 200ms }';
const SCENARIOS = {
  'after a link navigation': [`{ executeAction: Next }, ${EXPECT_INITIAL_TEXT}`, 'expectation-failed'],
  'after a wait': [`{ executeAction: Save }, { wait: 400ms }, ${EXPECT_INITIAL_TEXT}`, 'expectation-failed'],
  'after a signal': [
    `{ executeAction: Save }, { assertSuccess: [toast.contains: Stored] }, ${EXPECT_INITIAL_TEXT}`,
    'expectation-failed',
  ],
  'after an assertion that retried': [
    `{ executeAction: Save }, { expectText: Stored }, ${EXPECT_INITIAL_TEXT}`,
    'expectation-failed',
  ],
  'after a custom step': [`clearPage, ${EXPECT_INITIAL_TEXT}`, 'expectation-failed'],
  'after a failure': [`{ executeAction: Break }, ${EXPECT_INITIAL_TEXT}`, 'action-failed'],
  'with a variable that has changed': [
    `{ open: /notes/1 }, { expectScreen: /notes/:id }, { executeAction: Open }, { expectScreen: /notes/:id }, { expectText: "Note \${route.id}", timeout: 200ms }`,
    'expectation-failed',
  ],
  'more assertions than the prefetch limit': [
    `${Array(20).fill(EXPECT_INITIAL_TEXT)}, { expectText: Never, timeout: 200ms }`,
    'expectation-failed',
  ],
  'all assertions pass': [`{ expectScreen: Draft }, ${EXPECT_INITIAL_TEXT}, { expectAction: Save }`, undefined],
};

test('an assertion is evaluated against the page state after the preceding steps', async () => {
  const { url } = await servePages({ '/': PAGE, '/notes/1': PAGE, '*': handleApiRequest });
  const scenarioLines = Object.entries(SCENARIOS).map(
    ([name, [steps]]) => `  - { name: ${name}, steps: [{ open: / }, ${steps}] }`,
  );
  const project = createProject({
    'playwright.config.ts': CONFIG,
    'specs/a.yaml': `scenarios:\n${scenarioLines.join('\n')}`,
  });
  const run = await project.runScenarios(url, ['--step-timeout', '10s']);
  for (const [name, [, expectedKind]] of Object.entries(SCENARIOS)) {
    const { failure, steps } = run.getScenario(name);
    expect(failure?.kind, name).toBe(expectedKind);
    if (expectedKind === 'expectation-failed')
      expect(
        steps.findIndex(({ status }) => status === 'failed'),
        name,
      ).toBe(steps.length - 1);
  }
  expect(run.getScenario('more assertions than the prefetch limit').steps).toHaveLength(22);
});
