// Generates the manual's reference page from the Zod schemas that the loader validates with.
import * as z from 'zod';
import type { StepDefinition, StepRegistry } from '../runner/step-definition.ts';
import { commonOptionsShape } from '../runner/step-schema.ts';
import { SIGNALS } from '../signals/index.ts';
import { convertToJsonSchema, type JsonSchema } from './json-schema.ts';
import { contextOptionsSchema, flowSchema, scenarioSchema } from './schema.ts';

const formatInlineCode = (text: unknown): string => `\`${text}\``;

/** Returns the `enum` and `const` values of `schema` and of its `anyOf` alternatives. */
function getAllowedValues(schema: JsonSchema): unknown[] {
  return [
    ...(schema.enum ?? (schema.const === undefined ? [] : [schema.const])),
    ...(schema.anyOf ?? []).flatMap(getAllowedValues),
  ];
}

function formatKeyTable(heading: string, shape: z.ZodRawShape): string {
  const { properties = {}, required = [] } = convertToJsonSchema(z.object(shape));
  const rows = Object.entries(properties as Record<string, JsonSchema>).map(([key, schema]) => {
    const allowedValues = getAllowedValues(schema).map(formatInlineCode).join(', ');
    const descriptionSentences = [
      schema.description,
      allowedValues && `One of ${allowedValues}`,
      required.includes(key) && 'Required',
    ];
    return `| ${formatInlineCode(key)} | ${descriptionSentences.filter(Boolean).join('. ').replaceAll('|', '\\|')} |`;
  });
  return rows.length > 0 ? [`| ${heading} | Meaning |`, '|---|---|', ...rows].join('\n') : '';
}

function formatStepSection({ verb, description, argument, options = {} }: StepDefinition): string[] {
  const argumentDescription = argument
    ? argument.description && `Argument: ${argument.description}.`
    : 'The bare word is the step.';
  return [
    `### ${verb}`,
    [description, argumentDescription].filter(Boolean).join(' '),
    formatKeyTable('Option', options),
  ];
}

function formatSignalRow({ kind, description, argumentShape }: (typeof SIGNALS)[number]): string {
  const [mainKey, ...otherKeys] = Object.keys(argumentShape).map(formatInlineCode);
  return `| ${formatInlineCode(kind)} | ${mainKey} | ${otherKeys.join(', ')} | ${description} |`;
}

export function renderReferencePage(registry: StepRegistry): string {
  const sections = [
    '# Reference',
    '<!-- Written by `npm run reference` from the schemas in src/. -->',
    'Every key, verb and signal. [Scenarios](scenarios.md) explains how they go together.',
    '## Scenario keys',
    formatKeyTable('Key', scenarioSchema.shape),
    'A file with a `scenarios:` list may hold all of these but `each` and `steps`, for its scenarios to share.',
    `\`use\` takes ${Object.keys(contextOptionsSchema.shape).map(formatInlineCode).join(', ')}.`,
    '## Flow keys',
    formatKeyTable('Key', flowSchema.shape),
    '## Verbs',
    'Every step takes these options:',
    formatKeyTable('Option', commonOptionsShape),
    ...[...registry.values()].flatMap(formatStepSection),
    '## Signals',
    'The short form gives the main argument, as in `toast.contains: created`. The long one names it, as in `{ kind: toast.contains, text: created }`.',
    ['| Kind | Main argument | Others | Meaning |', '|---|---|---|---|', ...SIGNALS.map(formatSignalRow)].join('\n'),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}
