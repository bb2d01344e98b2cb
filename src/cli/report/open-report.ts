import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { formatDisplayPath } from '../../results/display-path.ts';
import { REPORT_HTML_FILE } from '../../results/report-directory.ts';
import { UsageError } from '../../shared/diagnostics.ts';
import type { ProjectFlags } from '../flags.ts';
import { loadProject } from '../load-project.ts';

const OPEN_COMMAND_BY_PLATFORM: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

export async function openReport(flags: ProjectFlags): Promise<void> {
  const reportFile = join((await loadProject(flags)).settings.reportDir, REPORT_HTML_FILE);
  if (!existsSync(reportFile)) {
    const message = `No report found at ${formatDisplayPath(reportFile, process.cwd())}`;
    throw new UsageError({ message, hint: 'Run cortex-test first, or set the directory with --report-dir.' });
  }
  console.log(pathToFileURL(reportFile).href);
  spawn(OPEN_COMMAND_BY_PLATFORM[process.platform] ?? 'xdg-open', [reportFile], { detached: true, stdio: 'ignore' })
    .on('error', () => console.error('Failed to launch a browser. Open the URL above manually.'))
    .unref();
}
