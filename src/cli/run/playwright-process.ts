// The entry point of the CLI's child process. Runs Playwright's CLI, handles the IPC stop message and formats startup
// errors.
import { enableCompileCache } from 'node:module';
import { pathToFileURL } from 'node:url';
import { getPlaywrightCliPath } from '../../config/entry-points.ts';
import { getRunConfig } from '../../config/run-config.ts';
import { removeTempDirectory } from '../../config/run-config-writer.ts';
import { EXIT_CODES } from '../../shared/diagnostics.ts';
import { ignoreClosedOutput } from '../output-streams.ts';
import { STOP_MESSAGE } from './process-messages.ts';
import { startFormattingErrors } from './startup-errors.ts';

/** Playwright tears down only on SIGINT, and ignores a second one within a second, such as a forwarded Ctrl-C. */
function stopRun(): void {
  if (!process.emit('SIGINT')) process.exit(EXIT_CODES.interrupted);
}

const runConfig = getRunConfig();
// The parent CLI process also removes `runConfig.tempDir`; this handler covers the case in which the parent is killed.
process.on('exit', () => removeTempDirectory(runConfig));
process.on('message', (message) => message === STOP_MESSAGE && stopRun());
for (const event of ['disconnect', 'SIGTERM', 'SIGHUP']) process.on(event, stopRun);
process.channel?.unref();
if (!process.connected) stopRun();
ignoreClosedOutput();
enableCompileCache();
startFormattingErrors();
void import(pathToFileURL(getPlaywrightCliPath()).href);
