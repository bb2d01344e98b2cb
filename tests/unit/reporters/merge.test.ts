import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rebasePath } from '../../../reporters/merge/paths.ts';
import { assertBlobFormat, validateShards } from '../../../reporters/merge/shards.ts';
import { BLOB_FORMAT_VERSION } from '../../../src/results/shard-metadata.ts';
import { PROPERTY_OPTIONS } from './arbitraries.ts';

const cwd = join(tmpdir(), 'cortex-project');

describe('merging shards', () => {
  const createShardMetadata = (shardNumber, shardCount, tests = `tests ${shardNumber}`) => ({
    shard: { current: shardNumber, total: shardCount },
    tests,
    cwd,
    testRoot: cwd,
  });

  test('rejects a blob report in the format of another version', () => {
    const currentMetadata = { ...createShardMetadata(1, 2), formatVersion: BLOB_FORMAT_VERSION };
    expect(() => assertBlobFormat([currentMetadata])).not.toThrow();
    expect(() => assertBlobFormat([currentMetadata, createShardMetadata(2, 2)])).toThrow('another version');
  });

  test('reports exactly the missing shards', async () => {
    const property = fc.property(fc.subarray([1, 2, 3, 4, 5], { minLength: 1 }), (presentShards) => {
      const actualMessages = validateShards(
        presentShards.map((shardNumber) => createShardMetadata(shardNumber, 5)),
      ).map((error) => error.split(',')[0]);
      const missingShards = [1, 2, 3, 4, 5].filter((shardNumber) => !presentShards.includes(shardNumber));
      expect(actualMessages).toEqual(missingShards.map((shardNumber) => `Shard ${shardNumber}/5 is missing`));
    });
    await fc.assert(property, PROPERTY_OPTIONS);
  });

  test('distinguishes a duplicate blob from a project matrix', () => {
    const completeShards = [createShardMetadata(1, 2), createShardMetadata(2, 2)];
    expect(validateShards([...completeShards, createShardMetadata(1, 2)])).toEqual([
      expect.stringContaining('1/2 is duplicated'),
    ]);
    expect(validateShards([...completeShards, createShardMetadata(1, 2, 'mobile')])).toEqual([
      expect.stringContaining('2/2 is missing'),
    ]);
    expect(
      validateShards([...completeShards, createShardMetadata(1, 2, 'mobile'), createShardMetadata(2, 2, '')]),
    ).toEqual([]);
  });

  test('rebases a path from a Windows checkout onto the working directory', () => {
    expect(rebasePath('D:\\a\\app\\specs\\a.yaml', 'D:\\a\\app', cwd)).toBe(join(cwd, 'specs', 'a.yaml'));
  });
});
