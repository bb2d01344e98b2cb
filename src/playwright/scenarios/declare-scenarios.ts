import { compileFunction } from 'node:vm';
import type { TestDetails } from '@playwright/test';
import type { Project, ProjectConfig } from '../../config/project.ts';
import { getEnvironmentVariableNames, type Scenario } from '../../scenario/scenario.ts';
import { sortDiagnostics } from '../../scenario/scenario-loader.ts';
import { selectScenarios } from '../../scenario/select.ts';
import type { SourcePosition } from '../../shared/diagnostics.ts';
import { createDiagnosticError } from '../format-test-error.ts';
import { registerSecretNames } from '../run-secrets.ts';
import { runScenario } from './run-scenario.ts';
import { getScenarioTestType, registerScenario, type scenarioTest } from './scenario-fixtures.ts';

type TestBody = Parameters<typeof scenarioTest.only>[2];
type TestDeclarer = (test: typeof scenarioTest, title: string, details: TestDetails, runTestBody: TestBody) => void;

const runScenarioTest: TestBody = ({ scenarioRun, scenarioRunner, scenarioLogins }, testInfo) =>
  runScenario(scenarioRun, scenarioRunner, scenarioLogins, testInfo);

/**
 * Playwright takes a test's location from the call stack, so the `test()` call is compiled with the YAML file's
 * position.
 */
function createTestDeclarer({ file, line, column }: SourcePosition): TestDeclarer {
  const compileOptions = { filename: file, lineOffset: line - 1, columnOffset: column - 1 };
  return compileFunction(
    'test(title, details, body)',
    ['test', 'title', 'details', 'body'],
    compileOptions,
  ) as TestDeclarer;
}

function createTestDetails({ tags, locks, skip, description }: Scenario, isRecordingDisabled: boolean): TestDetails {
  const annotations = {
    skip,
    description,
    note: isRecordingDisabled
      ? 'Trace, video and Playwright screenshots are disabled because the scenario uses a secret'
      : undefined,
  };
  return {
    tag: tags.map((tag) => `@${tag}`),
    lock: locks,
    annotation: Object.entries(annotations).flatMap(([type, text]) =>
      text === undefined ? [] : { type, description: text },
    ),
  };
}

function isRecordingEnabled(project: Project): boolean {
  const projectUseOptions = project.leafProjects.map((leafProject) => project.getUseOptions(leafProject));
  return (
    project.runConfig.isTraced ||
    projectUseOptions.some(({ trace, video, screenshot }) =>
      [trace, video, screenshot].some((mode = 'off') => mode !== 'off'),
    )
  );
}

/**
 * Returns true if any project requires Playwright's `page` fixture: for video or HAR recording, which spans a context's
 * lifetime, or for a headed or interactive run. A test has the same fixtures in all projects.
 */
function requiresPageFixture(project: Project): boolean {
  const { isInteractive, headed } = project.runConfig;
  const isRecordingContext = (leafProject: ProjectConfig): boolean => {
    const { video = 'off', contextOptions } = project.getUseOptions(leafProject);
    return video !== 'off' || Boolean(contextOptions?.recordHar || contextOptions?.recordVideo);
  };
  return isInteractive || headed || project.leafProjects.some(isRecordingContext);
}

/** Declares each selected scenario of `file` as a Playwright test. Called by the file's stub. */
export function declareScenarios(project: Project, file: string): void {
  const { scenarios, diagnostics } = project.loader.loadFile(file);
  if (diagnostics.length > 0) throw createDiagnosticError(sortDiagnostics(diagnostics));
  const configuredOverlays = project.loadOverlays();
  registerSecretNames([...scenarios, ...configuredOverlays]);
  // Different recording options require a separate worker, so they are overridden only if recording is enabled.
  const shouldProtectSecrets = !project.settings.traceSecrets && isRecordingEnabled(project);
  const usesPageFixture = requiresPageFixture(project);
  const declarerByPosition = new Map<SourcePosition, TestDeclarer>();
  for (const scenario of selectScenarios(scenarios, project.runConfig.paths)) {
    const isRecordingDisabled =
      shouldProtectSecrets &&
      [scenario, ...configuredOverlays].some((consumer) => getEnvironmentVariableNames(consumer, 'secret').length > 0);
    const declareTest = declarerByPosition.get(scenario.source) ?? createTestDeclarer(scenario.source);
    declarerByPosition.set(scenario.source, declareTest);
    registerScenario(scenario);
    declareTest(
      getScenarioTestType(Object.keys(scenario.actors[0].use ?? {}), isRecordingDisabled, usesPageFixture),
      scenario.title,
      createTestDetails(scenario, isRecordingDisabled),
      runScenarioTest,
    );
  }
}
