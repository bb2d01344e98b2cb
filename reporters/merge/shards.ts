import { createHash } from 'node:crypto';
import type { FullConfig, Suite } from '@playwright/test/reporter';
import { BLOB_FORMAT_VERSION, SHARD_METADATA_KEY, type ShardMetadata } from '../../src/results/shard-metadata.ts';

export function hasBlobReporter(config: FullConfig): boolean {
  return config.reporter.some(([name]) => name === 'blob');
}

/**
 * Adds the shard metadata to `config` and to each project, because a merged test can be mapped to its blob report only
 * through its project.
 */
export function addShardMetadata(config: FullConfig, suite: Suite, cwd: string): void {
  const testIds = suite.allTests().map(({ id }) => id);
  const testIdsHash = testIds.length > 0 ? createHash('sha1').update(testIds.join()).digest('hex') : '';
  const shardMetadata: ShardMetadata = {
    formatVersion: BLOB_FORMAT_VERSION,
    shard: config.shard,
    cwd,
    testRoot: config.rootDir,
    tests: testIdsHash,
  };
  for (const { metadata } of [config, ...config.projects]) metadata[SHARD_METADATA_KEY] = shardMetadata;
}

export function assertBlobFormat(blobMetadata: ShardMetadata[]): void {
  if (blobMetadata.every(({ formatVersion }) => formatVersion === BLOB_FORMAT_VERSION)) return;
  throw new Error('A blob report was written by another version of cortex-test. Merge it with that version.');
}

function validateShardGroup(blobMetadata: ShardMetadata[], shardCount: number): string[] {
  const shards = Array.from({ length: shardCount }, (_, index) => {
    const blobs = blobMetadata.filter(({ shard }) => shard?.current === index + 1);
    const testIdHashes = blobs.map(({ tests }) => tests).filter(Boolean);
    return {
      name: `Shard ${index + 1}/${shardCount}`,
      blobCount: blobs.length,
      duplicateCount: testIdHashes.length - new Set(testIdHashes).size,
    };
  });
  // A CI matrix of projects and shards produces several blob reports per shard. Every shard must have the same number.
  const expectedBlobCount = Math.max(...shards.map(({ blobCount, duplicateCount }) => blobCount - duplicateCount));
  return shards.flatMap(({ name, blobCount, duplicateCount }) => {
    if (duplicateCount > 0) return [`${name} is duplicated. Remove the blob reports of earlier runs.`];
    return blobCount < expectedBlobCount ? [`${name} is missing, so its scenarios are not in this report.`] : [];
  });
}

/** Returns an error message for each shard that is missing or duplicated in `blobMetadata`. */
export function validateShards(blobMetadata: ShardMetadata[]): string[] {
  const shardCounts = new Set(blobMetadata.flatMap(({ shard }) => (shard ? [shard.total] : [])));
  return [...shardCounts].flatMap((shardCount) =>
    validateShardGroup(
      blobMetadata.filter(({ shard }) => shard?.total === shardCount),
      shardCount,
    ),
  );
}
