import { describe, expect, test } from 'vitest';
import { createProject, servePages } from '../support/project.ts';

describe('expectScreenshot with --update-snapshots=missing', async () => {
  const server = await servePages({
    '/': `<section aria-label=Card><h2></h2><dl><dt>Updated<dd></dl></section>
      <script>document.querySelector('h2').textContent = location.hash; document.querySelector('dd').textContent = Math.random()</script>`,
  });
  const createScenario = (name: string, title: string) => `
  - name: ${name}
    steps: [{ open: "/#${title}" }, { expectScreenshot: Card, in: Card, mask: Updated }, printPath]`;
  const project = createProject({
    'playwright.config.mjs': `import { test } from '@playwright/test';
      import { defineConfig, defineStep } from 'cortex-test';
      const printPath = defineStep({
        verb: 'printPath',
        description: 'Prints the path that toHaveScreenshot would use.',
        run: async () => console.log(test.info().snapshotPath('own.png', { kind: 'screenshot' })),
      });
      export default defineConfig({
        snapshotPathTemplate: '{testFilePath}-images/{arg}{ext}',
        use: { cortexOptions: { steps: [printPath] } },
      });`,
    'specs/card.yaml': `scenarios:${createScenario('first', 'Paid')}${createScenario('same', 'Paid')}${createScenario('changed', 'Refunded')}`,
  });
  const run = await project.runScenarios(server.url, ['--update-snapshots=missing']);
  const baselinePath = 'specs/card.yaml-images/Card.png';

  test('writes the baseline beside the YAML file, and ignores masked values', () => {
    expect(project.listFiles('specs/card.yaml-images')).toEqual([baselinePath]);
    expect([run.getScenario('first').status, run.getScenario('same').status]).toEqual(['passed', 'passed']);
  });

  test("keeps the user's path template for a custom step", () => {
    expect(run.output).toContain('-images/own.png');
  });

  test('fails for a changed page, and names the three images', () => {
    const { failure } = run.getScenario('changed');
    expect(failure).toMatchObject({ kind: 'expectation-failed', message: expect.stringContaining(baselinePath) });
    expect(failure?.images?.map(({ label }) => label)).toEqual(['expected', 'actual', 'diff']);
  });
});
