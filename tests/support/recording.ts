// Simulates the user of `cortex-test record` by sending trusted input to the browser that the command launched.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { chromium, type Page } from '@playwright/test';
import { expect } from 'vitest';
import { createProject, type TestProject } from './project.ts';

const CONFIG = `import { defineConfig } from 'cortex-test';
const port = process.env.DEBUG_PORT;
export default defineConfig({ use: { launchOptions: { args: port ? ['--remote-debugging-port=' + port] : [] } } });
`;

export function createRecordingProject(files: Record<string, string> = {}) {
  return createProject({ 'playwright.config.ts': CONFIG, ...files });
}

/**
 * Returns a free port below the ephemeral range, because a concurrent test could bind an ephemeral port before the
 * browser does.
 */
async function findFreePort(port = 10_000 + (process.pid % 20_000)): Promise<number> {
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch {
    return findFreePort(port + 1);
  }
  await once(server.close(), 'close');
  return port;
}

/** Waits for four 90 ms timers in `page`, to simulate the delay between two user actions. */
export async function simulateUserDelay(page: Page) {
  for (let iteration = 0; iteration < 4; iteration++)
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 90))).catch(() => {});
}

/**
 * Sets the file input to `path` with trusted events. Over a remote connection, `setInputFiles` dispatches untrusted
 * events.
 */
export async function chooseFile(page: Page, path: string) {
  const client = await page.context().newCDPSession(page);
  const { result } = await client.send('Runtime.evaluate', { expression: 'document.querySelector("[type=file]")' });
  await client.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [path] });
}

export async function runRecordCommand(
  project: TestProject,
  args: string[],
  performUserActions: (page: Page) => Promise<unknown>,
  { end = 'close', env = {} }: { end?: 'close' | 'SIGINT'; env?: Record<string, string> } = {},
) {
  const port = await findFreePort();
  const cliProcess = project.startCli(['record', '--headless', ...args], { env: { ...env, DEBUG_PORT: String(port) } });
  await expect
    .poll(() => cliProcess.child.exitCode !== null || cliProcess.getOutput().includes('Recording.'), {
      timeout: 90_000,
    })
    .toBe(true);
  expect(cliProcess.getOutput()).toContain('Recording.');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const listPages = () => browser.contexts().flatMap((context) => context.pages());
  const page = listPages().find((candidatePage) => candidatePage.url() !== 'about:blank') as Page;
  await performUserActions(page);
  await simulateUserDelay(page);
  if (end === 'SIGINT') cliProcess.child.kill('SIGINT');
  else for (const tab of listPages()) await tab.close().catch(() => {});
  return cliProcess.resultPromise;
}
