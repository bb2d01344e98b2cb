// Table-driven tests: small pages with scenarios whose expected result is declared. They share one browser through
// `attach`, which is much faster than a CLI run per case.
import type { Browser } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { attach } from '../../dist/index.js';
import { launchTestBrowser } from './browser.ts';
import { createPageWithHelpers, handleApiRequest } from './pages.ts';
import { type PageRoutes, servePages } from './project.ts';

export interface PageTestCase {
  /** HTML body of the page. Its scripts can use the helpers of `createPageWithHelpers`. */
  page: string;
  /** Additional pages by name. A step references one as `~/NAME`. */
  pages?: Record<string, string>;
  /** Each scenario runs once for each of these `cortexOptions`. */
  settingsVariants?: object[];
  /**
   * Steps by scenario name, run after the page opens. A step with the suffix `# kind` or `# kind: text` must fail with
   * that failure kind and text.
   */
  scenarios: Record<string, string[]>;
}

const EXPECTED_FAILURE_PATTERN = / +# ([a-z]+(?:-[a-z]+)+)(?:: (.*))?$/;
/** Failure kinds that are reported only at the step timeout. Steps that expect them use a 600 ms timeout. */
const TIMEOUT_FAILURE_KINDS = /locate|ambiguous|actionable|missing$|expectation/;

async function runStepsUntilFailure(cortex, steps: string[]) {
  try {
    for (const step of steps) {
      const [[keyword, argument], ...optionEntries] = Object.entries(
        parse(`{ ${step.replace(EXPECTED_FAILURE_PATTERN, '')} }`),
      );
      const options = {
        ...(TIMEOUT_FAILURE_KINDS.test(EXPECTED_FAILURE_PATTERN.exec(step)?.[1] ?? '') && { timeout: 600 }),
        ...Object.fromEntries(optionEntries),
      };
      await (argument === null ? cortex[keyword](options) : cortex[keyword](argument, options));
    }
    await cortex.detach();
  } catch (error) {
    if (!error.failure) throw error;
    return error.failure;
  }
}

/**
 * Runs `steps` in a new browser context. Asserts the failure that a step's suffix declares, or no failure if no step
 * has a suffix.
 */
export async function expectScenarioResult(browser: Browser, baseURL: string, steps: string[], settings = {}) {
  const context = await browser.newContext();
  const failure = await runStepsUntilFailure(await attach(await context.newPage(), { baseURL, ...settings }), steps);
  await context.close();
  const failingStepIndex = steps.findIndex((step) => EXPECTED_FAILURE_PATTERN.test(step));
  if (failingStepIndex < 0) return expect(failure).toBeUndefined();
  const [, kind, expectedText = ''] = EXPECTED_FAILURE_PATTERN.exec(steps[failingStepIndex]);
  expect(failure, failure?.message).toMatchObject({ kind, step: failingStepIndex });
  expect([failure.message, failure.hint, failure.offered].join('\n')).toContain(expectedText);
}

/** `handleRequest` serves every path that is not a page of `cases`. */
export function definePageTests(cases: Record<string, PageTestCase>, handleRequest = handleApiRequest) {
  const pages: PageRoutes = { '*': handleRequest };
  let browser: Browser;
  let baseURL: string;
  beforeAll(async () => {
    baseURL = (await servePages(pages)).url;
    browser = await launchTestBrowser();
  });
  afterAll(() => browser.close());

  for (const [
    index,
    [suiteTitle, { page, pages: additionalPages = {}, settingsVariants = [{}], scenarios }],
  ] of Object.entries(cases).entries()) {
    for (const [path, body] of Object.entries({ '': page, ...additionalPages })) {
      pages[`/${index}/${path}`] = path.endsWith('.js') ? body : createPageWithHelpers(body);
    }
    describe(suiteTitle, () => {
      test.each(Object.entries(scenarios))('%s', async (_name, scenarioSteps) => {
        const steps = ['open: ~/', ...scenarioSteps].map((step) => step.replaceAll('~/', `/${index}/`));
        await Promise.all(settingsVariants.map((settings) => expectScenarioResult(browser, baseURL, steps, settings)));
      });
    });
  }
}
