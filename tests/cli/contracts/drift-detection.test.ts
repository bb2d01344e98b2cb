import { beforeAll, describe, expect, test } from 'vitest';
import type { DriftReport } from '../../../src/model/drift-report.ts';
import { type CliResult, createProject, servePages } from '../../support/project.ts';
import { DRIFT_CASES } from './drift-cases.ts';

const createScenario = (name, steps = []) =>
  `name: ${name}\nsteps:\n${[`open: /${name}`, ...steps].map((step) => `  - ${step}\n`).join('')}`;
const driftCases = Object.entries(DRIFT_CASES);
const createPages = (selectHtml) =>
  Object.fromEntries(driftCases.map(([name, driftCase]) => [`/${name}`, `<!doctype html>${selectHtml(driftCase)}`]));
const readContractFiles = (project) =>
  Object.fromEntries(project.listFiles('contracts').map((file) => [file, project.readFile(file)]));

describe('a snapshot, then a run of the changed app', () => {
  const project = createProject({
    ...Object.fromEntries(driftCases.map(([name, { steps }]) => [`specs/${name}.yaml`, createScenario(name, steps)])),
    'specs/removed.yaml': createScenario('removed', ['expectAction: Visit']),
  });
  let app: Awaited<ReturnType<typeof servePages>>;
  let snapshotRun: CliResult, checkRun: CliResult, run: CliResult;
  let baselineFiles: Record<string, string>;
  let driftReport: DriftReport;
  const getScreenChanges = (name) => driftReport.changes.filter(({ screen }) => screen.split('/')[1] === name);

  beforeAll(async () => {
    app = await servePages({
      ...createPages(({ before }) => before),
      '/removed': '<button>Visit</button><button>Other</button>',
    });
    snapshotRun = await project.runScenarios(app.url, ['snapshot', '--step-timeout', '20s']);
    baselineFiles = readContractFiles(project);
    checkRun = await project.runCli(['check']);
    delete app.pages['/removed'];
    Object.assign(
      app.pages,
      createPages(({ before, after }) => (Array.isArray(after) ? before.replace(...after) : after)),
    );
    run = await project.runScenarios(app.url);
    driftReport = JSON.parse(project.readFile('cortex-report/drift.json'));
  }, 400_000);

  test('snapshot passes and prints the file count, and check passes afterwards', () => {
    expect(snapshotRun.code, snapshotRun.output).toBe(0);
    expect(snapshotRun.output).toMatch(/In contracts\/: added \d+ files/);
    expect(checkRun.code, checkRun.output).toBe(0);
  });

  test('contracts contain no record data', () => {
    expect(Object.values(baselineFiles).join()).not.toMatch(/acme|globex|byron|milk|post\b|crew|2031|zed/i);
  });

  test.each(driftCases)('%s', (name, { expectedFindings }) => {
    const actualFindings = getScreenChanges(name).map(
      ({ severity, rule, target, affects }) => `${severity} ${rule} ${target} [${affects.map(({ line }) => line)}]`,
    );
    expect(actualFindings).toEqual(expectedFindings);
  });

  test('a URL that now returns 404 is a single screen-removed finding', () => {
    expect(getScreenChanges('removed').map(({ rule }) => rule)).toEqual(['screen-removed']);
  });

  test('a failure caused by drift has a hint, and the run modifies no contract', () => {
    expect(run.code).toBe(1);
    expect(run.getScenario('renamed-at-same-index').failure.hint).toContain(
      'because of contract drift (action-renamed)',
    );
    expect(run.output).toContain('breaks specs/renamed-at-same-index.yaml:5, which failed');
    expect(project.readFile('cortex-report/drift.md')).toContain('specs/renamed-at-same-index.yaml:5 (failed)');
    expect(readContractFiles(project)).toEqual(baselineFiles);
  });

  test('coverage lists unused actions, unasserted actions and screen transitions', () => {
    const { screens, unchecked, links } = JSON.parse(project.readFile('cortex-report/coverage.json'));
    const { actions } = screens.find(({ screen }) => screen === '/renamed-at-same-index');
    expect(actions.filter(({ used }) => used).map(({ id }) => id)).toEqual(['back']);
    expect(unchecked).toContainEqual(expect.objectContaining({ action: 'back', line: 4 }));
    expect(unchecked.map(({ action }) => action)).not.toContain('tune');
    expect(links).toContainEqual({
      from: '/inferred-route-changes',
      to: '/inferred-route-changes/prefs',
      action: 'tune',
      writes: false,
    });
  });

  test('check --fix applies the rename', async () => {
    expect((await project.runCli(['check'])).code).toBe(2);
    const fixRun = await project.runCli(['check', '--fix']);
    expect(fixRun.code, fixRun.output).toBe(0);
    expect(project.readFile('specs/renamed-at-same-index.yaml')).toContain(
      'executeAction: Submit\n  - expectAction: Submit\n',
    );
    expect((await project.runCli(['check'])).code).toBe(0);
  });

  test('a filtered snapshot with a failing scenario updates only the contracts of the passing scenario', async () => {
    const failedRun = await project.runScenarios(app.url, [
      'snapshot',
      'specs/removed.yaml',
      'specs/replaced-at-other-index.yaml',
    ]);
    expect(failedRun.code).toBe(1);
    const currentFiles = readContractFiles(project);
    const changedFiles = Object.keys(baselineFiles).filter((file) => currentFiles[file] !== baselineFiles[file]);
    expect(changedFiles).toEqual(['contracts/_replaced-at-other-index.yaml', 'contracts/seen.json']);
  });
});

test('each project is compared with its baseline, including fixture tests that call toMatchContract', async () => {
  const renderPage = (narrowViewportHtml) =>
    `<script>document.write(innerWidth > 500 ? '<button>Menu</button><button>Print</button>' : '${narrowViewportHtml}')</script>`;
  const app = await servePages({ '/': renderPage('<button>Menu</button><button>Call</button>') });
  const project = createProject({
    'playwright.config.ts': `import { defineConfig } from 'cortex-test';
      export default defineConfig({ testDir: 'specs', projects: [{ name: 'desk' }, { name: 'phone', use: { viewport: { width: 400, height: 700 } } }] });`,
    'specs/home.spec.ts': `import { expect, test } from 'cortex-test';
      test('home', async ({ cortex }) => { await cortex.open('/'); await expect(cortex).toMatchContract(); });`,
  });
  const snapshotRun = await project.runScenarios(app.url, ['snapshot']);
  expect(snapshotRun.code, snapshotRun.output).toBe(0);
  app.pages['/'] = renderPage('<button>Call</button>');
  const run = await project.runScenarios(app.url);
  expect(run.results.scenarios.map(({ project, status }) => `${project} ${status}`)).toEqual([
    'desk passed',
    'phone failed',
  ]);
  expect(run.output).toContain('does not match its contract');
  const { changes } = JSON.parse(project.readFile('cortex-report/drift.json'));
  expect(changes.map(({ rule, target }) => `${rule} ${target}`)).toEqual(['action-removed menu']);
}, 200_000);
