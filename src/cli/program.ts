import { Command, CommanderError } from 'commander';
import packageManifest from '../../package.json' with { type: 'json' };
import { EXIT_CODES } from '../shared/diagnostics.ts';
import { registerCheckCommand } from './commands/check.ts';
import { registerDiffCommand } from './commands/diff.ts';
import { registerExploreCommand } from './commands/explore.ts';
import { registerInitCommand } from './commands/init.ts';
import { registerInspectCommand } from './commands/inspect.ts';
import { registerManifestCommand } from './commands/manifest.ts';
import { registerMcpCommand } from './commands/mcp.ts';
import { registerPlanCommand } from './commands/plan.ts';
import { registerRecordCommand } from './commands/record.ts';
import { registerReportCommand } from './commands/report.ts';
import { registerRunCommand } from './commands/run.ts';
import { registerSnapshotCommand } from './commands/snapshot.ts';
import { ignoreClosedOutput } from './output-streams.ts';

/**
 * Each function registers one command. All are loaded at startup, so actions must load their dependencies with `await
 * import()`.
 */
const COMMAND_REGISTRARS: ((program: Command) => void)[] = [
  registerRunCommand,
  registerSnapshotCommand,
  registerCheckCommand,
  registerDiffCommand,
  registerInitCommand,
  registerInspectCommand,
  registerRecordCommand,
  registerExploreCommand,
  registerReportCommand,
  registerPlanCommand,
  registerManifestCommand,
  registerMcpCommand,
];

const EXIT_CODES_HELP = `
Exit codes:
  0  passed
  1  a scenario failed, or drift reached --fail-on
  2  bad usage, scenario or configuration, or no scenario found
  3  the environment: no browser, app unreachable, model provider unavailable, write error`;

export async function runProgram(argv: string[]): Promise<void> {
  ignoreClosedOutput();
  const program = new Command('cortex-test')
    .description('Contract-based end-to-end tests: YAML scenarios on Playwright Test.')
    .version(packageManifest.version)
    .enablePositionalOptions()
    .helpCommand(true)
    .showHelpAfterError('Add --help to list the commands and options.')
    .exitOverride();
  for (const registerCommand of COMMAND_REGISTRARS) registerCommand(program);
  program.addHelpText('after', EXIT_CODES_HELP);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT_CODES.passed : EXIT_CODES.usage;
    else process.exitCode = (await import('./print-error.ts')).printError(error);
  }
}
