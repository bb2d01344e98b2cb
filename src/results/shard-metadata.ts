import { randomUUID } from 'node:crypto';

const METADATA_KEY_PREFIX = 'cortex-blob-';

/** A merge takes the union of the blobs' metadata, so each run uses a unique key. */
export const SHARD_METADATA_KEY = METADATA_KEY_PREFIX + randomUUID();

/** Increment when the attachments or the metadata that a blob carries change incompatibly. */
export const BLOB_FORMAT_VERSION = 2;

/** Metadata of the run that wrote a blob report. Required to merge reports, and not provided by Playwright. */
export interface ShardMetadata {
  formatVersion: number;
  shard: { current: number; total: number } | null;
  cwd: string;
  /** The `rootDir` that the blob's test locations are relative to. */
  testRoot: string;
  /** A hash of the tests in the blob report. Empty string if the test list is empty or unknown. */
  tests: string;
}

export function listShardMetadata(metadata: Record<string, unknown> = {}): ShardMetadata[] {
  return Object.entries(metadata).flatMap(([key, value]) =>
    key.startsWith(METADATA_KEY_PREFIX) ? [value as ShardMetadata] : [],
  );
}

/** Returns the shard metadata of all runs except the current one. Non-empty only during a merge. */
export function listMergedShardMetadata({
  [SHARD_METADATA_KEY]: _currentRunMetadata,
  ...otherMetadata
}: Record<string, unknown>): ShardMetadata[] {
  return listShardMetadata(otherMetadata);
}
