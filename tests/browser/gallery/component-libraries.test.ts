import { cpSync } from 'node:fs';
import { type Browser, chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findBrowser } from '../../../src/config/find-browser.ts';
import { expectScenarioResult } from '../../support/page-tests.ts';
import { createProject } from '../../support/project.ts';
import { GALLERY_SPECS, LIBRARIES, startGallery } from './server.mjs';

const INVALID_VALUE_STEPS = {
  'an option that does not exist': 'fillForm: { Country: Nigerien }, timeout: 3s  # invalid-value: does not offer',
  'a disabled option': 'fillForm: { Plan: Legacy }, timeout: 3s  # invalid-value: Legacy',
  'a value that the app reverts': 'fillForm: { Plan: Trial }  # invalid-value: has the value "Free"',
  'an invalid date': 'fillForm: { Start date: 2027-02-30 }  # invalid-value',
};

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch(findBrowser(false));
});
afterAll(() => browser.close());

describe.each(LIBRARIES)('%s', (library) => {
  let app: { url: string; close(): void };
  beforeAll(async () => {
    app = await startGallery(library);
  });
  afterAll(() => app.close());

  test('passes the shared form and table scenarios', async () => {
    const project = createProject();
    cpSync(GALLERY_SPECS, project.getPath('specs'), { recursive: true });
    const run = await project.runScenarios(app.url, ['--step-timeout', '15s']);
    expect(run.code, run.output).toBe(0);
    expect(run.output).toContain('10 passed');
  });

  test.concurrent.each(Object.entries(INVALID_VALUE_STEPS))('fails on %s', (_name, step) =>
    expectScenarioResult(browser, app.url, ['open: /members/new', 'expectField: Plan', step]),
  );
});
