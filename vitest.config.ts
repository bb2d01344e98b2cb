import { defineConfig, type Plugin } from 'vitest/config';

// The build bundles a `?script` import into browser code, which only tests that use dist/ run.
const emptyBrowserScriptsPlugin: Plugin = {
  name: 'empty-browser-scripts',
  enforce: 'pre',
  load: (id) => (id.endsWith('?script') ? "export default '';" : undefined),
};

const BROWSER_TEST_OPTIONS = {
  testTimeout: 180_000,
  hookTimeout: 180_000,
  server: { deps: { external: [/\/dist\//] } },
};

/** The tests on third-party code, which are too slow for `npm test`. */
const LIBRARY_TESTS = ['tests/libraries/*.test.ts', 'tests/browser/gallery/*.test.ts', 'tests/browser/todomvc.test.ts'];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        plugins: [emptyBrowserScriptsPlugin],
        test: { name: 'unit', include: ['tests/unit/**/*.test.ts'], isolate: false, testTimeout: 60_000 },
      },
      {
        plugins: [emptyBrowserScriptsPlugin],
        test: {
          name: 'e2e',
          include: ['tests/{browser,cli}/**/*.test.ts'],
          exclude: LIBRARY_TESTS,
          ...BROWSER_TEST_OPTIONS,
        },
      },
      {
        plugins: [emptyBrowserScriptsPlugin],
        test: { name: 'libraries', include: LIBRARY_TESTS, ...BROWSER_TEST_OPTIONS },
      },
    ],
  },
});
