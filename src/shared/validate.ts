import type * as z from 'zod';
import { findClosestMatch, formatSuggestion } from './suggest.ts';
import { quoteText } from './text.ts';

/** One schema violation, with a user-facing `message`. */
export interface ValidationIssue {
  path: PropertyKey[];
  message: string;
  hint?: string;
  /** True if the issue concerns the last key of `path`, and not its value. */
  isKeyIssue?: boolean;
}

export type ValidationResult<Data> =
  { data: Data; issues?: undefined } | { data?: undefined; issues: ValidationIssue[] };

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
};

/** Returns a hint with the item of `choices` closest to `query`, or with all `choices` if none is close. */
export function suggestChoice(query: string, choices: string[]): string | undefined {
  return formatSuggestion(query, choices) ?? (choices.length > 0 ? `Choose from: ${choices.join(', ')}.` : undefined);
}

function formatZodIssue(issue: z.core.$ZodRawIssue): string | undefined {
  // The schema is accessible only in this callback, so its keys are passed to `convertZodIssue` in the message.
  if (issue.code === 'unrecognized_keys') return Object.keys((issue.inst as z.ZodObject).shape ?? {}).join(' ');
  if (issue.code === 'invalid_type') return `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.code === 'invalid_value') return `Expected ${issue.values.map(String).join(' or ')}`;
  if (issue.code === 'too_small' && issue.origin === 'array' && issue.minimum === 1) return 'The list is empty';
  return undefined;
}

/** Returns the issues of the union branch that best matches the value, or undefined if no branch matches. */
function findIntendedUnionBranch(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] | undefined {
  const isTypeMismatch = (issue: z.core.$ZodIssue): boolean =>
    issue.path.length === 0 &&
    (issue.code === 'invalid_union'
      ? !findIntendedUnionBranch(issue.errors)
      : ['invalid_type', 'invalid_value', 'invalid_format'].includes(issue.code));
  const typeCompatibleBranches = branches.filter((issues) => !issues.some(isTypeMismatch));
  // Among object branches, prefer one whose keys equal or resemble the value's keys.
  const hasSimilarKeys = (issue: z.core.$ZodIssue): boolean =>
    issue.code !== 'unrecognized_keys' || issue.keys.every((key) => findClosestMatch(key, issue.message.split(' ')));
  const keyCompatibleBranches = typeCompatibleBranches.filter((issues) => issues.every(hasSimilarKeys));
  return typeCompatibleBranches.length === 1
    ? typeCompatibleBranches[0]
    : keyCompatibleBranches.toSorted((left, right) => left.length - right.length)[0];
}

function convertZodIssue(issue: z.core.$ZodIssue, parentPath: PropertyKey[]): ValidationIssue[] {
  const path = [...parentPath, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    const knownKeys = issue.message.split(' ').filter(Boolean);
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `Unknown key ${quoteText(key)}`,
      hint: suggestChoice(key, knownKeys),
      isKeyIssue: true,
    }));
  }
  const branch = issue.code === 'invalid_union' ? findIntendedUnionBranch(issue.errors) : undefined;
  if (branch) return branch.flatMap((branchIssue) => convertZodIssue(branchIssue, path));
  if (issue.code === 'custom') return [{ path, message: issue.message, hint: issue.params?.hint }];
  const isEnumMismatch = issue.code === 'invalid_value' && typeof issue.input === 'string';
  return [
    {
      path,
      message: issue.message,
      hint: isEnumMismatch ? formatSuggestion(String(issue.input), issue.values.map(String)) : undefined,
    },
  ];
}

export function getValueAtPath(data: unknown, path: readonly PropertyKey[]): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<PropertyKey, unknown>)[key];
  }
  return value;
}

/**
 * Adds the key name to each message. A missing key with an unknown sibling key is probably a typo, so only the unknown
 * key is reported.
 */
function addKeyNamesToIssues(issues: ValidationIssue[], value: unknown): ValidationIssue[] {
  const getParentPath = ({ path }: ValidationIssue): string => path.slice(0, -1).map(String).join('\n');
  const pathsWithUnknownKey = new Set(issues.filter((issue) => issue.isKeyIssue).map(getParentPath));
  return issues.flatMap((issue) => {
    const key = issue.path.findLast((segment) => typeof segment === 'string');
    if (
      issue.isKeyIssue ||
      key === undefined ||
      issue.message.includes(quoteText(key)) ||
      issue.message.startsWith(`${key}: `)
    )
      return issue;
    const isMissing = key === issue.path.at(-1) && getValueAtPath(value, issue.path) === undefined;
    if (isMissing && pathsWithUnknownKey.has(getParentPath(issue))) return [];
    return { ...issue, message: isMissing ? `${quoteText(key)} is missing` : `${key}: ${issue.message}` };
  });
}

export function validateValue<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): ValidationResult<z.output<Schema>> {
  const result = schema.safeParse(value, { error: formatZodIssue, reportInput: true });
  if (result.success) return { data: result.data };
  const issues = result.error.issues.flatMap((issue) => convertZodIssue(issue, []));
  return { issues: addKeyNamesToIssues(issues, value) };
}
