// Loads the configuration in the CLI's own process. Playwright's loader has no public API, so this uses jiti.
import { findActiveProject } from '../config/active-project.ts';
import { type ConfigLocation, findConfig } from '../config/config-location.ts';
import { type CortexConfig, Project } from '../config/project.ts';
import { startRun } from '../config/run-config.ts';
import { createRunConfig } from '../config/run-config-writer.ts';
import { getImportAliases } from './default-config.ts';
import { PlainConfigError } from './errors.ts';
import { convertProjectFlags, type ProjectFlags } from './flags.ts';
import { convertToUsageError } from './print-error.ts';

async function importConfig({ configFile, rootDir }: ConfigLocation): Promise<CortexConfig> {
  if (!configFile) return {};
  const { createJiti } = await import('jiti');
  const jiti = createJiti(configFile, {
    alias: getImportAliases(rootDir),
    tsconfigPaths: true,
    nativeModules: ['cortex-test', '@playwright/test'],
  });
  return jiti.import<CortexConfig>(configFile, { default: true }).catch((error: Error) => {
    throw convertToUsageError(error);
  });
}

/** Loads the configuration with `flags` as overrides. Writes no files. */
export async function loadProject(flags: ProjectFlags = {}, location = findConfig(flags.config)): Promise<Project> {
  const { rootDir } = location;
  const runConfig = startRun(createRunConfig({ ...convertProjectFlags(flags), rootDir, isReadOnly: true }));
  const config = await importConfig(location);
  return new Project(findActiveProject()?.config ?? config, runConfig);
}

/** Like `loadProject`, but throws a PlainConfigError if the configuration does not call `defineConfig`. */
export async function loadCortexProject(flags: ProjectFlags, location: ConfigLocation): Promise<Project> {
  const project = await loadProject(flags, location);
  if (location.configFile && !findActiveProject()) throw new PlainConfigError(location.configFile);
  return project;
}
