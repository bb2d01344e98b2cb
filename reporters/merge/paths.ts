import { posix, relative, resolve } from 'node:path';
import type { FullConfig, TestCase } from '@playwright/test/reporter';
import { listShardMetadata } from '../../src/results/shard-metadata.ts';

const toPosixPath = (path: string): string => path.replaceAll('\\', '/');

/** Rebases `path` from `sourceDirectory`, which may be a path of another operating system, to `targetDirectory`. */
export function rebasePath(path: string, sourceDirectory: string, targetDirectory: string): string {
  return sourceDirectory === targetDirectory
    ? path
    : resolve(targetDirectory, posix.relative(toPosixPath(sourceDirectory), toPosixPath(path)));
}

/** Maps the paths recorded on the machine that ran a test to paths in this checkout. */
export interface TestPathResolver {
  testFile: string;
  resolveLocalPath(recordedPath: string): string;
}

export function createTestPathResolver(test: TestCase, config: FullConfig, cwd: string): TestPathResolver {
  const [shardMetadata] = listShardMetadata(test.parent.project()?.metadata);
  if (!shardMetadata) return { testFile: test.location.file, resolveLocalPath: (recordedPath) => recordedPath };
  const resolveLocalPath = (recordedPath: string): string => rebasePath(recordedPath, shardMetadata.cwd, cwd);
  // Playwright has already rebased `test.location`, but no other path, to the `rootDir` of the merge.
  const recordedTestFile = posix.join(
    toPosixPath(shardMetadata.testRoot),
    toPosixPath(relative(config.rootDir, test.location.file)),
  );
  return { testFile: resolve(resolveLocalPath(recordedTestFile)), resolveLocalPath };
}
