import type { Command } from 'commander';
import { createNoContractsError } from '../errors.ts';
import { addExamples, addProjectFlags, type ProjectFlags } from '../flags.ts';

async function printManifest(flags: ProjectFlags): Promise<void> {
  const { settings } = await (await import('../load-project.ts')).loadProject(flags);
  const contracts = (await import('../../contracts/store/contract-directory.ts')).readContracts(settings.contracts);
  if (contracts.screens.length === 0) throw createNoContractsError(settings.contracts);
  const modules = (await import('../../external-formats/ai-operable-modules.ts')).createManifestModules(contracts);
  console.log(JSON.stringify({ generatedAt: new Date().toISOString(), modules }, null, 2));
}

export function registerManifestCommand(program: Command): void {
  const command = program.command('manifest').description('print the contracts as an ai-operable manifest');
  addProjectFlags(command, ['config', 'contracts']).action(printManifest);
  addExamples(command, ['manifest > manifest.json']);
}
