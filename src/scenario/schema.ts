import * as z from 'zod';
import { nestedStepListSchema } from '../runner/step-schema.ts';
import { booleanSchema, integerSchema, nameSchema, textSchema } from '../shared/schemas.ts';

const valueMapSchema = z.record(z.string(), z.unknown());
const nameListSchema = z
  .union([nameSchema, z.array(nameSchema)], 'Expected a name or a list of names')
  .transform((nameOrNames) => [nameOrNames].flat());
const dimensionsSchema = z.strictObject({ width: integerSchema, height: integerSchema });
const decimalSchema = z.union(
  [
    z.number(),
    z
      .string()
      .regex(/^-?\d+\.\d+$/)
      .transform(Number),
  ],
  'Expected a number',
);

export const contextOptionsSchema = z
  .strictObject({
    acceptDownloads: booleanSchema,
    baseURL: z.url(),
    bypassCSP: booleanSchema,
    colorScheme: z.enum(['light', 'dark', 'no-preference']),
    contrast: z.enum(['more', 'no-preference']),
    deviceScaleFactor: decimalSchema,
    extraHTTPHeaders: z.record(z.string(), textSchema),
    forcedColors: z.enum(['active', 'none']),
    geolocation: z.strictObject({
      latitude: decimalSchema,
      longitude: decimalSchema,
      accuracy: decimalSchema.optional(),
    }),
    hasTouch: booleanSchema,
    httpCredentials: z.strictObject({ username: textSchema, password: textSchema, origin: textSchema.optional() }),
    ignoreHTTPSErrors: booleanSchema,
    isMobile: booleanSchema,
    locale: nameSchema,
    offline: booleanSchema,
    permissions: z.array(nameSchema),
    reducedMotion: z.enum(['reduce', 'no-preference']),
    screen: dimensionsSchema,
    serviceWorkers: z.enum(['allow', 'block']),
    storageState: z.union([
      nameSchema,
      z.strictObject({ cookies: z.array(valueMapSchema), origins: z.array(valueMapSchema) }),
    ]),
    timezoneId: nameSchema,
    userAgent: nameSchema,
    viewport: dimensionsSchema,
  })
  .partial();

const actorSchema = z.strictObject({
  session: z
    .union(
      [
        nameSchema,
        z.strictObject({
          flow: nameSchema,
          with: valueMapSchema.optional(),
          shared: booleanSchema.optional().describe('`false` logs in for this scenario alone'),
        }),
      ],
      'Expected a path, or { flow: …, with: …, shared: … }',
    )
    .optional()
    .describe('A login flow, run once a run, whose cookies and storage the scenario starts with'),
  use: contextOptionsSchema.optional().describe("Playwright's context options, such as `viewport` and `locale`"),
});

const sharedKeySchemas = {
  name: nameSchema
    .optional()
    .describe("The test's title; by default the file's name. It may use the columns of `each`"),
  description: textSchema.optional().describe('What the scenario is for'),
  tags: nameListSchema
    .refine((tags) => tags.every((tag) => !/\s/.test(tag)), 'A tag is one word. Write several as [one, two]')
    .optional()
    .describe('Words to pick scenarios by, with `--tag`'),
  vars: valueMapSchema.optional().describe('Variables, used as `${name}`'),
  skip: z.union([z.boolean(), nameSchema], 'Expected a reason').optional().describe('Why the scenario is not run'),
  lock: nameListSchema.optional().describe('Scenarios that share a lock never run at the same time'),
  ...actorSchema.shape,
  actors: z
    .record(nameSchema, actorSchema.nullable(), 'Expected a map of names, as in { author: {}, reader: {} }')
    .refine((actors) => Object.keys(actors).length > 0, 'Expected at least one actor')
    .optional()
    .describe(
      'Users by name, each with its own browser context, `session` and `use`. The first is active at the start',
    ),
  overlays: z
    .array(
      z.strictObject({
        when: z
          .custom((value) => value !== undefined)
          .meta({
            nested: 'step',
            description: 'One `expect…` step that passes while the overlay is present',
          }),
        steps: nestedStepListSchema.meta({ nested: 'steps', description: 'The steps that remove the overlay' }),
      }),
    )
    .optional()
    .describe('Banners and dialogs that can appear at any time, each with the steps that remove it'),
  before: nestedStepListSchema.optional().describe('Steps that run first'),
  after: nestedStepListSchema.optional().describe('Steps that run last, after a failure too'),
};

export const scenarioSchema = z.strictObject({
  ...sharedKeySchemas,
  each: z
    .union([nameSchema, z.array(valueMapSchema).min(1)], 'Expected a list of rows, or the path of a CSV or JSON file')
    .optional()
    .describe('Rows, or a CSV or JSON file of them: one test a row, with its columns as variables'),
  steps: nestedStepListSchema.describe('What to do and check, in order'),
});

export const scenarioListSchema = z.strictObject({
  ...sharedKeySchemas,
  scenarios: z.array(z.unknown()).min(1).describe("Scenarios that share the file's other keys"),
});

export const flowSchema = z.strictObject({
  name: nameSchema.optional().describe("The flow's name, for its readers"),
  description: textSchema.optional().describe('What the flow is for'),
  params: z
    .union([z.array(nameSchema), valueMapSchema], 'Expected a list of names, or a map of names to defaults')
    .optional()
    .describe(
      'What callers pass in `with`: a list of names, or a map of names to defaults, where an empty one is required',
    ),
  vars: sharedKeySchemas.vars,
  steps: nestedStepListSchema.describe('What to do and check, in order'),
});

export type SharedScenarioKeys = Omit<z.output<typeof scenarioListSchema>, 'scenarios'>;
export type ContextOptions = z.output<typeof contextOptionsSchema>;
