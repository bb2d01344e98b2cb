import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ExploreOptions } from '../../authoring/explore/index.ts';
import { addAuthoringFlags, addExamples, type ProjectFlags, parseTimeout } from '../flags.ts';
import { createFailOnOption } from '../run-flags.ts';

function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a positive integer.');
  return Number(text);
}

export function registerExploreCommand(program: Command): void {
  const command = program
    .command('explore')
    .description('crawl the app without changing it, and write its contracts')
    .option('--check', 'compare with the stored contracts without writing them')
    .addOption(createFailOnOption())
    .option('--scenarios [dir]', 'write starter scenarios too (default: specs/explored)')
    .option('--max-screens <count>', 'stop after this many screens', parsePositiveInteger, 50)
    .addOption(
      new Option('--max-time <duration>', 'stop after this duration').argParser(parseTimeout).default(300_000, '5m'),
    )
    .option('--headed', 'run the browser in headed mode');
  addAuthoringFlags(command, ['contracts', 'reportDir']).action(
    async (url: string, flags: ProjectFlags & ExploreOptions) => {
      const project = await (await import('../load-project.ts')).loadProject(flags);
      const { baseline, current } = await (await import('../../authoring/explore/index.ts')).exploreApplication(
        project,
        { ...flags, url },
      );
      if (flags.check) (await import('../diff-contracts.ts')).reportDrift(baseline, current, project);
    },
  );
  addExamples(command, ['explore http://localhost:3000 --scenarios', 'explore http://localhost:3000 --check']);
}
