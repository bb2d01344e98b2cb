import type { Command } from 'commander';
import { addExamples, addProjectFlags, type ProjectFlags } from '../flags.ts';

export function registerMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve the agent interface over MCP, on standard input and output')
    .option('--headed', 'run the browser in headed mode');
  addProjectFlags(command).action(async ({ headed = false, ...flags }: ProjectFlags & { headed?: boolean }) => {
    // Standard output is reserved for MCP messages, so console output, such as the configuration's, goes to stderr.
    globalThis.console = new console.Console(process.stderr);
    const project = await (await import('../load-project.ts')).loadProject(flags);
    const cliFlags = program.args.slice(1).filter((flag) => flag !== '--headed');
    await (await import('../../mcp/server.ts')).startMcpServer({ project, headed, cliFlags });
  });
  addExamples(command, ['mcp --base-url http://localhost:3000']);
}
