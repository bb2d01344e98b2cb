import type { Command } from 'commander';
import { addAuthoringFlags, addExamples, type ProjectFlags } from '../flags.ts';

export function registerInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description('print the contract of a page, with the target to write for each control')
    .option('--json', 'print it as JSON');
  addAuthoringFlags(command).action(async (url: string, flags: ProjectFlags) => {
    const project = await (await import('../load-project.ts')).loadProject(flags);
    await (await import('../../authoring/inspect.ts')).printPageInspection(project, { ...flags, url });
  });
  addExamples(command, ['inspect http://localhost:3000', 'inspect /settings --session specs/flows/sign-in.flow.yaml']);
}
