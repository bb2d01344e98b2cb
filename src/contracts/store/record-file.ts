import * as z from 'zod';
import { type Contracts, FORMAT_VERSION } from '../contracts.ts';
import { serializeNode, storedScreenSchema } from './node-serialization.ts';
import { parseContractFile } from './parse-contract-file.ts';

/**
 * Stores the view that each test captured at each checkpoint. The runner reads it; it is not intended for code review.
 */
export const RECORD_FILE = 'seen.json';

export type CheckpointRecord = Pick<Contracts, 'tests' | 'views'>;

const optionalStringSchema = z.string().optional();
const optionalBooleanSchema = z.boolean().optional();
const checkpointSchema = z.strictObject({
  after: z.string(),
  view: z.string(),
  action: optionalStringSchema,
  opened: optionalStringSchema,
  pressed: optionalStringSchema,
  writes: optionalBooleanSchema,
  notFound: optionalBooleanSchema,
  restless: optionalBooleanSchema,
});

const recordSchema = z.strictObject({
  tests: z.array(
    z.strictObject({
      project: z.string(),
      file: z.string(),
      title: z.string(),
      checkpoints: z.array(checkpointSchema),
      proven: z.array(z.string()).optional(),
    }),
  ),
  views: z.record(z.string(), storedScreenSchema).transform((views) => new Map(Object.entries(views))),
});

/** Returns true if `text` is a checkpoint record, even a corrupt one, and not an unrelated file with the same name. */
export function isRecordText(text: string): boolean {
  return /"version"\s*:\s*\d+,\s*"tests"\s*:|"checkpoints"\s*:/.test(text);
}

export function parseRecord(file: string, text: string): CheckpointRecord {
  return parseContractFile(file, text, recordSchema);
}

/** Writes one line per test and per view, so that branches that change different entries merge without conflicts. */
export function serializeRecord({ tests, views }: CheckpointRecord): string {
  const formatEntries = (lines: string[]): string => lines.map((line) => `\n    ${line}`).join(',');
  const testLines = recordSchema.shape.tests.parse(tests).map((test) => JSON.stringify(test));
  const viewLines = [...views].map(
    ([viewHash, view]) => `${JSON.stringify(viewHash)}: ${JSON.stringify(serializeNode(view))}`,
  );
  return `{\n  "version": ${FORMAT_VERSION},\n  "tests": [${formatEntries(testLines)}\n  ],\n  "views": {${formatEntries(viewLines)}\n  }\n}\n`;
}
