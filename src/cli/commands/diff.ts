import type { Command } from 'commander';
import type { DiffFlags } from '../diff-contracts.ts';
import { addExamples, addProjectFlags } from '../flags.ts';
import { createFailOnOption } from '../run-flags.ts';

export function registerDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('compare two contract directories, or one with a git revision, with no browser')
    .argument('[old]', 'the baseline contracts directory')
    .argument('[new]', 'the current contracts directory')
    .option('--against <ref>', 'compare the contracts with those of a git revision')
    .addOption(createFailOnOption());
  addProjectFlags(command, ['config', 'contracts', 'reportDir']).action(
    async (_baselineDirectory, _currentDirectory, flags: DiffFlags) => {
      await (await import('../diff-contracts.ts')).compareContractSources(command.args, flags);
    },
  );
  addExamples(command, ['diff --against origin/main', 'diff old/contracts contracts']);
}
