import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startMemorySampling } from './memory.ts';

interface NodeRunOptions {
  cwd: string;
  env?: Record<string, string | undefined>;
  expectedExitCodes?: number[];
  shouldSampleMemory?: boolean;
}

export interface NodeRun {
  durationMs: number;
  exitCode: number;
  output: string;
  /** The memory of the process tree, browser included. Empty unless `shouldSampleMemory` is set. */
  samplesMb: number[];
}

/** Runs a Node process and measures its duration. Throws unless its exit code is in `expectedExitCodes`. */
export async function runNode(
  args: string[],
  { cwd, env, expectedExitCodes = [0], shouldSampleMemory }: NodeRunOptions,
): Promise<NodeRun> {
  const startMs = performance.now();
  const childProcess = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const stopSampling = shouldSampleMemory ? startMemorySampling(childProcess.pid) : () => [];
  let output = '';
  for (const stream of [childProcess.stdout, childProcess.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const [exitCode] = await once(childProcess, 'close');
  const run = { durationMs: performance.now() - startMs, exitCode, output, samplesMb: stopSampling() };
  if (expectedExitCodes.includes(exitCode)) return run;
  throw new Error(`node ${args.join(' ')} exited with ${exitCode}:\n${output.slice(-6000)}`);
}
