import type { Command } from 'commander';
import { addExamples } from '../flags.ts';
import { addRunFlags, type RunFlags } from '../run-flags.ts';

/** Registers the default command, which is the action of `program` itself and has no subcommand name. */
export function registerRunCommand(program: Command): void {
  addRunFlags(program).action(async (paths: string[], flags: RunFlags) => {
    const { runTests } = await import('../run/run-tests.ts');
    const commandNames = program.commands.map((command) => command.name());
    process.exitCode = await runTests('run', paths, flags, commandNames);
  });
  addExamples(program, [
    '--base-url http://localhost:3000',
    'specs/customers.yaml:12 --headed',
    '--tag smoke --var company=Acme',
    '--watch',
    'check',
  ]);
}
