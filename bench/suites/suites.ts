// A suite is a set of scenarios, the equivalent hand-written Playwright tests, and the app that both test.
import { join } from 'node:path';
import { startCrm } from '../../examples/crm/launch.mjs';
import { bundleApp, serveApp, startGallery } from '../../tests/browser/gallery/server.mjs';
import { readRepositoryFiles } from '../support/project.ts';
import type { SpecFiles } from './contenders.ts';

export interface AppServer {
  url: string;
  close(): void;
}

export interface Suite {
  title: string;
  scenarios: SpecFiles;
  playwrightTests: SpecFiles;
  /** `testCount` and `failureCount` are per copy. */
  testCount: number;
  failureCount?: number;
  copyCount: number;
  startPath: string;
  targetSpeedup: number;
  startApp(): Promise<AppServer>;
}

function readSpecFiles(directory: string, names: string[], extension: string): SpecFiles {
  const fileNames = names.map((name) => name + extension);
  return { tests: readRepositoryFiles(directory, fileNames) };
}

const EXAMPLE_NAMES = ['create-customer', 'customer-list', 'edit-customer', 'invoices', 'settings', 'sign-in'];

export const EXAMPLE_SUITE: Suite = {
  title: "The example's unmodified scenarios",
  scenarios: {
    ...readSpecFiles('specs', EXAMPLE_NAMES, '.yaml'),
    support: readRepositoryFiles('specs', [
      'flows/sign-in.flow.yaml',
      'flows/open-customer.flow.yaml',
      'data/refused-customers.csv',
      'given-customer.ts',
    ]),
    stepModules: ['given-customer'],
  },
  playwrightTests: {
    ...readSpecFiles('bench/suites/example', EXAMPLE_NAMES, '.spec.ts'),
    support: readRepositoryFiles('bench/suites/example', ['helpers.ts', 'login.setup.ts']),
    hasStoredLogin: true,
  },
  testCount: 20,
  copyCount: 1,
  startPath: '/customers',
  targetSpeedup: 1.5,
  startApp: startCrm,
};

export const LIGHT_SUITE: Suite = {
  title: 'Short scenarios on a minimal app',
  scenarios: readSpecFiles('bench/suites/light', ['order'], '.yaml'),
  playwrightTests: readSpecFiles('bench/suites/light', ['order'], '.spec.ts'),
  testCount: 4,
  copyCount: 15,
  startPath: '/',
  targetSpeedup: 2,
  startApp: async () => serveApp(await bundleApp(join(import.meta.dirname, 'light', 'app.tsx'))),
};

export const HEAVY_SUITE: Suite = {
  title: 'An unannotated MUI app with animated dialogs and menus',
  scenarios: readSpecFiles('bench/suites/heavy', ['members'], '.yaml'),
  playwrightTests: readSpecFiles('bench/suites/heavy', ['members'], '.spec.ts'),
  testCount: 3,
  copyCount: 20,
  startPath: '/members',
  targetSpeedup: 2,
  startApp: () => startGallery('mui'),
};

export const SUITES: Record<string, Suite> = {
  light: LIGHT_SUITE,
  latency: {
    ...EXAMPLE_SUITE,
    title: 'The example app with 50 ms of latency',
    copyCount: 3,
    targetSpeedup: 2,
    startApp: () => startCrm({ latency: [50, 50] }),
  },
  heavy: HEAVY_SUITE,
  failing: {
    ...EXAMPLE_SUITE,
    title: 'The example app with 50 ms of latency and 20% of its actions failing',
    failureCount: 4,
    copyCount: 3,
    targetSpeedup: 4,
    startApp: () => startCrm({ latency: [50, 50], failing: true }),
  },
  example: EXAMPLE_SUITE,
};
