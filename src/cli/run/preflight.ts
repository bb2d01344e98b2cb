// Checks that run before a browser starts, so that an invalid run fails once instead of once per scenario.

import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { createProvider } from '../../agent/providers/index.ts';
import { locateOverlayDiagnostic } from '../../config/configured-overlays.ts';
import { createBrowserNotFoundError, findBrowser, shouldResolveBrowser } from '../../config/find-browser.ts';
import type { Project, ProjectConfig } from '../../config/project.ts';
import { RESULTS_FILE } from '../../model/run-results.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import { clearReportDirectory } from '../../results/report-directory.ts';
import { findMissingEnvironmentVariables } from '../../scenario/environment.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { sortDiagnostics } from '../../scenario/scenario-loader.ts';
import { selectScenarios } from '../../scenario/select.ts';
import { summarizeScenario } from '../../scenario/summarize-scenario.ts';
import { EnvironmentError, UsageError } from '../../shared/diagnostics.ts';
import { resolveOptionalPackage } from '../../shared/optional-packages.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import { createNoContractsError } from '../errors.ts';
import { validateScenarioFiles } from '../project-diagnostics.ts';
import { sendRunStage } from './process-messages.ts';
import { selectProjects } from './project-filter.ts';
import { createTitleFilter } from './title-filter.ts';

const CONNECT_TIMEOUT_MS = 10_000;

/** Returns the scenarios that will run. */
function listSelectedScenarios(project: Project): Scenario[] {
  const { paths, preflight, isListing } = project.runConfig;
  if (isListing) return [];
  const isTitleSelected = createTitleFilter(preflight?.grep, preflight?.grepInvert);
  const formatFullTitle = ({ source, title, tags }: Scenario): string =>
    [formatDisplayPath(source.file, project.rootDir), title, ...tags.map((tag) => `@${tag}`)].join(' ');
  return project
    .listScenarioFiles()
    .flatMap((file) => selectScenarios(project.loader.loadFile(file).scenarios, paths))
    .filter((scenario) => scenario.skip === undefined && isTitleSelected(formatFullTitle(scenario)));
}

function selectLeafProjects({ leafProjects, runConfig }: Project): ProjectConfig[] {
  return selectProjects(leafProjects, runConfig.preflight?.projectNames);
}

