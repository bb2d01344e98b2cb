import * as z from 'zod';
import { FAIL_ON_LEVELS } from '../shared/run-options.ts';

/** The command-line options of a run, as JSON with absolute paths. */
export const runConfigSchema = z.strictObject({
  command: z.enum(['run', 'snapshot']),
  cwd: z.string(),
  /** The directory of the configuration file, or `cwd` if there is none. */
  rootDir: z.string(),
  /** A private temporary directory, deleted when the run ends. */
  tempDir: z.string(),
  baseURL: z.string().optional(),
  /** Overrides for every project's `cortexOptions`. */
  settings: z.strictObject({
    failOn: z.enum(FAIL_ON_LEVELS).optional(),
    stepTimeout: z.number().optional(),
    contracts: z.string().optional(),
    reportDir: z.string().optional(),
  }),
  /** The values of `--var`. They may be secret, so they must not be copied into Playwright's configuration. */
  vars: z.record(z.string(), z.string()),
  paths: z.array(z.strictObject({ path: z.string(), line: z.int().optional() })),
  /** True if a filter such as a path or tag excludes tests. Sharding is not a filter, because shards are merged. */
  filtered: z.boolean(),
  shard: z.strictObject({ current: z.int(), total: z.int() }).optional(),
  /** The flags that a rerun of the failed tests requires, with secrets redacted. */
  rerunFlags: z.array(z.string()).optional(),
  /** The selection of tests to check before they run. Undefined unless the cortex-test CLI started the run. */
  preflight: z
    .strictObject({
      grep: z.string().optional(),
      grepInvert: z.string().optional(),
      projectNames: z.array(z.string()).optional(),
    })
    .optional(),
  /** The environment variables whose values every test redacts. */
  secretNames: z.array(z.string()),
  headed: z.boolean(),
  /** True if `--trace` or UI mode enables tracing. */
  isTraced: z.boolean(),
  /** True in UI mode or an editor extension, which reload the tests repeatedly. */
  isInteractive: z.boolean(),
  /** True under `--list`. */
  isListing: z.boolean(),
  /** True if the configuration is loaded only to read its values, so no scenario is declared. */
  isReadOnly: z.boolean(),
  /** True if the user can be prompted on a terminal. */
  hasTerminal: z.boolean(),
  /** The value of `--plan`, which allows model calls. */
  plan: z.boolean().optional(),
  /** The value of `--planner`. */
  planner: z.string().optional(),
});

export type RunConfig = z.output<typeof runConfigSchema>;
