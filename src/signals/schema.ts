import * as z from 'zod';
import { formatSuggestion } from '../shared/suggest.ts';
import { quoteText } from '../shared/text.ts';
import { SIGNALS } from './index.ts';
import type { SignalDefinition } from './signal.ts';

export interface Signal {
  definition: SignalDefinition;
  args: Record<string, unknown>;
}

type RawSignalForms<Definition> =
  Definition extends SignalDefinition<infer Kind, infer Shape, infer _Type>
    ?
        | ({ kind: Kind } & z.input<z.ZodObject<Shape>>)
        | ({ [Key in Kind]: unknown } & Partial<z.input<z.ZodObject<Shape>>>)
        | Kind
    : never;

/** An unparsed signal: the long form, the short form, or only the kind. */
export type RawSignal = RawSignalForms<(typeof SIGNALS)[number]>;

const definitionsByKind = new Map<string, SignalDefinition>(
  SIGNALS.map((definition) => [definition.kind, definition as SignalDefinition]),
);
const schemaCache = new Map<string, z.ZodType<Record<string, unknown>>>();

export function getPrimaryArgumentKey(definition: SignalDefinition): string {
  return Object.keys(definition.argumentShape)[0] as string;
}

function parseSignal(rawSignal: unknown, context: z.RefinementCtx): Signal {
  const reportIssue = (message: string, path: PropertyKey[] = []): never => {
    context.addIssue({ code: 'custom', message, path });
    return z.NEVER;
  };
  const fields = (typeof rawSignal === 'string' ? { kind: rawSignal } : rawSignal) as Record<string, unknown> | null;
  const keys = typeof fields === 'object' && !Array.isArray(fields) ? Object.keys(fields ?? {}) : [];
  if (!fields || keys.length === 0) return reportIssue('Expected a signal, such as `toast.contains: saved`');
  const kindKey = 'kind' in fields ? 'kind' : (keys.find((key) => definitionsByKind.has(key)) ?? (keys[0] as string));
  const kind = kindKey === 'kind' ? String(fields.kind) : kindKey;
  const definition = definitionsByKind.get(kind);
  if (!definition) {
    const hint =
      formatSuggestion(kind, definitionsByKind.keys()) ?? `Valid signals: ${[...definitionsByKind.keys()].join(', ')}.`;
    return reportIssue(`Unknown signal ${quoteText(kind)}. ${hint}`, typeof rawSignal === 'string' ? [] : [kindKey]);
  }
  const primaryKey = getPrimaryArgumentKey(definition);
  const { [kindKey]: shortFormValue, ...args } = fields;
  if (kindKey !== 'kind' && shortFormValue !== null && shortFormValue !== '') args[primaryKey] = shortFormValue;
  const unknownKey = Object.keys(args).find((key) => !Object.hasOwn(definition.argumentShape, key));
  if (unknownKey) {
    const knownKeys = Object.keys(definition.argumentShape);
    const hint = definitionsByKind.has(unknownKey)
      ? 'Each signal is a separate list item: put a dash before it.'
      : (formatSuggestion(unknownKey, knownKeys) ?? `It takes ${knownKeys.join(', ')}.`);
    return reportIssue(`${kind} takes no ${quoteText(unknownKey)}. ${hint}`, [unknownKey]);
  }
  if (!schemaCache.has(kind)) schemaCache.set(kind, z.object(definition.argumentShape));
  const parseResult = (schemaCache.get(kind) as z.ZodType<Record<string, unknown>>).safeParse(args);
  for (const issue of parseResult.error?.issues ?? []) {
    const [key = primaryKey, ...nestedPath] = issue.path;
    const path = [key === primaryKey && kindKey !== 'kind' ? kindKey : key, ...nestedPath];
    const params = issue.code === 'custom' ? issue.params : undefined;
    if (key in args) context.addIssue({ code: 'custom', message: issue.message, path, params });
    else reportIssue(`${kind} requires the argument ${String(key)}`);
  }
  return { definition, args: parseResult.data ?? {} };
}

/** Uses a custom parser, because a zod union of all signal forms cannot report which form is invalid. */
export const signalSchema = (z.unknown() as z.ZodType<unknown, RawSignal>).transform(parseSignal);

export const signalListSchema = z
  .array(signalSchema, 'Expected a list of signals')
  .min(1, 'Expected at least one signal');

export function describeSignal({ definition, args }: Signal): string {
  const primaryKey = getPrimaryArgumentKey(definition);
  const formattedArguments = Object.entries(args).map(
    ([key, value]) => `${key === primaryKey ? '' : `${key} `}${JSON.stringify(value)}`,
  );
  return [definition.kind, ...formattedArguments].join(' ');
}
