import type { Command } from 'commander';
import type { FixFlags } from '../check/check-contracts.ts';
import { addExamples, addProjectFlags, appendFlagValue, type ProjectFlags } from '../flags.ts';

export function registerCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('validate scenarios and flows, including against the contracts, without a browser')
    .option('--fix', 'apply the renames that the last drift report found')
    .option(
      '--accept <name>',
      'with --fix, also rewrite this name, although it may be record data; may be repeated',
      appendFlagValue,
    )
    .argument('[paths...]', 'files, directories or globs (default: every scenario)');
  addProjectFlags(command).action(async (paths: string[], flags: ProjectFlags & FixFlags) => {
    await (await import('../check/check-project.ts')).checkProject(paths, flags);
  });
  addExamples(command, ['check', 'check specs/customers.yaml', 'check --fix']);
}
