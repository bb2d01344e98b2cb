import { resolve } from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { StepRegistry } from '../runner/step-definition.ts';
import { type Environment, readEnvironment } from '../scenario/environment.ts';
import { findYamlFiles, isScenarioFile } from '../scenario/files.ts';
import { getEnvironmentVariableNames } from '../scenario/scenario.ts';
import { ScenarioLoader } from '../scenario/scenario-loader.ts';
import { selectFiles } from '../scenario/select.ts';
import { UsageError } from '../shared/diagnostics.ts';
import type { RunOptions } from '../shared/run-options.ts';
import { type Settings, type SettingsInput, settingsSchema } from '../shared/settings.ts';
import { getValueAtPath, validateValue } from '../shared/validate.ts';
import { type ConfiguredOverlays, loadConfiguredOverlays } from './configured-overlays.ts';
import type { RunConfig } from './run-config-schema.ts';
import { createScenarioRegistry } from './step-registry.ts';

export type CortexConfig<Test = object, Worker = object> = PlaywrightTestConfig<
  Test & { cortexOptions: SettingsInput },
  Worker
>;
export type ProjectConfig = NonNullable<CortexConfig['projects']>[number];
export type ProjectUseOptions = NonNullable<CortexConfig['use']>;

/**
 * Merges `overrides` into `base`. Arrays other than `specs` are concatenated with the overrides first, because the
 * first matching rule applies.
 */
function mergeSettingsLayer(base: object, overrides: object): object {
  const mergedEntries = Object.entries(overrides).map(([key, value]) => {
    const baseValue = getValueAtPath(base, [key]);
    if (value === undefined || baseValue === undefined || key === 'specs') return [key, value ?? baseValue];
    if (Array.isArray(value) && Array.isArray(baseValue)) return [key, [...value, ...baseValue]];
    return [key, key === 'vars' || key === 'ignore' ? mergeSettingsLayer(baseValue as object, value) : value];
  });
  return { ...base, ...Object.fromEntries(mergedEntries) };
}

/** Validates `layers` and merges them, with later layers taking precedence. Resolves paths against `rootDir`. */
export function mergeSettings(layers: (SettingsInput | undefined)[], rootDir: string): Settings {
  const settings = settingsSchema.parse(layers.map(validateSettingsLayer).reduce(mergeSettingsLayer, {}));
  return {
    ...settings,
    contracts: resolve(rootDir, settings.contracts),
    reportDir: resolve(rootDir, settings.reportDir),
    manifest: settings.manifest && resolve(rootDir, settings.manifest),
  };
}

function validateSettingsLayer(layer: SettingsInput = {}): SettingsInput {
  const { issues } = validateValue(settingsSchema, layer);
  if (!issues) return layer;
  throw new UsageError(
    ...issues.map(({ message, hint }) => ({ message: `In the configuration's cortexOptions: ${message}`, hint })),
  );
}

/** A Playwright configuration with the command-line overrides applied, and access to its scenario files. */
export class Project {
  readonly rootDir: string;
  /** The top-level settings. `contracts`, `reportDir` and `manifest` are absolute. */
  readonly settings: Settings;
  /** The Playwright projects that run scenarios: those that are not a dependency or teardown of another project. */
  readonly leafProjects: ProjectConfig[];
  readonly registry: StepRegistry;
  readonly loader: ScenarioLoader;
  private cachedEnvironment?: Environment;
  private readonly filesBySpecPattern = new Map<string, string[]>();

  constructor(
    readonly config: CortexConfig,
    readonly runConfig: RunConfig,
  ) {
    const projects = config.projects ?? [{}];
    const dependencyNames = new Set(
      projects.flatMap((projectConfig) => [...(projectConfig.dependencies ?? []), projectConfig.teardown ?? []].flat()),
    );
    this.rootDir = runConfig.rootDir;
    this.settings = this.getSettings({});
    this.leafProjects = projects.filter(({ name }) => name === undefined || !dependencyNames.has(name));
    const leafSettings = this.leafProjects.map((leafProject) => this.getSettings(leafProject));
    this.registry = createScenarioRegistry(leafSettings.flatMap(({ steps }) => steps));
    const vars = Object.assign({}, ...leafSettings.map((settings) => settings.vars));
    this.loader = new ScenarioLoader(this.registry, { vars, overrides: runConfig.vars });
  }

  /** Read lazily, so that an unrelated, invalid `.env` file does not fail tests that do not use it. */
  get environment(): Environment {
    this.cachedEnvironment ??= readEnvironment(this.rootDir);
    return this.cachedEnvironment;
  }

  /** The `use` options of the first leaf project, for commands that launch one browser. */
  get defaultUseOptions(): ProjectUseOptions {
    return this.getUseOptions(this.leafProjects[0] ?? {});
  }

  get runOptions(): RunOptions {
    const { command, cwd, rootDir, filtered, rerunFlags } = this.runConfig;
    const { failOn, reportDir, contracts, drift } = this.settings;
    return { command, cwd, rootDir, filtered, failOn, reportDir, contracts, drift, rerunFlags };
  }

  getUseOptions(projectConfig: ProjectConfig): ProjectUseOptions {
    const useOptions = { ...this.config.use, ...projectConfig.use };
    const webServer = projectConfig.webServer ?? this.config.webServer;
    const port = Array.isArray(webServer) ? undefined : webServer?.port;
    return {
      ...useOptions,
      baseURL: this.runConfig.baseURL ?? useOptions.baseURL ?? (port ? `http://localhost:${port}` : undefined),
    };
  }

  getSettings(projectConfig: ProjectConfig): Settings {
    const { settings, vars } = this.runConfig;
    const configLayers = [this.config.use?.cortexOptions, projectConfig.use?.cortexOptions] as (
      | SettingsInput
      | undefined
    )[];
    return mergeSettings([...configLayers, { ...settings, vars }], this.rootDir);
  }

  /** Returns the YAML files that match `specs` in `leafProjects`, including flow and plan files. */
  listYamlFiles(leafProjects = this.leafProjects): string[] {
    const matchedFiles = leafProjects.flatMap((leafProject) => {
      const { specs } = this.getSettings(leafProject);
      const files = this.filesBySpecPattern.get(String(specs)) ?? findYamlFiles(specs, this.rootDir);
      this.filesBySpecPattern.set(String(specs), files);
      return files;
    });
    return [...new Set(matchedFiles)];
  }

  /** Returns the `cortexOptions.overlays` of each leaf project that has any. */
  loadOverlays(): ConfiguredOverlays[] {
    return this.leafProjects
      .map((leafProject) => this.getSettings(leafProject))
      .filter(({ overlays }) => overlays.length > 0)
      .map((settings) => loadConfiguredOverlays(settings, this.rootDir));
  }

  /** Returns the distinct names of the `${secret.NAME}` references in all scenarios and overlays. */
  listSecretNames(): string[] {
    const scenarios = this.listScenarioFiles([]).flatMap((file) => this.loader.loadFile(file).scenarios);
    return [
      ...new Set(
        [...scenarios, ...this.loadOverlays()].flatMap((consumer) => getEnvironmentVariableNames(consumer, 'secret')),
      ),
    ];
  }

  /** Returns the scenario files that `pathFilters` selects, or all of them if it is empty. */
  listScenarioFiles(pathFilters = this.runConfig.paths): string[] {
    return selectFiles(this.listYamlFiles().filter(isScenarioFile), pathFilters);
  }
}
