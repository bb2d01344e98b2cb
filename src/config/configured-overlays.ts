import { resolve } from 'node:path';
import type { Overlay, OverlayScope } from '../runner/overlays.ts';
import type { Runner } from '../runner/runner.ts';
import {
  createBuiltInVariables,
  type Environment,
  findMissingEnvironmentVariables,
  readEnvironment,
} from '../scenario/environment.ts';
import { deduplicateDiagnostics, FlowLoader } from '../scenario/flow-loader.ts';
import { parseOverlays } from '../scenario/parse-overlays.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { ScopeChecker } from '../scenario/scope-checker.ts';
import { collectDiagnostics, type Diagnostic, UsageError } from '../shared/diagnostics.ts';
import type { Settings } from '../shared/settings.ts';
import { createScenarioRegistry } from './step-registry.ts';

export interface ConfiguredOverlays extends Pick<Scenario, 'environment'>, Pick<OverlayScope, 'registry'> {
  overlays: Overlay[];
  diagnostics: Diagnostic[];
  /** The flow files that the overlays' steps use. */
  files: string[];
}

/** Names the option in each diagnostic that has no line. */
export function locateOverlayDiagnostic(diagnostic: Diagnostic): Diagnostic {
  return diagnostic.position
    ? diagnostic
    : { ...diagnostic, message: `In the configuration's cortexOptions.overlays: ${diagnostic.message}` };
}

/** Parses and validates `settings.overlays`. The paths of their flows are relative to `rootDir`. */
export function loadConfiguredOverlays(settings: Settings, rootDir: string): ConfiguredOverlays {
  const registry = createScenarioRegistry(settings.steps);
  const context = new FlowLoader(registry).createParseContext();
  const overlays = parseOverlays(
    { value: settings.overlays, position: undefined },
    { ...context, loadFlow: (path) => context.loadFlow(resolve(rootDir, path)) },
  );
  const scopeChecker = new ScopeChecker(context.diagnostics, registry);
  collectDiagnostics(context.diagnostics, () =>
    scopeChecker.checkOverlays(overlays, scopeChecker.createScope(settings.vars)),
  );
  const diagnostics = deduplicateDiagnostics(context.diagnostics).map(locateOverlayDiagnostic);
  return {
    overlays,
    registry,
    environment: scopeChecker.environmentReferences,
    diagnostics,
    files: [...context.files],
  };
}

/** Makes `runner` handle the overlays of its settings. Throws a UsageError if one is invalid. */
export function addConfiguredOverlays(runner: Runner, project?: { rootDir: string; environment: Environment }): void {
  const { settings } = runner.driver;
  if (settings.overlays.length === 0) return;
  const { rootDir = process.cwd(), environment = readEnvironment(rootDir) } = project ?? {};
  const configured = loadConfiguredOverlays(settings, rootDir);
  const diagnostics = [
    ...configured.diagnostics,
    ...findMissingEnvironmentVariables(configured, environment).map(locateOverlayDiagnostic),
  ];
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  const variables = new Map([...Object.entries(settings.vars), ...createBuiltInVariables(configured, environment)]);
  for (const secret of Object.values(variables.get('secret') as object)) runner.secrets.addSecret(secret);
  runner.overlays.addOverlays(configured.overlays, { registry: configured.registry, variables });
}
