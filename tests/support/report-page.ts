// Opens a generated HTML report in a browser.
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { Browser, BrowserContextOptions } from '@playwright/test';
import { afterAll } from 'vitest';
import { launchBrowser } from '../../src/config/find-browser.ts';
import type { TestProject } from './project.ts';

const REPORT_PATH = 'cortex-report/index.html';

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/**
 * Opens the report of `project` at `hash`. `unexpectedEvents` collects page errors, console messages and requests for
 * any other URL.
 */
export async function openReport(project: TestProject, hash = '', options: BrowserContextOptions = {}) {
  browser ??= launchBrowser();
  const page = await (await browser).newPage(options);
  const { href } = pathToFileURL(project.getPath(REPORT_PATH));
  const unexpectedEvents: string[] = [];
  page.on('pageerror', (error) => unexpectedEvents.push(error.message));
  page.on('console', (message) => unexpectedEvents.push(message.text()));
  page.on('request', (request) => request.url() === href || unexpectedEvents.push(request.url()));
  await page.goto(href + hash);
  return { page, unexpectedEvents };
}

/**
 * Returns the decompressed text of the report's embedded data blocks, which a plain text search of the file would miss.
 */
export function decompressReportData(project: TestProject) {
  const blocks = project.readFile(REPORT_PATH).matchAll(/id="data-(?:overview|attempts-\d+)">([^<]*)/g);
  return [...blocks].map(([, base64]) => gunzipSync(Buffer.from(base64, 'base64')).toString()).join('\n');
}
