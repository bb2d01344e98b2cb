import * as z from 'zod';
import type { Provider } from './language-model.ts';
import { type DriftOverride, FAIL_ON_LEVELS } from './run-options.ts';
import { checkScreenPattern, durationSchema, textSchema } from './schemas.ts';
import { convertWildcardToRegExpSource } from './text.ts';

export const PAGE_LOAD_TIMEOUT_MS = 30_000;

/** A RegExp, or a substring pattern in which `*` matches any character sequence. */
const patternSchema = z.union([z.string().min(1), z.instanceof(RegExp)]);

const policyRuleSchema = z.strictObject({
  action: z.string().optional(),
  screen: z.string().superRefine(checkScreenPattern).optional(),
  origin: z.string().optional(),
  decision: z.enum(['allow', 'confirm', 'deny', 'handoff']),
});

const driftOverrideSchema = z.strictObject({
  rule: z.string().optional(),
  screen: z.string().optional(),
  target: z.string().optional(),
  severity: z.enum(['breaking', 'warning', 'info', 'ignore']),
}) satisfies z.ZodType<DriftOverride>;

const positiveIntegerSchema = z.int().positive();
const originSchema = z.url({ protocol: /^https?$/, error: 'Expected an origin such as https://api.example.com' });

const plannerSchema = z.strictObject({
  /** `anthropic:MODEL`, `openai:MODEL`, the URL of an HTTP provider, or a custom Provider. */
  provider: z
    .union(
      [z.string(), z.custom<Provider>((value) => typeof Object(value).complete === 'function')],
      'Expected anthropic:MODEL, openai:MODEL, a URL or a provider',
    )
    .optional(),
  attempts: positiveIntegerSchema.default(3),
  steps: positiveIntegerSchema.default(30),
  tokens: positiveIntegerSchema.default(100_000),
  timeout: durationSchema.default(120_000),
  /** The app's origins in addition to that of `baseURL`. */
  origins: z.array(originSchema).default([]),
});

const customStepSchema = z.custom<{ verb: string; run(...args: never[]): unknown }>(
  (value) => typeof Object(value).verb === 'string' && typeof Object(value).run === 'function',
  'Expected a step definition from defineStep',
);

/** `use` contains options of Playwright's `browser.newContext`, which validates them. */
const actorSchema = z.strictObject({ use: z.record(z.string(), z.unknown()).optional() });

/** The schema of `use.cortexOptions`. Paths are relative to the directory of the configuration file. */
export const settingsSchema = z.strictObject({
  specs: z.union([z.string(), z.array(z.string())]).default('specs/**/*.{yaml,yml}'),
  contracts: z.string().default('contracts'),
  masks: z.array(patternSchema).default([]),
  drift: z.array(driftOverrideSchema).default([]),
  failOn: z.enum(FAIL_ON_LEVELS).default('breaking'),
  reportDir: z.string().default('cortex-report'),
  stepTimeout: durationSchema.default(5000),
  vars: z.record(z.string(), textSchema).default({}),
  steps: z.array(customStepSchema).default([]),
  /** The actors of a TypeScript test. A scenario declares its own. */
  actors: z.record(z.string().min(1), actorSchema).default({}),
  /** As in a scenario file. The steps are validated when they are loaded. */
  overlays: z
    .array(z.strictObject({ when: z.record(z.string(), z.unknown()), steps: z.array(z.unknown()).min(1) }))
    .default([]),
  fastForward: z.boolean().default(true),
  /** The app's sites in addition to the page's own and those that its scripts read data from. */
  firstPartyOrigins: z.array(originSchema).default([]),
  reuseTabs: z.boolean().default(true),
  traceSecrets: z.boolean().default(false),
  manifest: z.string().optional(),
  planner: z.union([z.string().transform((provider) => plannerSchema.parse({ provider })), plannerSchema]).prefault({}),
  policy: z.array(policyRuleSchema).default([]),
  ignore: z
    .strictObject({ errors: z.array(patternSchema).default([]), requests: z.array(patternSchema).default([]) })
    .prefault({}),
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;
export type PolicyRule = z.output<typeof policyRuleSchema>;
export type TextPattern = z.output<typeof patternSchema>;

export function convertToRegExp(pattern: TextPattern): RegExp {
  return typeof pattern === 'string' ? new RegExp(convertWildcardToRegExpSource(pattern), 'i') : pattern;
}
