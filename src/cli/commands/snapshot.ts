import type { Command } from 'commander';
import { addExamples } from '../flags.ts';
import { addRunFlags, type RunFlags } from '../run-flags.ts';

export function registerSnapshotCommand(program: Command): void {
  const command = program.command('snapshot').description('run the tests, and write the observed contracts');
  addRunFlags(command).action(async (paths: string[], flags: RunFlags) => {
    process.exitCode = await (await import('../run/run-tests.ts')).runTests('snapshot', paths, flags);
  });
  addExamples(command, ['snapshot --base-url http://localhost:3000', 'snapshot specs/customers.yaml']);
}
