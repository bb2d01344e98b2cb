// Generates JSON Schemas of scenario and flow files for editors, from the Zod schemas that the loader validates with.
import * as z from 'zod';
import type { StepDefinition, StepRegistry } from '../runner/step-definition.ts';
import { getNestingKind, getStepSchema } from '../runner/step-schema.ts';
import { SIGNALS } from '../signals/index.ts';
import { getPrimaryArgumentKey, signalSchema } from '../signals/schema.ts';
import type { SignalDefinition } from '../signals/signal.ts';
import { flowSchema, scenarioListSchema, scenarioSchema } from './schema.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const createSchemaReference = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });

/** Converts `schema` to a draft-7 JSON Schema of its input type. */
export function convertToJsonSchema(schema: z.core.$ZodType): JsonSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const nestingKind = getNestingKind(zodSchema);
      if (nestingKind)
        Object.assign(
          jsonSchema,
          nestingKind === 'steps'
            ? { items: createSchemaReference('step') }
            : { allOf: [createSchemaReference('step')] },
        );
      if (zodSchema === (signalSchema as unknown)) jsonSchema.allOf = [createSchemaReference('signal')];
      delete jsonSchema.nested;
    },
  });
  return json;
}

/** Returns `schema` extended to accept a variable reference in place of any value, recursively. */
function allowVariables(schema: JsonSchema): JsonSchema {
  const { description, ...schemaKeywords } = schema;
  const allowNestedVariables = (nestedSchema: unknown): JsonSchema => allowVariables(nestedSchema as JsonSchema);
  if (schemaKeywords.properties)
    schemaKeywords.properties = Object.fromEntries(
      Object.entries(schemaKeywords.properties).map(([key, nestedSchema]) => [key, allowNestedVariables(nestedSchema)]),
    );
  if (typeof schemaKeywords.additionalProperties === 'object')
    schemaKeywords.additionalProperties = allowNestedVariables(schemaKeywords.additionalProperties);
  if (schemaKeywords.items && !(schemaKeywords.items as JsonSchema).$ref)
    schemaKeywords.items = allowNestedVariables(schemaKeywords.items);
  const alternatives = schemaKeywords.anyOf
    ?.map(allowNestedVariables)
    .flatMap(({ anyOf }) => anyOf?.slice(0, -1) ?? []) ?? [schemaKeywords];
  return { description, anyOf: [...alternatives, createSchemaReference('variable')] };
}

function buildStepSchemas(definition: StepDefinition): JsonSchema[] {
  const { verb, description, argument } = definition;
  const { properties = {}, required = [], ...schemaKeywords } = convertToJsonSchema(getStepSchema(definition));
  const describedProperties = { ...properties, [verb]: { ...(properties[verb] as JsonSchema), description } };
  const propertyEntries = Object.entries(describedProperties).map(([key, schema]) => [
    key,
    allowVariables(schema as JsonSchema),
  ]);
  const mapSchema = {
    ...schemaKeywords,
    title: verb,
    properties: Object.fromEntries(propertyEntries),
    required: [...new Set([verb, ...required])],
  };
  return !argument || argument.safeParse(undefined).success ? [{ const: verb, description }, mapSchema] : [mapSchema];
}

/**
 * Returns the schemas of a signal's short form, its long form and, if it needs no argument, its kind as a plain string.
 */
function buildSignalSchemas(definition: SignalDefinition): JsonSchema[] {
  const { kind, description, argumentShape } = definition;
  const mainKey = getPrimaryArgumentKey(definition);
  const { properties = {}, required = [], ...schemaKeywords } = convertToJsonSchema(z.strictObject(argumentShape));
  const propertyEntries = Object.entries(properties).map(([key, schema]) => [
    key,
    allowVariables(schema as JsonSchema),
  ]);
  const { [mainKey]: argument, ...otherProperties } = Object.fromEntries(propertyEntries) as Record<string, JsonSchema>;
  const kindOnlySchemas = required.includes(mainKey) ? [] : [{ const: kind, description }];
  const shortFormSchema = {
    description,
    anyOf: [...(argument?.anyOf ?? []), ...kindOnlySchemas.map(() => ({ type: 'null' as const }))],
  };
  return [
    {
      ...schemaKeywords,
      properties: { [kind]: shortFormSchema, ...otherProperties },
      required: [kind, ...required.filter((key) => key !== mainKey)],
    },
    {
      ...schemaKeywords,
      properties: { kind: { const: kind, description }, ...Object.fromEntries(propertyEntries) },
      required: ['kind', ...required],
    },
    ...kindOnlySchemas,
  ];
}

function buildRootSchema(title: string, schema: JsonSchema, registry: StepRegistry): JsonSchema {
  const definitions = {
    ...(schema.definitions as object),
    step: { anyOf: [...registry.values()].flatMap(buildStepSchemas) },
    signal: { anyOf: (SIGNALS as readonly SignalDefinition[]).flatMap(buildSignalSchemas) },
    variable: { type: 'string', pattern: '\\$\\{.+\\}' },
  };
  return { $schema: 'http://json-schema.org/draft-07/schema#', title, ...schema, definitions };
}

export function buildScenarioJsonSchema(registry: StepRegistry): JsonSchema {
  const [scenario, scenarioList] = [scenarioSchema, scenarioListSchema].map(convertToJsonSchema) as [
    JsonSchema,
    JsonSchema,
  ];
  for (const { properties = {} } of [scenario, scenarioList]) {
    properties.use = allowVariables(properties.use as JsonSchema);
    const [actorSchema] = ((properties.actors as JsonSchema).additionalProperties as JsonSchema).anyOf ?? [];
    Object.assign(actorSchema?.properties ?? {}, { use: properties.use });
  }
  Object.assign(scenarioList.properties?.scenarios ?? {}, { items: createSchemaReference('scenario') });
  return buildRootSchema(
    'cortex-test scenario',
    { anyOf: [createSchemaReference('scenario'), scenarioList], definitions: { scenario } },
    registry,
  );
}

export function buildFlowJsonSchema(registry: StepRegistry): JsonSchema {
  return buildRootSchema('cortex-test flow', convertToJsonSchema(flowSchema), registry);
}
