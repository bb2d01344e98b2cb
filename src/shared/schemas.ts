// Value schemas shared by steps and settings. A YAML scalar is parsed as a number or boolean only if it round-trips,
// and a variable is always a string, so each schema accepts both forms.
import * as z from 'zod';
import { parseDuration } from './duration.ts';
import { MODIFIER_KEYS } from './modifier-keys.ts';
import { findRoutePatternError, isRoutePattern, parseRequestLine } from './route.ts';

/** Accepts any YAML scalar, and converts it to a string. */
export const textSchema = z.union([z.string(), z.number(), z.boolean()], 'Expected text').transform(String);

export const nameSchema = textSchema.refine((value) => value.trim() !== '', 'Must not be empty');

export const booleanSchema = z.union(
  [z.boolean(), z.stringbool({ truthy: ['true'], falsy: ['false'] })],
  'Expected true or false',
);

export const integerSchema = z.union(
  [
    z.int(),
    z
      .string()
      .regex(/^-?\d+$/)
      .transform(Number),
  ],
  'Expected an integer',
);

/** Parses `500ms`, `5s` or a number to milliseconds. */
export const durationSchema = z
  .union([z.number(), z.string()], 'Expected a duration such as 500ms or 5s')
  .transform((value) => (typeof value === 'number' ? value : (parseDuration(value) ?? -1)))
  .refine((durationMs) => durationMs >= 0 && durationMs < 2 ** 31, 'Expected a duration such as 500ms or 5s');

export const regexSchema = nameSchema.refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, 'Not a valid regular expression');

export const TEXT_MATCH_OBJECT_SCHEMAS = [
  z.strictObject({ contains: nameSchema }),
  z.strictObject({ regex: regexSchema }),
  z.strictObject({ exact: textSchema }),
] as const;

export const textMatchSchema = z.union(
  [nameSchema, ...TEXT_MATCH_OBJECT_SCHEMAS],
  'Expected text, { contains: … }, { regex: … } or { exact: … }',
);

export const targetSchema = z.union(
  [nameSchema, z.strictObject({ css: nameSchema })],
  'Expected a name, an id or { css: … }',
);

export const scopeSchema = z.union([
  nameSchema,
  z.strictObject({ css: nameSchema }),
  z.strictObject({ text: textMatchSchema }),
  z.strictObject({ entity: nameSchema, id: nameSchema.optional(), text: textMatchSchema.optional() }),
]);

export const nthSchema = integerSchema
  .refine((value) => value !== 0, 'Expected a 1-based index; -1 is the last match')
  .describe('Which of several matches: 1 is the first, -1 the last');

/** The `in` and `nth` options of every step that has a target or a text. */
export const scopeOptionsShape = {
  in: z
    .union(
      [scopeSchema, z.array(scopeSchema).min(1)],
      'Expected a name, { text: … }, { entity: …, id: … } or a list of these',
    )
    .transform((value) => (Array.isArray(value) ? value : [value]))
    .optional()
    .describe(
      'The search scope: a section, form, dialog, table or frame, a row by its text, an entity, or a list of these',
    ),
  nth: nthSchema.optional(),
};

export const EXECUTION_MODES = ['browserInput', 'webdriver', 'semanticDom', 'appAction', 'vision'] as const;
export type ExecutionModeName = (typeof EXECUTION_MODES)[number];

export const executionModesSchema = z
  .union(
    [z.enum(EXECUTION_MODES), z.array(z.enum(EXECUTION_MODES)).min(1)],
    `Expected one of ${EXECUTION_MODES.join(', ')}, or a list of them`,
  )
  .transform((value) => (Array.isArray(value) ? value : [value]));

export const modifiersSchema = z
  .union(
    [z.enum(MODIFIER_KEYS), z.array(z.enum(MODIFIER_KEYS))],
    `Expected one of ${MODIFIER_KEYS.join(', ')}, or a list of them`,
  )
  .transform((value) => [...new Set([value].flat())]);

export const httpStatusSchema = integerSchema.refine(
  (status) => status >= 100 && status <= 599,
  'Expected an HTTP status such as 404',
);

export const requestLineSchema = nameSchema
  .refine(
    (line) => /^([A-Za-z]+\s+)?(\/|https?:\/\/)/.test(line.trim()),
    'Expected a method and a path, such as GET /api/customers',
  )
  .describe('A method, and a path or URL');

/** Zod refinement that adds an issue to `context` if `pattern` is not a valid route pattern. */
export function checkRoutePattern(pattern: string, context: z.RefinementCtx): void {
  const error = findRoutePatternError(pattern);
  if (error) context.addIssue({ code: 'custom', message: error.message, params: { hint: error.hint } });
}

/** Zod refinement that validates `screen` if it is a route pattern, and accepts any screen name. */
export function checkScreenPattern(screen: string, context: z.RefinementCtx): void {
  if (isRoutePattern(screen)) checkRoutePattern(screen, context);
}

/** Zod refinement that validates the route pattern in `requestLine`, after the optional HTTP method. */
export function checkRequestPattern(requestLine: string, context: z.RefinementCtx): void {
  checkRoutePattern(parseRequestLine(requestLine).pattern, context);
}

export const BUILT_IN_VARIABLES = ['env', 'secret', 'route', 'unique'];

export const variableNameSchema = nameSchema.refine(
  (value) => /^[^.[\]{}$]+$/.test(value) && !BUILT_IN_VARIABLES.includes(value),
  'Expected a variable name without . [ ] { } or $ that is not built in',
);
