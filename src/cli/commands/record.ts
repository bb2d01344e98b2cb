import { type Command, Option } from 'commander';
import { addAuthoringFlags, addExamples, type ProjectFlags } from '../flags.ts';

export function registerRecordCommand(program: Command): void {
  const command = program
    .command('record')
    .description('record browser interactions as a scenario')
    .option('-o, --output <file>', 'the scenario file to write (default: a new file in specs)')
    .option('--name <name>', "the scenario's name")
    .addOption(new Option('--headless', 'run the browser in headless mode, for scripted input').hideHelp());
  addAuthoringFlags(command).action(async (url: string, flags: ProjectFlags & { headless?: boolean }) => {
    const project = await (await import('../load-project.ts')).loadProject(flags);
    await (await import('../../authoring/record/index.ts')).recordScenario(project, {
      ...flags,
      url,
      headed: !flags.headless,
    });
  });
  addExamples(command, ['record http://localhost:3000', 'record /customers --name "Create a customer"']);
}