function hasRelativeOpenStep({ actors, steps }: Scenario): boolean {
  const isRelativeOpenStep = ({ verb, argument, flow }: Scenario['steps'][number]): boolean =>
    (getBuiltInTraits(verb).opensUrl && /^[/#]/.test(String(argument))) ||
    Boolean(flow?.steps.some(isRelativeOpenStep));
  const loginSteps = actors.flatMap(({ login }) => login?.step ?? []);
  return actors.every(({ use }) => !use?.baseURL) && [...loginSteps, ...steps].some(isRelativeOpenStep);
}

function validateBaseUrlAndBrowser(project: Project, scenarios: Scenario[]): void {
  const projectUseOptions = selectLeafProjects(project).map((leafProject) => project.getUseOptions(leafProject));
  if (scenarios.length === 0 || projectUseOptions.length === 0) return;
  const canBaseUrlBeSetLater =
    project.config.globalSetup || project.config.webServer || process.env.PLAYWRIGHT_TEST_BASE_URL;
  if (
    !canBaseUrlBeSetLater &&
    projectUseOptions.every((useOptions) => !useOptions.baseURL) &&
    scenarios.some(hasRelativeOpenStep)
  ) {
    const hint = 'Pass --base-url http://localhost:3000, or set use.baseURL in playwright.config.ts.';
    throw new UsageError({ message: 'The scenarios open relative URLs, but no base URL is configured', hint });
  }
  for (const useOptions of projectUseOptions.filter(shouldResolveBrowser)) {
    const isHeaded = project.runConfig.headed || useOptions.headless === false;
    if (!findBrowser(isHeaded)) throw createBrowserNotFoundError(isHeaded);
  }
}

/**
 * Throws for invalid contracts, and for a `--contracts` directory with none, which would otherwise pass with no
 * comparison.
 */
async function validateStoredContracts({ settings: { contracts }, runConfig }: Project): Promise<void> {
  const storedContracts = existsSync(contracts)
    ? (await import('../../contracts/store/contract-directory.ts')).readContracts(contracts)
    : undefined;
  if (!storedContracts?.screens.length && runConfig.settings.contracts && runConfig.command !== 'snapshot') {
    throw createNoContractsError(contracts);
  }
}

function assertAxeInstalledIfUsed({ registry }: Project, scenarios: Scenario[]): void {
  try {
    resolveOptionalPackage('axe-core');
  } catch (error) {
    if (scenarios.some((scenario) => summarizeScenario(scenario, registry, {}).some(({ traits }) => traits.usesAxe)))
      throw error;
  }
}

function checkTcpConnection(url: URL): Promise<void> {
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  // Browsers resolve `*.localhost` to loopback without DNS.
  const host = url.hostname.replace(/^\[|\]$/g, '').replace(/^.*\.localhost$/, 'localhost');
  return new Promise((resolve, reject) => {
    const socket = connect({ host, port, timeout: CONNECT_TIMEOUT_MS, autoSelectFamily: true });
    const finishConnection = (cause?: string): void => {
      socket.destroy();
      const hint = 'Start the app, correct --base-url, or configure webServer to start the app.';
      if (cause) reject(new EnvironmentError(`The app at ${url.origin} cannot be reached (${cause}). ${hint}`));
      else resolve();
    };
    socket.on('connect', () => finishConnection());
    socket.on('timeout', () => finishConnection(`timed out after ${CONNECT_TIMEOUT_MS} ms`));
    socket.on('error', (error: NodeJS.ErrnoException) => finishConnection(error.code ?? error.message));
  });
}

/**
 * Opens a TCP connection to each base URL. Skips projects whose browser may use a different network path (proxy, launch
 * arguments, remote browser) or whose app starts later.
 */
async function checkAppReachability(project: Project, scenarios: Scenario[]): Promise<void> {
  if (!scenarios.some(hasRelativeOpenStep)) return;
  const hasProxy = Object.keys(process.env).some((name) => /^(https?|all)_proxy$/i.test(name));
  const baseUrls = selectLeafProjects(project).flatMap((leafProject) => {
    const { baseURL = '', proxy, launchOptions, connectOptions } = project.getUseOptions(leafProject);
    const isRemote = connectOptions || process.env.PW_TEST_CONNECT_WS_ENDPOINT;
    if (
      proxy ||
      launchOptions?.proxy ||
      launchOptions?.args ||
      isRemote ||
      leafProject.webServer ||
      leafProject.dependencies?.length
    )
      return [];
    const isLoopback = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/.test(baseURL);
    return /^https?:/.test(baseURL) && URL.canParse(baseURL) && (isLoopback || !hasProxy) ? [baseURL] : [];
  });
  await Promise.all([...new Set(baseUrls)].map((url) => checkTcpConnection(new URL(url))));
}

/** Validates the selected files, the base URL and the browser. `validateProvider` throws if no model is configured. */
export function runChecksBeforeServers(project: Project, validateProvider?: typeof createProvider): void {
  const { runConfig, settings } = project;
  // Deletes the previous report first, so that it does not remain after a failed check.
  if (!runConfig.isListing) clearReportDirectory(settings.reportDir);
  const scenarios = listSelectedScenarios(project);
  const diagnostics = sortDiagnostics([
    ...validateScenarioFiles(project, project.listScenarioFiles()),
    ...scenarios.flatMap((scenario) => findMissingEnvironmentVariables(scenario, project.environment)),
    ...(scenarios.length > 0 ? project.loadOverlays() : [])
      .flatMap((overlays) => findMissingEnvironmentVariables(overlays, project.environment))
      .map(locateOverlayDiagnostic),
  ]);
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  validateProvider?.(project.getSettings(project.leafProjects[0] ?? {}), runConfig);
  validateBaseUrlAndBrowser(project, scenarios);
  assertAxeInstalledIfUsed(project, scenarios);
  sendRunStage({ stage: runConfig.isListing ? 'validation' : 'environment' });
}

/** Validates the stored contracts, and checks that the app accepts connections. */
export async function runChecksAfterServers(project: Project): Promise<void> {
  sendRunStage({ stage: 'validation' });
  await validateStoredContracts(project);
  sendRunStage({ stage: 'environment' });
  await checkAppReachability(project, listSelectedScenarios(project));
  sendRunStage({ stage: 'tests', resultsFile: join(project.settings.reportDir, RESULTS_FILE) });
}
