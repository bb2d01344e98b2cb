import { resolve, sep } from 'node:path';
import { inspect } from 'node:util';
import { defineConfig as definePlaywrightConfig, type ReporterDescription } from '@playwright/test';
import { setActiveProject } from '../config/active-project.ts';
import { DIST_DIRECTORY, getEntryPointPath } from '../config/entry-points.ts';
import { FIREFOX_PREFERENCES, findBrowser, getBrowserName, shouldResolveBrowser } from '../config/find-browser.ts';
import { type CortexConfig, Project, type ProjectConfig } from '../config/project.ts';
import { getRunConfig } from '../config/run-config.ts';
import { formatDiagnostics } from '../results/format-errors.ts';
import { BLOB_FORMAT_VERSION, SHARD_METADATA_KEY, type ShardMetadata } from '../results/shard-metadata.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { createScenarioExpectOptions } from './internals/screenshot-template.ts';
import { createStubPattern, DECLARE_SYMBOL_KEY, getStubDirectory, writeStubs } from './internals/stubs.ts';
import { declareScenarios } from './scenarios/declare-scenarios.ts';

/** Maps each result of `defineConfig` to its input, so that the result can be passed to another `defineConfig` call. */
const inputConfigByResult = new WeakMap<object, CortexConfig>();

const isWorker = (): boolean => process.env.TEST_WORKER_INDEX !== undefined;

function applyProjectSettings(project: Project, projectConfig: ProjectConfig): ProjectConfig {
  const useOptions = project.getUseOptions(projectConfig);
  const browserOptions =
    shouldResolveBrowser(useOptions) && findBrowser(project.runConfig.headed || useOptions.headless === false);
  const launchOptions = { ...useOptions.launchOptions, ...browserOptions };
  if (getBrowserName(useOptions) === 'firefox')
    launchOptions.firefoxUserPrefs = { ...FIREFOX_PREFERENCES, ...launchOptions.firefoxUserPrefs };
  const settings = project.getSettings(projectConfig);
  // The JSON reporter prints the main process's `use`, so variables and `--base-url` credentials are set only in
  // workers.
  const cortexOptions = isWorker() ? settings : {};
  const baseURL = isWorker()
    ? useOptions.baseURL
    : (project.runConfig.baseURL?.replace(/(?<=\/\/)[^/]*@/, '') ?? useOptions.baseURL);
  return { ...projectConfig, use: { ...projectConfig.use, ...(baseURL && { baseURL }), launchOptions, cortexOptions } };
}

/**
 * Creates the project that runs the scenarios of `leafProject`. It has the same name, so `--project` and dependencies
 * apply to both.
 */
function createScenarioProject(project: Project, leafProject: ProjectConfig, scenarioFiles: string[]): ProjectConfig {
  const { rootDir, runConfig, config } = project;
  const [projectFiles, allSpecFiles] = [
    new Set(scenarioFiles.length > 0 ? project.listYamlFiles([leafProject]) : []),
    new Set(scenarioFiles.length > 0 ? project.listYamlFiles() : []),
  ];
  const shouldIncludeExternalFiles = String(project.getSettings(leafProject).specs) !== '';
  return {
    ...applyProjectSettings(project, leafProject),
    // UI mode watches only files under `testDir`, so `testDir` is set to `rootDir`, which requires a scan of the whole
    // directory.
    testDir: runConfig.isInteractive ? rootDir : getStubDirectory(rootDir),
    testMatch: createStubPattern(
      rootDir,
      scenarioFiles.filter((file) => projectFiles.has(file) || (shouldIncludeExternalFiles && !allSpecFiles.has(file))),
    ),
    testIgnore: [],
    expect: createScenarioExpectOptions(config, leafProject),
    respectGitIgnore: false,
    fullyParallel: leafProject.fullyParallel ?? config.fullyParallel ?? true,
    webServer: undefined,
  };
}

function createReporterList({ reporter = [] }: CortexConfig): ReporterDescription[] {
  const userReporters: ReporterDescription[] = typeof reporter === 'string' ? [[reporter]] : [...reporter];
  return [
    [getEntryPointPath('mask-steps')],
    ...userReporters.filter(([name]) => name !== 'cortex-test/reporter'),
    [getEntryPointPath('reporter')],
  ];
}

/**
 * Returns the metadata required to merge blob reports. It is stored in the configuration, because `playwright test
 * --reporter blob` replaces the cortex-test reporter.
 */
function createBlobMetadata({ config, rootDir, runConfig, runOptions }: Project): Record<string, unknown> {
  const shard = runConfig.shard ?? config.shard;
  if (!shard) return { cortex: runOptions };
  const testRoot = resolve(rootDir, config.testDir ?? '.');
  const shardMetadata: ShardMetadata = {
    formatVersion: BLOB_FORMAT_VERSION,
    shard,
    cwd: runConfig.cwd,
    testRoot,
    tests: '',
  };
  return { cortex: runOptions, [SHARD_METADATA_KEY]: shardMetadata };
}

/** Returns the patterns of the files that Playwright need not compile: the stubs, and a linked cortex-test. */
function listPrecompiledPatterns(): string[] {
  // Playwright matches with minimatch, in which a character class escapes a special character on every platform.
  const distPattern = DIST_DIRECTORY.replaceAll(sep, '/').replace(/[*?[\]()]/g, '[$&]');
  return ['**/.cortex/yaml/**', `${distPattern}/*.js`];
}

function extendConfig(config: CortexConfig): CortexConfig {
  const project = new Project(config, getRunConfig());
  setActiveProject(project);
  const shouldDiscoverTests = !isWorker() && !project.runConfig.isReadOnly;
  const scenarioFiles = shouldDiscoverTests ? project.listScenarioFiles() : [];
  if (scenarioFiles.length > 0) writeStubs(project.rootDir, scenarioFiles);
  Object.assign(globalThis, { [Symbol.for(DECLARE_SYMBOL_KEY)]: (file: string) => declareScenarios(project, file) });
  return {
    ...config,
    projects: [
      ...(config.projects ?? [{}]).map((projectConfig) => applyProjectSettings(project, projectConfig)),
      ...project.leafProjects.map((leafProject) => createScenarioProject(project, leafProject, scenarioFiles)),
    ],
    reporter: createReporterList(config),
    metadata: { ...config.metadata, ...createBlobMetadata(project) },
    build: { ...config.build, external: [...(config.build?.external ?? []), ...listPrecompiledPatterns()] },
    globalSetup: [config.globalSetup ?? [], getEntryPointPath('global-setup')].flat(),
  };
}

/** Wraps Playwright's `defineConfig`. Adds the YAML scenarios as tests, and appends the cortex-test reporter. */
export function defineConfig<Test = object, Worker = object>(
  firstConfig: CortexConfig<Test, Worker>,
  ...overrides: CortexConfig<Test, Worker>[]
): CortexConfig<Test, Worker> {
  const [baseConfig = {}, ...otherConfigs] = [firstConfig, ...overrides].map(
    (inputConfig) => inputConfigByResult.get(inputConfig) ?? (inputConfig as CortexConfig),
  );
  const config = definePlaywrightConfig(baseConfig, ...otherConfigs) as CortexConfig;
  try {
    const extendedConfig = extendConfig(config);
    inputConfigByResult.set(extendedConfig, config);
    return extendedConfig as CortexConfig<Test, Worker>;
  } catch (error) {
    // Playwright prints an error thrown by a configuration with its stack trace. `inspect.custom` replaces that output.
    if (error instanceof UsageError)
      Object.assign(error, { [inspect.custom]: () => formatDiagnostics(error.diagnostics) });
    throw error;
  }
}
