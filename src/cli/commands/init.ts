import type { Command } from 'commander';
import { findConfig } from '../../config/config-location.ts';
import { PlainConfigError } from '../errors.ts';
import { addExamples, parseUrl } from '../flags.ts';

async function initializeWorkingDirectory(url?: string): Promise<void> {
  const { initializeProject } = await import('../../authoring/init.ts');
  const { isPackageInstalled } = await import('../default-config.ts');
  const { loadCortexProject, loadProject } = await import('../load-project.ts');
  const { configFile, rootDir } = findConfig();
  const isInstalled = isPackageInstalled(rootDir);
  const cortexProject = await loadCortexProject({}, { configFile, rootDir }).catch((error) => {
    // Before `npm install`, an existing configuration may fail to load because its own imports are missing.
    if (isInstalled && !(error instanceof PlainConfigError)) throw error;
    return undefined;
  });
  await initializeProject(cortexProject ?? (await loadProject({}, { rootDir })), url, {
    config: configFile ? { file: configFile, usesCortexConfig: cortexProject !== undefined } : undefined,
    isInstalled,
  });
}

export function registerInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('create a project in the working directory, without overwriting files')
    .argument('[url]', 'the base URL of the app', parseUrl)
    .action(initializeWorkingDirectory);
  addExamples(command, ['init http://localhost:3000']);
}
