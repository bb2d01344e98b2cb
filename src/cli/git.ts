import { spawnSync } from 'node:child_process';
import { UsageError } from '../shared/diagnostics.ts';

/** Runs git with `args` and returns its stdout. On failure, throws a UsageError that starts with `errorPrefix`. */
export function runGit(
  args: string[],
  { cwd, errorPrefix, input }: { cwd: string; errorPrefix: string; input?: string },
): Buffer {
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, input, maxBuffer: 2 ** 30 });
  if (status === 0) return stdout;
  throw new UsageError({ message: `${errorPrefix}: ${error?.message ?? String(stderr).split('\n', 1)[0]}` });
}
