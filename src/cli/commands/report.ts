import type { Command } from 'commander';
import { addExamples, addProjectFlags } from '../flags.ts';
import type { ReportFlags } from '../report/merge-blobs.ts';
import { createFailOnOption } from '../run-flags.ts';

export function registerReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('open the last report, or merge the blobs of shards into one')
    .argument('[blobs...]', 'the .zip files that --reporter blob wrote, or directories that contain them');
  addProjectFlags(command, ['config', 'contracts', 'reportDir'])
    .addOption(createFailOnOption())
    .option('--reporter <names>', "Playwright's reporters to add for the merged run: junit, html, …")
    .action(async (blobPaths: string[], flags: ReportFlags) => {
      if (blobPaths.length === 0) await (await import('../report/open-report.ts')).openReport(flags);
      else process.exitCode = await (await import('../report/merge-blobs.ts')).mergeBlobs(blobPaths, flags);
    });
  addExamples(command, ['report', 'report all-blobs', 'report all-blobs --reporter junit']);
}
