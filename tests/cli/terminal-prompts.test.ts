import { spawn, spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { expect, test } from 'vitest';
import { findBrowser } from '../../src/config/find-browser.ts';
import { serveAdminApp } from '../support/admin-app.ts';
import { CLI_PATH, createProject } from '../support/project.ts';

const app = await serveAdminApp();

/**
 * Returns the headless shell's executable path, which Playwright exposes only after a launch. With it, --headed needs
 * no display.
 */
async function getHeadlessShellPath() {
  const server = await chromium.launchServer({ ...findBrowser(), host: '127.0.0.1' });
  await server.close();
  return server.process().spawnfile;
}

// The util-linux `script` command provides a pseudo-terminal.
test.runIf(spawnSync('script', ['--version']).status === 0)(
  'a worker prompts the user in the terminal for confirmations and handoffs',
  async () => {
    const project = createProject({
      'playwright.config.ts': `import { defineConfig } from 'cortex-test';
export default defineConfig({ use: { cortexOptions: { policy: [{ action: 'save', decision: 'handoff' }] } } });`,
      'specs/a.yaml': `before: [open: /marked]
scenarios:
  - { name: agreed, steps: [executeAction: wipe, expectText: Did wipe] }
  - { name: declined, steps: [executeAction: wipe] }`,
      // Playwright's mouse simulates the user, who clicks an unrelated element before the target.
      'specs/handoff.spec.ts': `import { existsSync } from 'node:fs';
import { expect, test } from 'cortex-test';
test('handoff', async ({ cortex, page }) => {
  await cortex.open('/');
  const step = cortex.executeAction('save');
  await expect.poll(() => existsSync('prompted'), { timeout: 60_000 }).toBe(true);
  await page.click('canvas');
  await page.click('text=Save');
  console.log('user input complete');
  await step;
  expect(await page.evaluate('actionLog')).toEqual(['canvas', 'trusted']);
});`,
    });
    const command = `"${process.execPath}" "${CLI_PATH}" --base-url ${app.url} --workers 1 --headed`;
    const env = { ...process.env, CI: '', NO_COLOR: '1', CORTEX_BROWSER: await getHeadlessShellPath() };
    const child = spawn('script', ['-qec', command, '/dev/null'], { cwd: project.directory, env });
    const promptHandlers = new Map([
      [/agreed: "wipe" on \/marked is marked as dangerous.*\[y\/N\]/, () => child.stdin.write('y\n')],
      [/declined: .*\[y\/N\]/, () => child.stdin.write('\n')],
      [/handoff: Perform "save" .*\[y\/N\]/, () => project.writeFiles({ prompted: '' })],
      [/user input complete/, () => child.stdin.write('yes\n')],
    ]);
    let output = '';
    child.stdout.on('data', (text) => {
      output += text;
      for (const [promptPattern, handlePrompt] of promptHandlers)
        if (promptPattern.test(output) && promptHandlers.delete(promptPattern)) handlePrompt();
    });
    await new Promise((resolve) => child.on('close', resolve));
    const { scenarios } = JSON.parse(project.readFile('cortex-report/results.json'));
    expect(Object.fromEntries(scenarios.map(({ name, failure }) => [name, failure?.kind])), output).toEqual({
      declined: 'user-cancelled',
    });
    expect(promptHandlers.size).toBe(0);
  },
);
